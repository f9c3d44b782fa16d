"""Scores for the turns and insights that a read may see, on one scale."""

import math
from dataclasses import dataclass
from typing import TypeVar, cast

import numpy as np

from ...model.turns import Role
from .advice import leaders
from .arrays import Mask, Scores
from .ledger import Ledger
from .profile import Profile
from .query import Query
from .signals import WEIGHTS, Signals
from .topics import about
from .transcript import Transcript

# An insight on its own, weighed to stand beside a turn that matches as well.
ALONE, ALONE_WORDS, ALONE_MEANING = 1.0, 4.5, 0.9
SUMMARY = -1.5
FAVOURED = 1.5
OUTDATED = -1.0
RELATED_COSINE = 0.1

_JUST = 0.01
_EVEN_ODDS, _ODDS_SCALE = 7.0, 2.5
_Score = TypeVar("_Score", float, Scores)


@dataclass(frozen=True, slots=True)
class Ranking:
    """The turns by place, and after them the insights by index."""

    scores: Scores
    visible: Mask
    # Shares words, meaning or a date with the query.
    related: Mask
    first_insight: int
    # The query's terms that were found, the rarest first.
    terms: list[str]


def relevance(score: _Score) -> _Score:
    """From 0 to 1."""
    return cast("_Score", 1 / (1 + math.e ** ((_EVEN_ODDS - score) / _ODDS_SCALE)))


def rank(
    transcript: Transcript,
    ledger: Ledger,
    profile: Profile,
    visible: Mask,
    query: Query,
    vector: Scores | None,
) -> Ranking:
    layout = transcript.layout
    signals = Signals(transcript, query, vector, visible)
    scores = np.empty(layout.size + len(profile.insights), np.float32)
    turns, insights = scores[: layout.size], scores[layout.size :]
    turns[:] = np.where(visible, signals.total(), -np.inf)
    if favoured := profile.scope.favoured_topics:
        turns[layout.places[about(transcript.lexicon, favoured)]] += FAVOURED
    cosines = np.concatenate((signals.cosines, np.zeros_like(insights)))
    related = cosines > RELATED_COSINE
    related[: layout.size] |= signals.by_name["words nearby"] > 0
    if query.days:
        related[: layout.size] |= signals.by_name["day"] > 0.25

    if profile.insights:
        words, lacking = _words(ledger, profile, query, signals)
        cosines[layout.size :], known = _cosines(transcript, ledger, profile, signals, vector)
        related[layout.size :] = (words > 0) | (cosines[layout.size :] > RELATED_COSINE)
        alone = ALONE + ALONE_WORDS * words + ALONE_MEANING * signals.standard(cosines[layout.size :], known, words)
        alone += _boosts(ledger, profile, query)
        # One that quotes a turn is as good as the turns behind it, but for the words that it leaves out.
        insights[:] = np.where(profile.sources < 0, alone, -_EVEN_ODDS)
        index, rows = profile.evidence
        np.maximum.at(insights, index, turns[layout.places[rows]] - _JUST - lacking[index])
        index, rows = profile.heirs
        np.maximum.at(insights, index, turns[layout.places[rows]] + _JUST)
        related[layout.size + index[related[layout.places[rows]]]] = True
    turns[layout.places[[*profile.outdated]]] += OUTDATED

    if query.asks_advice and vector is not None:
        # They go above everything but an exact code.
        top = scores.max() + (-4 if signals.by_name.get("literal", turns[:0]).any() else 1)
        for place, nearness in leaders(transcript, ledger, profile, visible, cosines, vector):
            scores[place], related[place] = max(scores[place], top + nearness), True
            if place >= layout.size and (source := profile.sources[place - layout.size]) >= 0:
                turns[layout.places[source]] = max(turns[layout.places[source]], scores[place] - _JUST / 100)
    offered = np.concatenate((visible, np.ones(len(insights), np.bool_)))
    return Ranking(scores, offered, related, layout.size, signals.terms)


def _boosts(ledger: Ledger, profile: Profile, query: Query) -> Scores:
    boosts = WEIGHTS["speaker"] * query.speakers.get(Role.USER, 0) + np.float32(SUMMARY) * profile.is_summary
    if query.literals:
        boosts += WEIGHTS["literal"] / len(query.literals) * ledger.lexicon.holding(query.literals)[profile.rows]
    boosts[profile.favoured] += FAVOURED
    return boosts


def _words(ledger: Ledger, profile: Profile, query: Query, signals: Signals) -> tuple[Scores, Scores]:
    """The share of the query that each insight holds, and what it loses for words that only its message holds."""
    rarities = dict(zip(signals.terms, signals.rarities.tolist(), strict=True))
    terms = [*rarities, *(term for term in query.terms if term not in rarities and term in ledger.lexicon)]
    unsaid = math.log(2 * len(signals.held))
    weights = np.array([rarities.get(term, unsaid) for term in terms])
    which, rows, _ = ledger.lexicon.matches(terms)
    own, total = np.bincount(rows, weights[which], len(ledger.lexicon.lengths))[profile.rows], weights.sum() or 1
    lacking = np.maximum(signals.held[profile.sources] - own, 0)
    return (own / total).astype(np.float32), (lacking * (ALONE_WORDS / total)).astype(np.float32)


def _cosines(
    transcript: Transcript, ledger: Ledger, profile: Profile, signals: Signals, vector: Scores | None
) -> tuple[Scores, Mask]:
    """An insight without a vector of its own borrows that of the turn it quotes."""
    offered = np.zeros(len(ledger.lexicon.lengths), np.bool_)
    offered[profile.rows] = True
    cosines, known = ledger.vectors.cosines(vector, offered, profile.rows[:0])
    places = transcript.layout.places_of(profile.sources)
    known = known[profile.rows]
    return np.where(known, cosines[profile.rows], signals.cosines[places]), known | signals.embedded[places]
