"""Scores for the turns and insights that a read may see, on one scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...model.turns import Role
from .arrays import Mask, Scores, best
from .ledger import Ledger
from .lexicon import MAX_TERMS, rarity
from .profile import Profile
from .query import Query
from .signals import WEIGHTS, Signals
from .transcript import Transcript

# An insight on its own, weighed to stand beside a turn that matches as well.
ALONE, ALONE_WORDS, ALONE_MEANING = 1.0, 4.5, 0.9
SUMMARY = -1.5
FAVOURED = 1.5
OUTDATED = -1.0
UNSPOKEN = -2.0
# A request for advice seldom shares words with the preference that bears on it, and always with earlier requests.
# So the few nearest facts and preferences are ranked apart, by meaning, and put first.
LEADERS = 3
RELATED_COSINE = 0.1

_JUST = 0.01
_EVEN_ODDS, _ODDS_SCALE = 7.0, 2.5


@dataclass(frozen=True, slots=True)
class Ranking:
    """The turns by place, and after them the insights by index."""

    scores: Scores
    visible: Mask
    # Shares words, meaning or a date with the query.
    related: Mask
    first_insight: int


def relevance(score: float) -> float:
    """From 0 to 1."""
    return 0.5 + 0.5 * math.tanh((score - _EVEN_ODDS) / (2 * _ODDS_SCALE))


def rank(
    transcript: Transcript,
    ledger: Ledger,
    profile: Profile,
    visible: Mask,
    query: Query,
    vector: Scores | None,
    favoured: Sequence[str],
) -> Ranking:
    layout = transcript.layout
    signals = Signals(transcript, query, vector, visible)
    turns = signals.total() + np.float32(UNSPOKEN) * ~layout.spoken
    if favoured:
        turns[layout.places] += FAVOURED * (transcript.lexicon.holding(favoured) > 0)
    turns[~visible] = -np.inf
    related = (signals.by_name["words nearby"] > 0) | (signals.cosines > RELATED_COSINE)
    if query.days:
        related |= signals.by_name["day"] > 0.25
    if not profile.insights:
        return Ranking(turns, visible, related, layout.size)

    words, lacking = _words(transcript, ledger, profile, query)
    cosines, known = _cosines(transcript, ledger, profile, signals, vector)
    insights = ALONE + ALONE_WORDS * words + ALONE_MEANING * signals.standard(cosines, known, words)
    insights += WEIGHTS["speaker"] * query.speakers.get(Role.USER, 0) + np.float32(SUMMARY) * profile.is_summary
    if query.literals:
        insights += (WEIGHTS["literal"] / len(query.literals)) * ledger.lexicon.holding(query.literals)[profile.rows]
    if favoured:
        insights += FAVOURED * (ledger.lexicon.holding(favoured) > 0)[profile.rows]
    insights[profile.sources >= 0] = -np.inf
    index, rows = profile.evidence
    np.maximum.at(insights, index, turns[layout.places[rows]] - _JUST - lacking[index])
    insights = insights.clip(-_EVEN_ODDS)
    insight_related = (words > 0) | (cosines > RELATED_COSINE)

    index, rows = profile.heirs
    np.maximum.at(insights, index, turns[layout.places[rows]] + _JUST)
    insight_related[index[related[layout.places[rows]]]] = True
    turns[layout.places[[*profile.outdated]]] += OUTDATED

    if query.asks_advice and not signals.by_name.get("literal", words[:0]).any():
        leaders = best(cosines, profile.lasting & (cosines > RELATED_COSINE), LEADERS)
        insights[leaders] = max(turns.max(), insights.max()) + cosines[leaders]
        leaders = leaders[profile.sources[leaders] >= 0]
        np.maximum.at(turns, layout.places[profile.sources[leaders]], insights[leaders] - _JUST / 100)
    return Ranking(
        np.concatenate((turns, insights), dtype=np.float32),
        np.concatenate((visible, np.ones(len(insights), np.bool_))),
        np.concatenate((related, insight_related)),
        layout.size,
    )


def _words(transcript: Transcript, ledger: Ledger, profile: Profile, query: Query) -> tuple[Scores, Scores]:
    """The share of the query that each insight holds, and what it loses for words that only its message holds."""
    frequencies = transcript.lexicon.frequencies(query.terms) + ledger.lexicon.frequencies(query.terms)
    kept = best(-frequencies.astype(np.float32), frequencies > 0, MAX_TERMS)
    terms: list[str] = [query.terms[index] for index in kept.tolist()]
    shares = rarity(frequencies[kept], len(transcript.turns) + len(ledger.lexicon.lengths))
    shares /= shares.sum() or 1
    which, rows, _ = ledger.lexicon.matches(terms)
    own = np.bincount(rows, shares[which], len(ledger.lexicon.lengths))[profile.rows].astype(np.float32)
    which, rows, _ = transcript.lexicon.matches(terms)
    # The extra row at the end stands for no source.
    whole = np.bincount(rows, shares[which], len(transcript.turns) + 1)[profile.sources].astype(np.float32)
    return own, ALONE_WORDS * np.maximum(whole - own, 0)


def _cosines(
    transcript: Transcript, ledger: Ledger, profile: Profile, signals: Signals, vector: Scores | None
) -> tuple[Scores, Mask]:
    """An insight without a vector of its own borrows that of the turn it quotes."""
    offered = np.zeros(len(ledger.lexicon.lengths), np.bool_)
    offered[profile.rows] = True
    cosines, known = ledger.vectors.cosines(vector, offered, profile.rows[:0])
    # The first place is always a gap.
    places = np.append(transcript.layout.places, 0)[profile.sources]
    known = known[profile.rows]
    return np.where(known, cosines[profile.rows], signals.cosines[places]), known | signals.embedded[places]
