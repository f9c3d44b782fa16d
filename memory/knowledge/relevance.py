"""How well a passage answers a question, on a scale that one threshold can cut.

Ranks, and the index's own scores, would not do: the best of bad matches still ranks first, and the index weighs a
word by how rare it is in every data space together.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..recall.terms import Analyser
from ..recall.wording import COMMON

MAX_TERMS = 48
MAX_TERM_LENGTH = 64
# How much of what the meaning leaves open is closed by holding all the question's words.
WORDS = 0.5
# A code, such as E-4012, says more than a word, and the embedding model cannot tell it from another.
CODE = 4.0


def terms_of(text: str, analyse: Analyser) -> list[str]:
    return [term for term in analyse(text) if term not in COMMON and len(term) <= MAX_TERM_LENGTH]


def asked_terms(question: str, analyse: Analyser) -> list[str]:
    return [*dict.fromkeys(terms_of(question, analyse))][:MAX_TERMS]


def relevance(
    asked: Sequence[str], vector: bytes, terms: Sequence[str], vectors: Sequence[bytes | None]
) -> list[float]:
    """For each candidate, from 0 to 1. One that has no vector of this model is judged by its words."""
    meaning = np.zeros(len(terms))
    if known := [at for at, each in enumerate(vectors) if each]:
        rows = np.frombuffer(b"".join([vector, *filter(None, vectors)]), np.int8).reshape(-1, len(vector))
        rows = rows.astype(np.float32)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1)
        meaning[known] = (rows[1:] @ rows[0]).clip(0, 1)
    return (meaning + (1 - meaning) * WORDS * _coverage(asked, terms) ** 2).tolist()


def _coverage(asked: Sequence[str], terms: Sequence[str]) -> np.ndarray:
    """The share of the question's words that each holds. A word counts less the more of the candidates have it."""
    padded = [f" {each} " for each in terms]
    covered, total = np.zeros(len(terms)), 0.0
    for term in asked:
        spaced = f" {term} "
        holds = np.array([spaced in each for each in padded], bool)
        weight = math.log(2 + len(terms) / (1 + int(holds.sum()))) * (CODE if _is_code(term) else 1)
        covered += weight * holds
        total += weight
    return covered / (total or 1)


def _is_code(term: str) -> bool:
    return len(term) > 3 and any(map(str.isdigit, term)) and any(map(str.isalpha, term))
