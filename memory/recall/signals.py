"""The evidence that a turn answers a query, and what each piece of it weighs."""

import numpy as np

from ...model.turns import Role
from .arrays import Mask, Scores
from .layout import REACH, ROLES
from .lexicon import rarity
from .query import Query
from .transcript import Transcript

# In log-odds.
WEIGHTS = {
    # Of the query against the turn, its neighbours and its sitting.
    "words": 0.35,
    "all the words": 1.0,
    "words nearby": 2.6,
    "words in the sitting": 0.7,
    "meaning": 0.5,
    "meaning of the question before": 0.3,
    "meaning nearby": 0.12,
    "meaning in the sitting": 0.2,
    # Of what the query asks for.
    "speaker": 2.2,
    "day": 3.5,
    "tells when": 1.7,
    "tells a name": 1.0,
    "literal": 12.0,
}
# What a word counts for when it was said this many turns earlier. An answer seldom repeats its question.
NEARBY = {1: 0.8, 2: 0.6, -1: 0.5, -2: 0.4}

# The usual mean and spread of cosines, which stand in for a person's own until they have many turns.
_USUAL_MEAN, _USUAL_SPREAD, _USUAL_TURNS = 0.15, 0.11, 20
# The meaning, in spreads, that is assumed of a turn which holds all the words and has no vector yet.
_UNEMBEDDED = 3


class Signals:
    """Every array is by place in the transcript's layout. Turns that are not `visible` lend nothing to the others."""

    def __init__(self, transcript: Transcript, query: Query, vector: Scores | None, visible: Mask) -> None:
        self._transcript, self._layout, self._visible = transcript, transcript.layout, visible
        self.by_name: dict[str, Scores] = {}
        self._words(query)
        self._meaning(vector)
        self._asked(query)

    def total(self) -> Scores:
        total = self._layout.prior.copy()
        for name, signal in self.by_name.items():
            total += WEIGHTS[name] * signal
        return total

    def standard(self, cosines: Scores, known: Mask, words: Scores) -> Scores:
        """Cosines in spreads above this person's mean."""
        return np.where(known, (cosines - self._mean) / self._spread, _UNEMBEDDED * words)

    def _words(self, query: Query) -> None:
        layout, lexicon = self._layout, self._transcript.lexicon
        terms, rarities = lexicon.rarest(query.terms)
        self.terms, self.rarities = terms, rarities
        which, rows, counts = lexicon.matches(terms)
        places = layout.places[rows]
        counts *= self._visible[places]
        weights = counts * rarities[which]
        self._matched = rows
        # By row, and once more at the end for no row: the rarities of the terms that it holds.
        self.held = np.bincount(rows, rarities[which], len(layout.places) + 1)
        own = np.bincount(places, weights, layout.size).astype(np.float32)
        nearby = np.zeros((len(terms), layout.size), np.float32)
        cells, flat = which * layout.size + places, nearby.reshape(-1)
        flat[cells] = weights
        for distance, share in NEARBY.items():
            flat[cells + distance] = np.maximum(flat[cells + distance], share * weights)
        sittings = len(layout.starts)
        cells = which * sittings + layout.starts.searchsorted(places, "right") - 1
        often = np.bincount(cells, counts, len(terms) * sittings).reshape(-1, sittings).astype(np.float32)
        in_sitting = (rarity((often > 0).sum(axis=1), sittings)[:, None] * often / (often + 1)).sum(axis=0)
        top = own.max() or 1
        self.by_name["words"] = own / top
        if terms and len(terms) == len(query.terms):
            self.by_name["all the words"] = (np.bincount(places, None, layout.size) == len(terms)).astype(np.float32)
        self.by_name["words nearby"] = nearby.sum(axis=0) / top
        self.by_name["words in the sitting"] = layout.each_turn(in_sitting)

    def _meaning(self, vector: Scores | None) -> None:
        layout, words = self._layout, self.by_name["words"]
        visible = self._visible[layout.places]
        cosines, known = self._transcript.vectors.cosines(vector, visible, self._matched)
        sample = cosines[known]
        count = len(sample) + _USUAL_TURNS
        self._mean = (float(sample.sum()) + _USUAL_TURNS * _USUAL_MEAN) / count
        sample -= self._mean
        self._spread = ((float(np.square(sample).sum()) + _USUAL_TURNS * _USUAL_SPREAD**2) / count) ** 0.5
        self.embedded: Mask = layout.spread(known, False)
        self.cosines: Scores = layout.spread(cosines * known)
        meaning = self.standard(self.cosines, self.embedded, words)
        before, around = np.zeros_like(meaning), np.zeros_like(meaning)
        before[1:] = (meaning * layout.asks)[:-1]
        around[REACH:-1] = meaning[:-3] + meaning[3:]
        self.by_name["meaning"] = meaning
        self.by_name["meaning of the question before"] = before
        self.by_name["meaning nearby"] = around
        self.by_name["meaning in the sitting"] = layout.each_turn(np.maximum.reduceat(meaning, layout.starts))

    def _asked(self, query: Query) -> None:
        layout = self._layout
        for speaker, share in query.speakers.items():
            is_role = isinstance(speaker, Role)
            speaks = layout.role == ROLES[speaker] if is_role else layout.agent == self._transcript.agents[speaker]
            self.by_name["speaker"] = speaks * np.float32(share)
        if query.days:
            self.by_name["day"] = layout.each_turn(query.days.nearness(layout.days))
        if query.asks_when:
            self.by_name["tells when"] = layout.dated
        if query.asks_name:
            self.by_name["tells a name"] = layout.names
        if query.literals:
            held = self._transcript.lexicon.holding(query.literals)
            self.by_name["literal"] = layout.spread(held.astype(np.float32)) / len(query.literals)
