"""Blocking chosen from the data: generous for training, then as few keys as keep the matches."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from ...model.fields import Form
from ..arrays import NONE, Floats, Ints, Mask, distinct, mix, pack, pairs_within, runs
from ..blocking import CROWD
from ..forms import Reading
from ..keys import Keys, Part, Recipe
from ..pairs import FIRST, LAST
from ..table import Table

MAX_PARTS = 3
MAX_TRAINING_PAIRS = 250_000
MAX_TRAINING_RECIPES = 40
MAX_CANDIDATES = 200
MAX_CHOSEN = 10
# Keys learnt on a small file should still serve when it has grown to this.
GROWN = 20_000
_SHORTENINGS: dict[str | Form | None, tuple[str | None, ...]] = {
    "first_name": ("sound", "initial"),
    "middle_name": (),
    "last_name": ("sound", "initial"),
    "birth_date": (None, "year", "day"),
    "addresses.line1": ("stem",),
    "emails": (None, "prefix"),
    "addresses.city": (None, "prefix"),
    "addresses.country": (),
    "gender": (),
}


class Recipes:
    """Every key that could be made of a few fields, judged by one value from each record."""

    def __init__(self, table: Table, readings: list[Reading]) -> None:
        self._table = table
        self._hashes: dict[Part, Ints] = {}
        parts = [Part(each, reading) for reading in readings for each in _SHORTENINGS.get(reading.field, (None,))]
        if FIRST in readings and LAST in readings:
            parts += [Part("sound", Reading("full_name")), Part("initial", Reading("full_name"))]
        self._rates = {part: self._rate((part,)) for part in parts}
        self._parts = sorted((part for part in parts if 0 < self._rates[part] < 0.3), key=self._rates.__getitem__)[:24]

    def training_pairs(self) -> Ints:
        size = self._table.size
        found = NONE
        for recipe in self._broadest(max(size // 2, 10_000) / max(size * size / 2, 1))[:MAX_TRAINING_RECIPES]:
            rows, starts, sizes = self._blocks(recipe)
            kept = (sizes > 1) & (sizes <= 60)
            left, right = pairs_within(starts[kept], sizes[kept])
            found = distinct(np.concatenate((found, pack(rows[left], rows[right]))))
            if len(found) > MAX_TRAINING_PAIRS:
                break
        return found

    def choose(self, left: Ints, right: Ints, worth: Floats, have: Iterable[Recipe], total: int) -> list[Recipe]:
        """Adds, one by one, the key that finds most of the likely matches still unfound, while it is worth its cost."""
        size = max(total, GROWN)
        pairs, whole = size * size / 2, worth.sum()
        for recipe in have:
            worth = worth * ~self._finds(recipe, left, right, total)
        missed = worth.nonzero()[0]
        left, right, worth = left[missed], right[missed], worth[missed]
        budget = max(size, 200_000)
        options = {
            recipe: self._finds(recipe, left, right, total) for recipe in self._broadest(budget / pairs, spare=8)
        }
        # The share of all matches that a key must add: a little for its nodes, and more for its pairs.
        least = whole * (0.0001 + 0.003 * (size / 1e6) ** 0.5)
        options = {recipe: found for recipe, found in options.items() if worth[found].sum() > least}
        # Measured, since fields such as a name and an e-mail address are far from independent.
        matches = whole / max(self._table.size**2 / 2, 1)
        prices = {
            recipe: least + whole * 0.01 * max(self._rate(recipe) - matches, self._expected(recipe)) * pairs / budget
            for recipe in options
        }
        chosen: list[Recipe] = []
        while options and len(chosen) < MAX_CHOSEN:
            gains = {recipe: worth[found].sum() - prices[recipe] for recipe, found in options.items()}
            best = max(gains, key=gains.__getitem__)
            if gains[best] <= 0:
                break
            worth = worth * ~options.pop(best)
            chosen.append(best)
        return chosen

    def _broadest(self, rate: float, spare: int = 1) -> list[Recipe]:
        """Recipes that strangers share at most this often, with no part to spare; the most selective first."""
        found: list[Recipe] = []
        for count in range(1, MAX_PARTS + 1):
            for recipe in combinations(self._parts, count):
                fields = [name for part in recipe for name in _fields(part)]
                needless = count > 1 and any(
                    self._expected(less) <= rate / spare for less in combinations(recipe, count - 1)
                )
                if len(set(fields)) == len(fields) and not needless and self._expected(recipe) <= rate:
                    found.append(tuple(sorted(recipe, key=str)))
        return sorted(found, key=lambda recipe: (len(recipe), self._expected(recipe)))[:MAX_CANDIDATES]

    def _expected(self, recipe: Recipe) -> float:
        return float(np.prod([self._rates[part] for part in recipe]))

    def _rate(self, recipe: Recipe) -> float:
        _, _, sizes = self._blocks(recipe)
        return float((sizes * (sizes - 1)).sum() / max(self._table.size**2, 1))

    def _finds(self, recipe: Recipe, left: Ints, right: Ints, total: int) -> Mask:
        hashes = self._key(recipe)
        found = (hashes[left] == hashes[right]) & (hashes[left] != 0)
        if found.any():
            ordered, keys = np.sort(hashes), hashes[left[found]]
            others = ordered.searchsorted(keys, "right") - ordered.searchsorted(keys) - 3
            found[found] = others * total / self._table.size <= self._table.ruleset.guards.max_people_per_value * CROWD
        return found

    def _blocks(self, recipe: Recipe) -> tuple[Ints, Ints, Ints]:
        hashes = self._key(recipe)
        rows = hashes.nonzero()[0]
        rows = rows[hashes[rows].argsort()]
        return rows, *runs(hashes[rows])

    def _key(self, recipe: Recipe) -> Ints:
        hashes, present = np.zeros(self._table.size, np.int64), np.ones(self._table.size, np.bool_)
        for part in recipe:
            if part not in self._hashes:
                keys = Keys(self._table, (part,))
                self._hashes[part] = np.zeros(self._table.size, np.int64)
                self._hashes[part][keys.rows[::-1]] = keys.hashes[::-1]
            hashes, present = mix(hashes, self._hashes[part]), present & (self._hashes[part] != 0)
        return hashes * present


def _fields(part: Part) -> tuple[str, ...]:
    return ("first_name", "last_name") if part.reading.field == "full_name" else (part.reading.field,)
