"""How often two different people agree by chance."""

from typing import NamedTuple

import numpy as np

from ...model.fields import root_of
from ..arrays import Floats, Ints, mix, one_of_each
from ..comparisons.levels import BLANK, DIFFERENT, LEVELS, SAME
from ..forms import Reading
from ..pairs import FIRST, LAST, Pairs
from ..table import Table

RANDOM_PAIRS = 25_000
COMMON_VALUES = 400
# A value is listed in the ruleset only if this many people hold it. Contact points never are.
COMMON_FROM = 3
_UNLISTED = ("emails", "phones", "devices", "identifiers", "addresses.line1")
# What to expect of a field before there is much data: the chance that two strangers agree on a value.
_USUAL_CHANCE = {"first_name": 4e-3, "middle_name": 1e-2, "last_name": 1e-3, "birth_date": 1e-4, "gender": 0.5}
_USUAL_CHANCE.update(dict.fromkeys(_UNLISTED, 1e-6) | {"addresses.postal_code": 1e-3})
# Until the data says otherwise, a faint likeness is common: distant, lookalike, loose and partial.
_LEAST_EXPECTED = np.array([0, 0, 2e-2, 5e-3, 2e-3, 5e-4, 0, 0, 0])
_WITHIN = {
    "addresses.city": ("addresses.postal_code",),
    "addresses.region": ("addresses.postal_code", "addresses.city"),
    "addresses.country": ("addresses.postal_code", "addresses.city", "addresses.region"),
}


class Chance(NamedTuple):
    """Of agreeing on a value that is not common, on any value, and the bits that each common value loses."""

    rare: float
    overall: float
    common: dict[str, float]


def chance_of(table: Table, reading: Reading, people: Ints) -> Chance:
    column = table.evidence(reading)
    entries = column.entry_hashes.nonzero()[0]
    entries = entries[one_of_each(mix(column.entry_hashes[entries], people[column.rows[entries]]))]
    _, first, counts = np.unique(column.entry_hashes[entries], return_index=True, return_counts=True)
    values, total = column.values[column.codes[entries[first]]], max(len(entries), 1)
    listed = (counts >= COMMON_FROM).nonzero()[0] if reading.field not in _UNLISTED else counts[:0]
    listed = sorted(listed.tolist(), key=lambda at: (-counts[at], values[at]))[:COMMON_VALUES]
    shares = {values[at]: (counts[at] - 1) / total for at in listed}
    others, unseen = np.delete(counts, listed), 1 / _USUAL_CHANCE.get(reading.field, 0.02)
    rare = ((others * (others - 1)).sum() + 1) / (others.sum() * total + unseen)
    if shares and others.sum() * 100 < total:
        rare = min(shares.values())
    common = {value: round(float(np.log2(share / rare)), 1) for value, share in shares.items() if share > 1.3 * rare}
    return Chance(float(rare), float(((counts * (counts - 1)).sum() + 1) / (total * total + unseen)), common)


def random_pairs(table: Table) -> Pairs:
    rng = np.random.default_rng(0)
    return Pairs(table, *rng.integers(table.size, size=(2, min(RANDOM_PAIRS, table.size**2 // 2))))


def level_chances(levels: Ints, lost: Floats, chance: Chance) -> tuple[Floats, Floats]:
    """The chance of each level among strangers: for a value that is not common, and for any value."""
    total = np.count_nonzero(levels)

    def smoothed(weights: Floats | None, same: float) -> Floats:
        found = (np.bincount(levels, weights, len(LEVELS)) + 0.5) / (
            total + 0.5 / np.maximum(min(10 * same, 0.02), _LEAST_EXPECTED)
        )
        found[[BLANK, SAME]] = 0, same
        return found

    rare, overall = smoothed(np.exp2(-lost), chance.rare), smoothed(None, chance.overall)
    overall[DIFFERENT] = 0
    rare[DIFFERENT] = overall[DIFFERENT] = max(1 - overall.sum(), 0.01)
    return rare, overall


def namesakes(table: Table, people: Ints) -> Pairs:
    """Different people with the same name."""
    first, last = table.column(FIRST).entry_hashes, table.column(LAST).entry_hashes
    left, right = _neighbours(mix(first, last) * ((first != 0) & (last != 0)))
    apart = people[left] != people[right]
    pairs = Pairs(table, left[apart], right[apart])
    dated = pairs.levels(Reading("birth_date")) == DIFFERENT
    return pairs.take(dated.nonzero()[0]) if dated.any() else pairs


def follows_name(chances: Floats, levels: Ints) -> Floats:
    """E-mail addresses and the like are made from names, so namesakes' are alike far more often than strangers'."""
    seen = (np.bincount(levels, minlength=len(LEVELS)) - 5) / max(np.count_nonzero(levels), 1)
    seen[[BLANK, DIFFERENT, SAME]] = 0
    return np.maximum(chances, seen)


def _neighbours(hashes: Ints) -> tuple[Ints, Ints]:
    """Each holder of a value with the next holder of it."""
    rows = hashes.nonzero()[0]
    rows = rows[hashes[rows].argsort(kind="stable")]
    agree = hashes[rows[:-1]] == hashes[rows[1:]]
    return rows[:-1][agree], rows[1:][agree]


def implications(table: Table, chances: dict[Reading, Chance], people: Ints | None) -> dict[Reading, tuple[str, ...]]:
    """For each field, the rarer ones whose agreement between two different people tends to bring its own."""
    fields = {reading.field for reading in chances}
    found = {reading: [field for field in _WITHIN.get(reading.field, ()) if field in fields] for reading in chances}
    places = [
        reading
        for reading in chances
        if root_of(reading.field) == "addresses" or reading.field.startswith("attributes.")
    ]
    places.sort(key=lambda reading: chances[reading].overall)
    for at, reading in enumerate(places):
        if people is None:
            break
        left, right = _neighbours(table.evidence(reading).record_hashes)
        apart = people[left] != people[right]
        if apart.sum() < max(10, 0.05 * len(apart)):
            continue
        for other in places[at + 1 :]:
            ours, theirs = (table.evidence(other).record_hashes[end[apart]] for end in (left, right))
            both = (ours != 0) & (theirs != 0)
            rate, chance = (ours == theirs)[both].sum() / (both.sum() + 5), chances[other].overall
            circular = other.field in _WITHIN.get(reading.field, ())
            if rate > chance + 0.35 * (1 - chance) and not circular and reading.field not in found[other]:
                found[other].append(reading.field)
    return {reading: tuple(fields) for reading, fields in found.items()}
