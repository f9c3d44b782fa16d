"""Given names, where a small difference can be a typo or a sibling."""

import re
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from ..arrays import Ints, Mask, pack, unpack
from ..column import Column
from ..normalisers.names import spellings
from .levels import DIFFERENT, DISTANT, LOOKALIKE, LOOSE, PARTIAL, SAME, TYPO, VARIANT
from .nicknames import could_be_a_name, meant, nicknames
from .text import edits, same_consonants

_VOWELS = "aeiouy"
_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
_FEMININE = "a e ia ie la le na ne ta te ina ine ette etta ika"
# What is left of two names after their common start, when one is a man's and the other a woman's.
_GENDERED = frozenset(
    {("", ending) for ending in _FEMININE.split()}
    | {("a", "o"), ("a", "e"), ("e", "o"), ("a", "us"), ("er", "ra"), ("es", "is"), ("", "s"), ("a", "ha")}
    | {("a", "i"), ("e", "i"), ("ah", "o"), ("ia", "y")}
)
# Art and Artie, Rob and Robby.
_PET_ENDING = re.compile(r"([^aeiouy])\1?(ie|y)")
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
    levels[same_consonants(column, left, right) & (levels < LOOKALIKE)] = PARTIAL
    return levels[back]


def _kinships(names: list[str]) -> Ints:
    return np.fromiter(map(_kinship, names), np.int64, len(names))


@lru_cache(maxsize=131_072)
def _kinship(name: str) -> int:
    """Bits, of which two names share one if they could be related other than by their letters."""
    if " " in name or len(name) == 1:
        return -1
    bits = 1 << hash(name[:3]) % 63
    for known in meant(name):
        for formal in (known, *nicknames().formal.get(known, ())):
            bits |= 1 << hash(formal) % 63
    return bits


@lru_cache(maxsize=131_072)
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
    return joined if joined >= TYPO and len(fewer) == 1 else min(joined, DISTANT)


def _words(left: str, right: str, spelt_alike: bool) -> int:
    if left == right:
        return SAME
    short, long = (left, right) if (len(left), left) < (len(right), right) else (right, left)
    table = nicknames()
    if len(short) == 1:
        return _initial(short, long)
    if (short, long) in table.certain:
        return VARIANT
    if not short.isalpha() and not long.isalpha() and _DIGITS.findall(short) != _DIGITS.findall(long):
        return DIFFERENT
    shared = Prefix.similarity(short, long)
    ends = short[shared:], long[shared:]
    if shared >= (6 if "ie" in ends else 3) and (ends in _GENDERED or ends[::-1] in _GENDERED):
        return LOOKALIKE
    if spelt_alike:
        return VARIANT
    distance = OSA.distance(short, long)
    if short not in table.whole or long not in table.whole:
        if level := _shortened(short, long, shared):
            return level
        if short not in table.known or long not in table.known:
            return _misspelt(short, long, shared, distance)
    return LOOKALIKE if distance == 1 else DISTANT if distance * 2 <= len(long) else DIFFERENT


def _shortened(short: str, long: str, shared: int) -> int | None:
    """The level, if one is a nickname of the other or both of a third."""
    table = nicknames()
    if long in table.related.get(short, ()):
        return LOOSE if short in table.whole and len(long) > len(short) + 2 else VARIANT
    pets = (name for name in (short, long) if name not in table.whole and _PET_ENDING.fullmatch(name, shared - 1))
    if shared >= 3 and any(pets) and (short in table.known or long in table.known):
        return PARTIAL
    if short in table.formal and long in table.formal and not table.formal[short].isdisjoint(table.formal[long]):
        return PARTIAL if shared >= min(3, len(short)) else LOOKALIKE if len(long) <= 3 and shared else LOOSE
    return None


def _misspelt(short: str, long: str, shared: int, distance: int) -> int:
    """At least one is not listed, which makes it a slip of the hand or a rare name."""
    table = nicknames()
    listed = [name for name in (short, long) if name in table.known]
    # Where neither is spelt like a listed name, they may just come from another language.
    spelt = could_be_a_name(short) + could_be_a_name(long)
    garbled = spelt == 1 or (not spelt and not meant(short).isdisjoint(meant(long)))
    if distance == 1:
        return LOOKALIKE if _could_be_siblings(short, long, shared, garbled) else TYPO
    if shared == len(short) >= 3:
        if short not in table.whole and listed:
            return PARTIAL
        return LOOSE if garbled else LOOKALIKE
    if distance == 2 and len(long) >= 5 and (sorted(short) == sorted(long) or (shared and garbled)):
        return LOOSE
    if any(
        _words(one, other, False) >= VARIANT and (garbled or one != other)
        for one in meant(short)
        for other in meant(long)
    ):
        return LOOSE
    return DISTANT if distance * 2 <= len(long) else DIFFERENT


def _initial(letter: str, name: str) -> int:
    table = nicknames()
    if name[0] == letter:
        return PARTIAL
    others = (
        other
        for other in table.related.get(name, ())
        if (name, other) in table.certain or other in table.formal.get(name, ())
    )
    return LOOSE if any(other[0] == letter for other in others) else DIFFERENT


def _could_be_siblings(short: str, long: str, at: int, garbled: bool) -> bool:
    """Whether one edit more likely makes another name, as in Jayden and Kayden, than a slip of the hand."""
    known = nicknames().known
    if len(short) < len(long):
        if len(long) <= 3 or (at == 0 and len(long) <= 6 and short[0] in _VOWELS and long[0] not in _VOWELS):
            return True
        if at == len(short):
            return long not in known and (not garbled or (long[at] in _VOWELS and short not in known))
        return at == 0 and not garbled and long not in known
    letters = short[at] + long[at]
    if short[at + 1 :] != long[at + 1 :] or not letters.isalpha():
        return False
    vowels = sum(letter in _VOWELS for letter in letters)
    if vowels == 1 or (not vowels and len(long) > 4 and (letters in _KEYS or letters[::-1] in _KEYS)):
        return False
    if short not in known and long not in known:
        return True
    return at == 0 or len(long) <= 4 or (not garbled and not (vowels and len(long) >= 7 and at < len(long) - 1))


def misplaced(column: Column, left: Ints, right: Ints) -> Ints:
    """The level of last names as given names, where both are listed as such. Otherwise blank."""
    listed = column.derive(are_given_names)
    levels = np.zeros(len(left), np.int8)
    if len(some := (listed[left] & listed[right]).nonzero()[0]):
        levels[some] = given_names(column, left[some], right[some])
    return levels


def are_given_names(names: list[str]) -> Mask:
    return np.fromiter(map(nicknames().known.__contains__, names), np.bool_, len(names))
