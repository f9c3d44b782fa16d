"""Vetoes: between two records, and among all the records that might become one profile."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..model.fields import CONTACT_POINTS, root_of
from ..model.rules import Blank, Criteria, Method, Ruleset, Veto
from .arrays import NONE, Ints, Mask, mix, pairs_within, runs
from .comparisons.levels import ACCEPTS, BLANK, LEVELS
from .forms import Reading
from .pairs import FIRST, GENDER, MIDDLE, Pairs, fields_behind
from .table import Table

# Past this many different values in one component, any two are taken to conflict rather than compared.
MAX_COMPARED_VALUES = 300


class Check(NamedTuple):
    reason: str
    reading: Reading
    forbidden: Mask
    unless: tuple[Criteria, ...] = ()
    only: Mask | None = None

    def broken(self, pairs: Pairs) -> Mask:
        broken = self.forbidden[pairs.levels(self.reading)]
        if self.only is not None:
            broken &= self.only[pairs.left] & self.only[pairs.right]
        for criteria in self.unless:
            if len(some := broken.nonzero()[0]):
                broken[some] = ~pairs.take(some).meet_all(criteria)
        return broken


def checks_of(table: Table, weighed: bool = False) -> list[Check]:
    """The vetoes that these records could break. With `weighed`, less what a learnt rule may outweigh."""
    checks = [check for veto in table.ruleset.guards.vetoes for check in checks_for(table, veto, weighed)]
    for source in table.ruleset.guards.unique_sources:
        sources = table.raw("source")
        only = sources.entry_hashes == hash(source)
        checks.append(Check(f"unique_source:{source}", Reading("source_id"), np.ones(len(LEVELS), np.bool_), (), only))
    return checks


def checks_for(table: Table, veto: Veto, weighed: bool = False) -> list[Check]:
    forbidden = ~ACCEPTS[veto.tolerance]
    forbidden[[BLANK, *(LEVELS.index(level) for level in veto.outweighed if weighed)]] = False
    reading = Reading(veto.field, veto.compare_as, veto.tolerance is Method.EXACT)
    if all(table.evidence(part).empty for part in fields_behind(reading)):
        return []
    fields = [veto.field]
    if veto.field == "identifiers":
        fields = [f"identifiers.{name}" for name in sorted(set(table.identifier_types.values) - {""})]
    return [Check(f"veto:{name}", reading._replace(field=name), forbidden, veto.unless) for name in fields]


def last_resort_vetoes(ruleset: Ruleset) -> list[Veto]:
    """A contact point that a rule of last resort lets be blank must not disagree anywhere in the two profiles."""
    criteria = (criterion for rule in ruleset.rules if rule.last_resort for criterion in rule.criteria)
    return [
        Veto(field=each.field, tolerance=each.method)
        for each in dict.fromkeys(criteria)
        if each.match_on_blank is Blank.EITHER and root_of(each.field) in CONTACT_POINTS
    ]


def first_broken(checks: list[Check], pairs: Pairs) -> Ints:
    """For each pair, the index of the first check that it breaks, or -1."""
    first = np.full(len(pairs), -1, np.int16)
    for index in reversed(range(len(checks) if len(pairs) else 0)):
        first[checks[index].broken(pairs)] = index
    return first


class Clashes(NamedTuple):
    """One check's findings. A value is named by a row that holds it."""

    reason: str
    value_of: Ints
    left: Ints
    right: Ints
    # Rows in components with too many values to compare.
    uncompared: Ints


def find_clashes(table: Table, checks: Sequence[Check], rows: Ints, components: Ints) -> list[Clashes]:
    """Compares the distinct values in each component, which for most components means nothing at all."""
    found = (_clashes(table, check, rows, components) for check in checks)
    return [clashes for clashes in found if clashes]


def _clashes(table: Table, check: Check, rows: Ints, components: Ints) -> Clashes | None:
    own = _signature(table, check.reading, rows)
    held = (own != 0) if check.only is None else check.only[rows]
    rows, own = rows[held], own[held]
    # Components whose records all agree on the field itself need no more thought.
    some_value = np.zeros(table.size, np.int64)
    some_value[components[rows]] = own
    mixed = np.zeros(table.size, np.bool_)
    mixed[components[rows[own != some_value[components[rows]]]]] = True
    held = mixed[components[rows]]
    rows, signatures = rows[held], own[held]
    if not len(rows):
        return None
    for criterion in chain(*check.unless):
        signatures = mix(signatures, _signature(table, Reading.of(criterion), rows))
    _, first, back = np.unique(mix(signatures, components[rows]), return_index=True, return_inverse=True)
    holders = rows[first]
    value_of = np.full(table.size, -1)
    value_of[rows] = holders[back]
    holders = holders[components[holders].argsort()]
    starts, sizes = runs(components[holders])
    few = sizes <= MAX_COMPARED_VALUES
    left, right = pairs_within(starts[few], sizes[few])
    pairs = Pairs(table, holders[left], holders[right])
    broken = check.broken(pairs)
    uncompared = NONE if few.all() else holders[(~few).repeat(sizes)]
    if not broken.any() and not len(uncompared):
        return None
    return Clashes(check.reason, value_of, pairs.left[broken], pairs.right[broken], uncompared)


def _signature(table: Table, reading: Reading, rows: Ints) -> Ints:
    signature = np.zeros(len(rows), np.int64)
    for part in fields_behind(reading):
        signature = mix(signature, table.evidence(part).record_hashes[rows])
    if reading == FIRST:
        for also in (table.native_spellings, table.column(MIDDLE), table.titles, table.column(GENDER)):
            signature = (
                signature if also.empty else np.where(signature == 0, 0, mix(signature, also.entry_hashes[rows]))
            )
    if reading.field.startswith("identifiers"):
        labels = mix(table.identifier_types.record_hashes[rows], table.issuers.record_hashes[rows])
        signature = np.where(signature == 0, 0, mix(signature, labels))
    return signature
