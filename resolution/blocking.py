"""Candidate pairs: records that share a key which is not overused."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from ..model.rules import Ruleset
from .arrays import NONE, Ints, Mask, distinct, mix, one_of_each, pack, pairs_within, runs, spans, unpack
from .forms import Reading
from .keys import Keys, Recipe, learnt_recipes, recipe_of, recipes_of, value_behind
from .normalisers.text import initials
from .pairs import FIRST, LAST, UNIT
from .table import Table

# A street address, or a key that only finds candidates, is rightly shared by this many times more people.
CROWD = 5
# So many different names and birth dates count as one more person, even under the same initials.
SPELLINGS_PER_PERSON = 10


def plan(ruleset: Ruleset) -> dict[Recipe, str | None]:
    """Each recipe, with the field whose value stops being evidence when its key is overused."""
    rules = [*ruleset.rules, *([ruleset.household] if ruleset.household else [])]
    fixed = {recipe: value_behind(recipe) for rule in rules for recipe in recipes_of(rule)}
    # Whatever the rules, a caller can be looked up by phone number or e-mail address.
    fixed |= {recipe_of((field,), {}): field for field in ("emails", "phones")}
    learnt = {recipe: value_behind(recipe) for recipe in learnt_recipes(ruleset)}
    return {
        recipe: None if root and root.startswith("attributes.") else root for recipe, root in learnt.items()
    } | fixed


class Blocks:
    """Finds the overused keys, and hides their values from the table's evidence."""

    def __init__(self, table: Table, recipes: dict[Recipe, str | None], known: Collection[str] = ()) -> None:
        self._table = table
        self._known = set(known) if isinstance(known, list | tuple) else known
        self.overused: dict[str, int] = {}
        table.preload({part.reading.field for recipe in recipes for part in recipe})
        self._pairs = {recipe: self._block(Keys(table, recipe), root) for recipe, root in recipes.items()}

    def pairs(self) -> tuple[Ints, Ints]:
        """Hands the pairs over, once: on a large input they are too big to keep twice."""
        packed = np.concatenate([NONE, *self._pairs.values()])
        self._pairs.clear()
        left, right = unpack(distinct(packed))
        return left.astype(np.int32), right.astype(np.int32)

    def _block(self, keys: Keys, root: str | None) -> Ints:
        if not len(keys.rows):
            return NONE
        order = keys.hashes.argsort()
        everyone = runs(keys.hashes[order])
        holders = order
        if (keys.rows[1:] == keys.rows[:-1]).any():
            # A record that holds a value twice is one holder.
            holders = one_of_each(mix(keys.hashes, keys.rows))
            holders = holders[keys.hashes[holders].argsort()]
        starts, sizes = everyone if holders is order else runs(keys.hashes[holders])
        rows = keys.rows[holders]
        people = self._table.ruleset.guards.max_people_per_value * (CROWD if root in (None, "addresses") else 1)
        overused = self._crowded(rows, starts, sizes, people)
        if self._known:
            overused |= np.array([key in self._known for key in keys.text(holders[starts])])
        if overused.any():
            self.overused.update(zip(keys.text(holders[starts[overused]]), sizes[overused].tolist(), strict=True))
            if root:
                self._hide(root, keys.entries[root][order[spans(everyone[0][overused], everyone[1][overused])]])
        shared = (sizes > 1) & ~overused
        if not shared.any():
            return NONE
        left, right = pairs_within(starts[shared], sizes[shared])
        return pack(rows[left], rows[right])

    def _hide(self, root: str, entries: Ints) -> None:
        if root == "addresses":
            # A block of flats is crowded, but a flat in it is not.
            entries = entries[self._table.column(UNIT).entry_hashes[entries] == 0]
        self._table.hide(root, entries)

    def _crowded(self, rows: Ints, starts: Ints, sizes: Ints, people: int) -> Mask:
        """Counts distinct marks among the holders, so a new holder can never make a key less crowded."""
        crowded = sizes > self._table.ruleset.guards.max_records_per_value
        large = (sizes > people).nonzero()[0]
        if len(large):
            keys, holders = large.repeat(sizes[large]), rows[spans(starts[large], sizes[large])]
            for marks, limit in zip(self._marks, (people, people * SPELLINGS_PER_PERSON), strict=True):
                held = marks[holders] != 0
                different = keys[held][one_of_each(mix(marks[holders[held]], keys[held]))]
                crowded |= np.bincount(different, minlength=len(sizes)) > limit
        return crowded

    @cached_property
    def _marks(self) -> tuple[Ints, Ints]:
        """A coarse and a fine sign of who each record is."""
        first, last = self._table.column(FIRST), self._table.column(LAST)
        fine = mix(first.entry_hashes + last.entry_hashes, self._table.column(Reading("birth_date")).entry_hashes)
        coarse = first.map(initials).entry_hashes + last.map(initials).entry_hashes
        # A nameless record is known by its e-mail address, or else its phone.
        for field in ("emails", "phones"):
            if not coarse.all():
                coarse = np.where(coarse == 0, self._table.column(Reading(field)).record_hashes, coarse)
        return coarse, fine
