"""Given names, where a small difference can be a typo or a sibling."""

import re
from functools import lru_cache
from os.path import commonprefix

import numpy as np
from rapidfuzz.distance import OSA

from ..arrays import Ints, pack, unpack
from ..column import Column
from ..normalisers.names import spellings
from .levels import DIFFERENT, LOOKALIKE, LOOSE, PARTIAL, SAME, TYPO, VARIANT
from .nicknames import nicknames
from .text import edits

_VOWELS = "aeiouy"
# What is left of two names after their common start, when one is a man's and the other a woman's.
_GENDERED = frozenset(
    {("", ending) for ending in "a e ia ie la le na ne ta te ina ine ette etta ika".split()}
    | {("a", "o"), ("a", "e"), ("e", "o"), ("a", "us"), ("er", "ra"), ("es", "is"), ("", "s"), ("a", "ha")}
    | {("a", "i"), ("e", "i"), ("ah", "o"), ("ia", "y")}
)
_DIGITS = re.compile(r"\d+")


def given_names(column: Column, left: Ints, right: Ints) -> Ints:
    packed, back = np.unique(pack(left, right), return_inverse=True)
    left, right = unpack(packed)
    found = edits(column, left, right)
    kin = column.derive(_kinships)
    some = ((found.distance * 2 <= found.longer) | found.only_omissions | (kin[left] & kin[right] != 0)).nonzero()[0]
    levels = np.full(len(packed), DIFFERENT, np.int8)
    spelt = column.map(spellings).hashes
    alike = (spelt[left[some]] == spelt[right[some]]).tolist()
    levels[some] = list(map(_names, column.values[left[some]], column.values[right[some]], alike))
    return levels[back]


def _kinships(names: list[str]) -> Ints:
    return np.fromiter(map(_kinship, names), np.int64, len(names))


@lru_cache(maxsize=16_384)
def _kinship(name: str) -> int:
    """Bits, of which two names share one if they could be related other than by their letters."""
    if " " in name or len(name) == 1:
        return -1
    bits = 0
    if name in nicknames().related:
        for formal in (name, *nicknames().formal.get(name, ())):
            bits |= 1 << hash(formal) % 63
    return bits


@lru_cache(maxsize=65_536)
def _names(left: str, right: str, spelt_alike: bool) -> int:
    if " " not in left and " " not in right:
        return _words(left, right, spelt_alike)
    if left.replace(" ", "") == right.replace(" ", ""):
        return VARIANT
    fewer, more = sorted((left.split()[:6], right.split()[:6]), key=lambda words: (len(words), words))
    grid = [[_words(word, other, False) for other in more] for word in fewer]
    if all(max(row) >= PARTIAL for row in grid):
        if grid[0][0] >= PARTIAL and (len(fewer) == 1 or all(max(row[1:]) >= PARTIAL for row in grid[1:])):
            return PARTIAL
        return LOOKALIKE
    joined = _words(left.replace(" ", ""), right.replace(" ", ""), spelt_alike)
    return joined if joined >= TYPO and len(fewer) == 1 else min(joined, LOOKALIKE)


def _words(left: str, right: str, spelt_alike: bool) -> int:
    if left == right:
        return SAME
    short, long = (left, right) if (len(left), left) < (len(right), right) else (right, left)
    related, formal, certain = nicknames()
    if len(short) == 1:
        if long[0] == short:
            return PARTIAL
        return (
            LOOSE if any((long, name) in certain for name in related.get(long, ()) if name[0] == short) else DIFFERENT
        )
    if (short, long) in certain:
        return VARIANT
    if not short.isalpha() and not long.isalpha() and _DIGITS.findall(short) != _DIGITS.findall(long):
        return DIFFERENT
    shared = len(commonprefix((short, long)))
    ends = short[shared:], long[shared:]
    if shared >= 3 and (ends in _GENDERED or ends[::-1] in _GENDERED):
        return LOOKALIKE
    if spelt_alike or long in related.get(short, ()):
        return VARIANT
    distance = OSA.distance(short, long)
    if short in formal and long in formal and not formal[short].isdisjoint(formal[long]):
        return PARTIAL if shared >= min(3, len(short)) else LOOKALIKE if len(long) <= 3 and shared else LOOSE
    if short in related and long in related:
        return LOOKALIKE if distance * 2 <= len(long) else DIFFERENT
    if distance == 1:
        return LOOKALIKE if _could_be_siblings(short, long, shared) else TYPO
    if shared == len(short) >= 3:
        return PARTIAL
    if distance == 2 and len(long) >= 5:
        return LOOSE if shared or sorted(short) == sorted(long) else LOOKALIKE
    return LOOKALIKE if distance * 5 <= len(long) * 2 else DIFFERENT


def _could_be_siblings(short: str, long: str, at: int) -> bool:
    """Whether one edit more likely makes another name, as in Jayden and Kayden, than a slip of the hand."""
    if len(short) < len(long):
        return len(long) <= 3 or (at == 0 and short[0] in _VOWELS and long[0] not in _VOWELS and short[0] != long[0])
    if short[at + 1 :] != long[at + 1 :] or not (short[at] + long[at]).isalpha():
        return False
    same_class = (short[at] in _VOWELS) == (long[at] in _VOWELS)
    return same_class and (at == 0 or len(long) <= 4)
