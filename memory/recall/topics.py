"""Which rows touch on a store's favoured or excluded topics."""

from functools import lru_cache

import numpy as np

from ..extraction.topics import Topics
from .arrays import Mask
from .lexicon import Lexicon
from .terms import Analyser


def about(lexicon: Lexicon, topics: tuple[str, ...]) -> Mask:
    """A phrase counts when a row holds all of its words."""
    if not topics:
        return np.zeros(len(lexicon.lengths), np.bool_)
    found = [phrase for phrase in _phrases(topics) if all(term in lexicon for term in phrase)]
    rows = lexicon.holding([phrase[0] for phrase in found if len(phrase) == 1]) > 0
    for phrase in found:
        if len(phrase) > 1:
            rows |= lexicon.holding(phrase) == len(phrase)
    return rows


@lru_cache(maxsize=256)
def _phrases(topics: tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    """As extraction reads them, and again in the lexicon's own terms."""
    analyse, phrases = Analyser(), Topics.of(topics).phrases
    return (phrases | {tuple(analyse(" ".join(phrase))) for phrase in phrases}) - {()}
