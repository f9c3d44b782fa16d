"""Words, surnames, streets, codes and contact points."""

import re
from collections.abc import Callable
from itertools import repeat
from operator import contains
from string import digits
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from ..arrays import Ints, Mask
from ..column import Column
from ..normalisers.addresses import stems
from ..normalisers.contacts import MATCHED_DIGITS
from ..normalisers.names import consonants, spellings
from ..normalisers.text import from_lines, prefixes, to_lines
from .levels import DIFFERENT, DISTANT, LOOKALIKE, LOOSE, PARTIAL, SAME, TYPO, VARIANT

_NO_VOWELS = str.maketrans("", "", "aeiou")
_NUMBERS = re.compile(r"\d+[a-z]?\b")


def lengths(values: list[str]) -> Ints:
    return np.fromiter(map(len, values), np.int16, len(values))


class Edits(NamedTuple):
    distance: Ints
    shorter: Ints
    longer: Ints

    @property
    def only_omissions(self) -> Mask:
        return self.distance == self.longer - self.shorter


def edits(column: Column, left: Ints, right: Ints) -> Edits:
    sizes = column.derive(lengths)
    distance = cpdist(column.values[left].tolist(), column.values[right].tolist(), scorer=OSA.distance, dtype=np.int16)
    ours, theirs = sizes[left], sizes[right]
    return Edits(distance, np.minimum(ours, theirs), np.maximum(ours, theirs))


def refine(
    levels: Ints, where: Mask, column: Column, left: Ints, right: Ints, judge: Callable[[str, str, int], int]
) -> Ints:
    """Lets a slower judgement revise the few pairs that need it."""
    some = where.nonzero()[0]
    if len(some):
        levels[some] = list(map(judge, column.values[left[some]], column.values[right[some]], levels[some].tolist()))
    return levels


def _by_distance(found: Edits) -> Ints:
    levels = np.full(len(found.distance), DIFFERENT, np.int8)
    levels[found.distance * 2 <= found.longer] = DISTANT
    levels[(found.distance * 3 <= found.longer + 1) & (found.longer > 2)] = LOOSE
    levels[found.distance <= (found.longer >= 4).astype(np.int8) + (found.longer >= 9)] = TYPO
    return levels


def _contained(left: str, right: str, level: int) -> int:
    if left.replace(" ", "") == right.replace(" ", ""):
        return VARIANT
    shorter, longer = sorted((left, right), key=len)
    return max(level, PARTIAL) if len(shorter) >= 3 and f" {shorter} " in f" {longer} " else level


def nothing(column: Column, left: Ints, right: Ints) -> Ints:
    return np.full(len(left), DIFFERENT, np.int8)


def _spaces(values: list[str]) -> Mask:
    return np.fromiter(map(contains, values, repeat(" ")), np.bool_, len(values))


def _spaced(column: Column, left: Ints, right: Ints) -> Mask:
    spaces = column.derive(_spaces)
    return spaces[left] | spaces[right]


def text(column: Column, left: Ints, right: Ints) -> Ints:
    found = edits(column, left, right)
    return refine(
        _by_distance(found), found.only_omissions & _spaced(column, left, right), column, left, right, _contained
    )


def _unvowelled(names: list[str]) -> Mask:
    sizes = lengths(names)
    return (sizes >= 3) & (sizes == lengths(from_lines(to_lines(names).translate(_NO_VOWELS))))


def same_consonants(column: Column, left: Ints, right: Ints) -> Mask:
    """Arabic and Hebrew are written without vowels, so only the consonants can agree with a Latin spelling."""
    bare = column.derive(_unvowelled)
    found = bare[left] | bare[right]
    if len(some := found.nonzero()[0]):
        ours, theirs = (consonants(column.values[side[some]].tolist()) for side in (left, right))
        found[some] = [one == other and len(one) >= 3 for one, other in zip(ours, theirs, strict=True)]
    return found


def _short_surname(left: str, right: str, level: int) -> int:
    """One letter is all that parts Hall from Hill."""
    return level if sorted(left) == sorted(right) else PARTIAL


def family_names(column: Column, left: Ints, right: Ints) -> Ints:
    levels = text(column, left, right)
    sizes = column.derive(lengths)
    refine(levels, (levels == TYPO) & (sizes[left] == 4) & (sizes[right] == 4), column, left, right, _short_surname)
    levels[same_consonants(column, left, right) & (levels < PARTIAL)] = PARTIAL
    spelt = column.map(spellings).hashes
    levels[spelt[left] == spelt[right]] = VARIANT
    return levels


def _street(left: str, right: str, level: int) -> int:
    ours, theirs = set(_NUMBERS.findall(left)), set(_NUMBERS.findall(right))
    if not (ours <= theirs or theirs <= ours):
        return LOOKALIKE
    if sorted(left.split()) == sorted(right.split()):
        return VARIANT
    return _contained(left, right, level)


def streets(column: Column, left: Ints, right: Ints) -> Ints:
    found = edits(column, left, right)
    levels = _by_distance(found)
    stem = column.map(stems).hashes
    levels[(stem[left] == stem[right]) & (levels < PARTIAL)] = PARTIAL
    return refine(levels, (levels > DISTANT) | found.only_omissions, column, left, right, _street)


def _code(left: str, right: str, level: int) -> int:
    return max(level, PARTIAL) if left.startswith(right) or right.startswith(left) else level


def _mistyped(found: Edits, shortest: int) -> Ints:
    levels = np.full(len(found.distance), DIFFERENT, np.int8)
    levels[(found.distance == 2) & (found.longer >= shortest + 2)] = LOOSE
    levels[(found.distance == 1) & (found.longer >= shortest)] = TYPO
    return levels


def codes(column: Column, left: Ints, right: Ints) -> Ints:
    found = edits(column, left, right)
    return refine(_mistyped(found, 4), found.only_omissions & (found.shorter >= 4), column, left, right, _code)


def postal_codes(column: Column, left: Ints, right: Ints) -> Ints:
    """Two codes that start alike are in one district."""
    levels, district = codes(column, left, right), column.map(prefixes).hashes
    levels[(levels == DIFFERENT) & (district[left] == district[right])] = DISTANT
    return levels


def identifiers(column: Column, left: Ints, right: Ints) -> Ints:
    return _mistyped(edits(column, left, right), 7)


def _email(left: str, right: str, level: int) -> int:
    """At one domain, a short difference is often all that tells two people's mailboxes apart."""
    (ours, _, domain), (theirs, _, other_domain) = left.rpartition("@"), right.rpartition("@")
    if (domain != other_domain and max(len(ours), len(theirs)) > 3) or sorted(ours) == sorted(theirs):
        return level
    if OSA.distance(ours, theirs) * 3 > max(len(ours), len(theirs)):
        return DIFFERENT
    return LOOKALIKE if ours[1:] == theirs[1:] or ours.rstrip(digits) == theirs.rstrip(digits) else level


def emails(column: Column, left: Ints, right: Ints) -> Ints:
    found = edits(column, left, right)
    levels = np.full(len(left), DIFFERENT, np.int8)
    levels[(found.distance <= 4) & (found.distance * 5 <= found.longer)] = LOOSE
    levels[found.distance <= 2] = TYPO
    return refine(levels, levels > DISTANT, column, left, right, _email)


def _phone(left: str, right: str, level: int) -> int:
    """A national number is the same as that number after a country code. Without its area code, it is a part."""
    shorter, longer = sorted((left, right), key=len)
    if not longer.endswith(shorter):
        # A trunk prefix left in after the country code.
        return SAME if shorter[:1] == "+" and longer in (f"{shorter[:n]}0{shorter[n:]}" for n in (2, 3, 4)) else level
    extra = len(longer.lstrip("+")) - len(shorter)
    return SAME if extra <= 4 and len(shorter) >= MATCHED_DIGITS else PARTIAL


def same_phone(left: str, right: str) -> bool:
    return left == right or _phone(left, right, DIFFERENT) == SAME


def phones(column: Column, left: Ints, right: Ints) -> Ints:
    found = edits(column, left, right)
    return refine(_mistyped(found, 7), found.only_omissions, column, left, right, _phone)
