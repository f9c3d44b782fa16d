"""Pairs of records, and how closely they agree on each field."""

from collections.abc import Sequence

import numpy as np

from ..model.rules import Blank, Criterion
from .arrays import Ints, Mask
from .column import Column
from .comparisons.given import are_given_names, misplaced
from .comparisons.levels import (
    ACCEPTS,
    BLANK,
    DIFFERENT,
    DISTANT,
    LOOKALIKE,
    LOOSE,
    PARTIAL,
    SAME,
    TYPO,
    VARIANT,
    Comparer,
)
from .comparisons.text import lengths, nothing
from .forms import Reading, treatment
from .normalisers.addresses import street_codes
from .normalisers.text import to_lines
from .table import Table

FIRST, MIDDLE, LAST = Reading("first_name"), Reading("middle_name"), Reading("last_name")
GENDER = Reading("gender")
STREET, UNIT = Reading("addresses.line1"), Reading("addresses.line2")
CITY, POSTAL_CODE = Reading("addresses.city"), Reading("addresses.postal_code")
_ADDRESS = (STREET, UNIT, CITY, POSTAL_CODE, Reading("addresses.country"))


def fields_behind(reading: Reading) -> tuple[Reading, ...]:
    """All that `Pairs.levels` reads for a field, but for the types and issuers of identifiers."""
    if reading in (FIRST, LAST, Reading("full_name")):
        return FIRST, LAST
    return _ADDRESS if reading == Reading("addresses") else (reading,)


def _compare(column: Column, left: Ints, right: Ints, comparer: Comparer) -> Ints:
    """The level for each pair of entries."""
    left, right = column.codes[left], column.codes[right]
    ours, theirs = column.hashes[left], column.hashes[right]
    both = (ours != 0) & (theirs != 0)
    levels = both.view(np.int8) * np.int8(SAME)
    unequal = (both & (ours != theirs)).nonzero()[0]
    if len(unequal):
        levels[unequal] = comparer(column, left[unequal], right[unequal])
    return levels


class Pairs:
    def __init__(self, table: Table, left: Ints, right: Ints) -> None:
        self.table = table
        self.left = left
        self.right = right
        self._levels: dict[Reading, Ints] = {}

    def __len__(self) -> int:
        return len(self.left)

    def take(self, some: Ints) -> "Pairs":
        taken = Pairs(self.table, self.left[some], self.right[some])
        taken._levels = {reading: levels[some] for reading, levels in self._levels.items()}
        return taken

    def levels(self, reading: Reading) -> Ints:
        """Where records hold several values, the closest two count."""
        if reading not in self._levels:
            if reading in (FIRST, LAST):
                self._levels[FIRST], self._levels[LAST] = self._names()
            elif reading == Reading("full_name"):
                self._levels[reading] = np.minimum(self.levels(FIRST), self.levels(LAST))
            else:
                self._levels[reading] = self._field(reading)
        return self._levels[reading]

    def meets(self, criterion: Criterion) -> Mask:
        reading = Reading.of(criterion)
        levels = self.levels(reading)
        met = ACCEPTS[criterion.method][levels]
        if criterion.match_on_blank is Blank.EITHER:
            return met | (levels == BLANK)
        if criterion.match_on_blank is Blank.BOTH:
            blank = np.logical_and.reduce(
                [self.table.evidence(part).record_hashes == 0 for part in _own_fields(reading)]
            )
            return met | (blank[self.left] & blank[self.right])
        return met

    def meet_all(self, criteria: Sequence[Criterion]) -> Mask:
        met = np.ones(len(self), np.bool_)
        for criterion in criteria:
            met &= self.meets(criterion)
        return met

    def _field(self, reading: Reading) -> Ints:
        column = self.table.evidence(reading)
        if column.empty and reading.field != "addresses":
            return np.zeros(len(self), np.int8)
        left, right, starts = column.entry_pairs(self.left, self.right)
        if reading.field == "addresses":
            levels = self._addresses(reading, left, right)
        else:
            levels = _compare(column, left, right, treatment(reading).compare)
        if reading.field.startswith("identifiers"):
            # Only numbers of one type, from one issuer, say anything about each other.
            types, issuers = self.table.identifier_types, self.table.issuers
            levels[types.hashes[types.codes[left]] != types.hashes[types.codes[right]]] = BLANK
            ours, theirs = issuers.hashes[issuers.codes[left]], issuers.hashes[issuers.codes[right]]
            levels[(ours != theirs) & (ours != 0) & (theirs != 0)] = BLANK
        return levels if starts is None else np.maximum.reduceat(levels, starts)

    def _addresses(self, reading: Reading, left: Ints, right: Ints) -> Ints:
        """The street's level, unless the rest of the address says that it is another door or another town."""
        parts = [reading._replace(field=part.field) for part in _ADDRESS]
        street, unit, city, postal_code, country = (
            self.levels(part).copy()
            if left is self.left
            else _compare(self.table.evidence(part), left, right, treatment(part).compare)
            for part in parts
        )
        town = np.maximum(city, postal_code)
        elsewhere = ((town != BLANK) & (town < PARTIAL)) | (country == DIFFERENT) | ((unit != BLANK) & (unit < LOOSE))
        street[(street != BLANK) & (elsewhere | (street < LOOSE))] = DIFFERENT
        if not (codes := self.table.evidence(parts[3])).empty:
            # Where a postal code covers only a few doors, it stands in for a missing street.
            precise = codes.map(street_codes).hashes != 0
            street[
                (street == BLANK)
                & (postal_code >= TYPO)
                & precise[codes.codes[left]]
                & precise[codes.codes[right]]
                & ~elsewhere
            ] = PARTIAL
        street[(street > PARTIAL) & (town != BLANK) & (town < SAME)] = TYPO
        return street

    def _names(self) -> tuple[Ints, Ints]:
        """First and last names together, since they are often in each other's place."""
        first, last = self._field(FIRST), self._field(LAST)
        first[self._told_apart(first, last) & (first > LOOKALIKE)] = LOOKALIKE
        if not (middles := self.table.column(MIDDLE)).empty:
            # One goes by the other's middle name, as a child named after a parent also might.
            firsts, middles = self.table.column(FIRST).entry_hashes, middles.entry_hashes
            called = (firsts[self.left] == middles[self.right]) | (firsts[self.right] == middles[self.left])
            first[called & (first == DIFFERENT)] = DISTANT
        some = ((first < PARTIAL) & (last < PARTIAL)).nonzero()[0]
        if not len(some):
            return first, last
        left, right = self.left[some], self.right[some]
        firsts, lasts = np.concatenate((left, right)), np.concatenate((right, left))
        # One slip leaves the first letter or the last as it was.
        both = self.table.both_names
        ends = both.derive(_end_letters)
        unlike = ends[both.codes[firsts]] ^ ends[both.codes[lasts + self.table.size]]
        alike = ((unlike & 0xFF == 0) | (unlike >> 8 == 0)).nonzero()[0]
        crosswise = np.zeros(len(firsts), np.int8)
        crosswise[alike] = self._crosswise(firsts[alike], lasts[alike])
        one, other = crosswise.reshape(2, -1)
        better = np.maximum(one, other)
        found = (better >= TYPO).nonzero()[0]
        if not len(found):
            return first, last
        # The weaker half is the given name, which may be an initial, a nickname or a sibling's.
        left, right = left[found], right[found]
        given = self._crosswise(np.concatenate((left, right)), np.concatenate((right, left)), FIRST).reshape(2, -1)
        one, other = one[found], other[found]
        worse = np.where(one == other, given.min(axis=0), np.where(one < other, *given))
        # With no other half, it is unclear which name changed.
        some, swapped = some[found], worse != DIFFERENT
        first[some] = np.where(swapped, np.minimum(worse, VARIANT), np.maximum(first[some], LOOSE))
        last[some] = np.where(swapped, np.minimum(better[found], VARIANT), last[some])
        return first, last

    def _told_apart(self, first: Ints, last: Ints) -> Mask:
        """Where given names differ in a way that the normalised first names do not show."""
        table, apart = self.table, np.zeros(len(self), np.bool_)
        for column in (table.native_spellings, table.titles):
            if not column.empty:
                apart |= _compare(column, self.left, self.right, nothing) == DIFFERENT
        firsts = table.column(FIRST)
        if not table.column(GENDER).empty:
            # A gender may be mistyped, but an initial is too little to say so.
            initial = firsts.derive(lengths)[firsts.codes[self.left]] == 1
            apart |= initial & (first == SAME) & (self.levels(GENDER) == DIFFERENT)
        # Both may have the surname first, as in Rossi Mario and Rossi Maria.
        if len(some := ((first >= TYPO) & (last != BLANK) & (last < SAME)).nonzero()[0]):
            left, right, given = self.left[some], self.right[some], firsts.derive(are_given_names)
            levels = _compare(table.column(LAST), left, right, misplaced)
            surname = ~given[firsts.codes[left]] & ~given[firsts.codes[right]]
            apart[some] |= (levels != BLANK) & (levels <= LOOKALIKE) & (surname | (last[some] >= LOOSE))
        return apart

    def _crosswise(self, left: Ints, right: Ints, read_as: Reading = LAST) -> Ints:
        """One record's first name against the other's last name."""
        both = self.table.both_names
        return _compare(both, left, right + self.table.size, treatment(read_as).compare)


def _end_letters(names: list[str]) -> Ints:
    letters = np.frombuffer(to_lines(names).encode(), np.uint8).astype(np.int32)
    breaks = (letters == ord("\n")).nonzero()[0]
    return letters[breaks[:-1] + 1] << 8 | letters[breaks[1:] - 1]


def _own_fields(reading: Reading) -> tuple[Reading, ...]:
    return (FIRST, LAST) if reading == Reading("full_name") else (reading,)
