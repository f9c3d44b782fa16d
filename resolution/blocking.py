"""Candidate pairs: records that share a key which is not overused."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import cast

import numpy as np

from ..model.rules import Guards, Ruleset
from .arrays import NONE, Ints, Mask, among, distinct, mix, one_of_each, pack, pairs_within, runs, spans, unpack
from .forms import Reading
from .keys import Keys, Recipe, learnt_recipes, recipe_of, recipes_of, value_behind
from .normalisers.text import initials
from .pairs import FIRST, LAST, UNIT
from .table import Table

# A street address, or a key that only finds candidates, is rightly shared by this many times more people.
CROWD = 5
# So many different names and birth dates count as one more person, even under the same initials.
SPELLINGS_PER_PERSON = 10

Marks = tuple[Ints, Ints]
# Keys that are overused among more records than those at hand: their text, or their hashes in order.
Known = Collection[str] | Ints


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


def people_limit(guards: Guards, root: str | None) -> int:
    return guards.max_people_per_value * (CROWD if root in (None, "addresses") else 1)


def marks_of(table: Table) -> Marks:
    """A coarse and a fine sign of who each record is."""
    first, last = table.column(FIRST), table.column(LAST)
    fine = mix(first.entry_hashes + last.entry_hashes, table.column(Reading("birth_date")).entry_hashes)
    coarse = first.map(initials).entry_hashes + last.map(initials).entry_hashes
    # A nameless record is known by its e-mail address, or else its phone.
    for field in ("emails", "phones"):
        if not coarse.all():
            coarse = np.where(coarse == 0, table.column(Reading(field)).record_hashes, coarse)
    return coarse, fine


def crowded(guards: Guards, people: int | Ints, rows: Ints, sizes: Ints, marks: Callable[[], Marks]) -> Mask:
    """For each run of holders. It counts distinct marks, so a new holder can never make a key less crowded."""
    found = sizes > guards.max_records_per_value
    large = (sizes > people).nonzero()[0]
    if len(large):
        keys, holders = large.repeat(sizes[large]), rows[spans((sizes.cumsum() - sizes)[large], sizes[large])]
        for mark, limit in zip(marks(), (people, people * SPELLINGS_PER_PERSON), strict=True):
            held = mark[holders] != 0
            different = keys[held][one_of_each(mix(mark[holders[held]], keys[held]))]
            found |= np.bincount(different, minlength=len(sizes)) > limit
    return found


def distinct_pairs(packed: Ints) -> tuple[Ints, Ints]:
    left, right = unpack(distinct(packed))
    return left.astype(np.int32), right.astype(np.int32)


class Blocks:
    """Finds the overused keys, and hides their values from the table's evidence."""

    def __init__(self, table: Table, recipes: dict[Recipe, str | None], known: Known = ()) -> None:
        self._table = table
        self._known_hashes, self._known = NONE, cast(Collection[str], known)
        if isinstance(known, np.ndarray):
            self._known_hashes, self._known = cast(Ints, known), ()
        elif isinstance(known, list | tuple):
            self._known = set(known)
        self._marks = cache(partial(marks_of, table))
        self.overused: dict[str, int] = {}
        self.hides = False
        table.preload({part.reading.field for recipe in recipes for part in recipe})
        self._pairs = {recipe: self._block(Keys(table, recipe), root) for recipe, root in recipes.items()}

    def pairs(self) -> tuple[Ints, Ints]:
        """Hands the pairs over, once: on a large input they are too big to keep twice."""
        packed = np.concatenate([NONE, *self._pairs.values()])
        self._pairs.clear()
        return distinct_pairs(packed)

    def _block(self, keys: Keys, root: str | None) -> Ints:
        if not len(keys.rows):
            return NONE
        order = keys.hashes.argsort()
        everyone = runs(keys.hashes[order])
        once = keys.held_once()
        holders = order if once is None else once[keys.hashes[once].argsort()]
        starts, sizes = everyone if once is None else runs(keys.hashes[holders])
        rows, guards = keys.rows[holders], self._table.ruleset.guards
        overused = crowded(guards, people_limit(guards, root), rows, sizes, self._marks)
        if len(self._known_hashes):
            overused |= among(keys.hashes[holders[starts]], self._known_hashes)
        elif self._known:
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
        self.hides = True
