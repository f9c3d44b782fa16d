"""Blocking keys: which recipes a ruleset needs, and the keys that they give each record."""

from typing import NamedTuple

import numpy as np

from ..model.fields import CONTACT_POINTS, Form, root_of, split_key_part
from ..model.records import Kind
from ..model.rules import Blank, Criterion, MatchRule, Method, Ruleset
from .arrays import NONE, Ints, mix, one_of_each, pairs_across
from .column import Column, Normaliser
from .forms import Reading, is_phone
from .normalisers import addresses, contacts, dates, names, text
from .table import Table

_SHORTENINGS: dict[str, Normaliser] = {
    "sound": names.sounds,
    "initial": text.initials,
    "prefix": text.prefixes,
    "year": dates.years,
    "day": dates.days,
    "stem": addresses.stems,
    "street": addresses.street_codes,
}
_PERSONAL_VALUES = ("emails", "phones", "devices", "identifiers")
# A record with a hundred values in each of two fields would otherwise have ten thousand keys.
MAX_KEYS_PER_RECIPE = 200


class Part(NamedTuple):
    shortening: str | None
    reading: Reading

    def __str__(self) -> str:
        field = f"{self.reading.field}~{self.reading.form}" if self.reading.form else self.reading.field
        return f"{self.shortening}({field})" if self.shortening else field


Recipe = tuple[Part, ...]


def recipe_of(parts: tuple[str, ...], forms: dict[str, Form | None]) -> Recipe:
    split = {split_key_part(part) for part in parts}
    return tuple(sorted((Part(shortening, Reading(field, forms.get(field))) for shortening, field in split), key=str))


def recipes_of(rule: MatchRule) -> list[Recipe]:
    forms = {criterion.field: criterion.compare_as for criterion in rule.criteria}
    return [recipe_of(parts, forms) for parts in rule.block_on or _implied_keys(rule)]


def learnt_recipes(ruleset: Ruleset) -> list[Recipe]:
    if not ruleset.learnt:
        return []
    forms = {weights.field: weights.compare_as for weights in ruleset.learnt.fields}
    return [recipe_of(parts, forms) for parts in ruleset.learnt.block_on]


def _implied_keys(rule: MatchRule) -> list[tuple[str, ...]]:
    needed = [criterion for criterion in rule.criteria if criterion.match_on_blank is Blank.NEVER]
    firm = [criterion.field for criterion in needed if criterion.method in (Method.EXACT, Method.NORMALIZED)]
    # Each contact point is a key by itself, so that its overuse is seen.
    if personal := [(field,) for field in firm if root_of(field) in _PERSONAL_VALUES]:
        return personal
    loose = [_shortened(criterion) for criterion in needed if criterion.field not in firm]
    if len(firm) >= 2 or {"addresses", "addresses.line1"} & set(firm):
        return [tuple(firm)]
    # No short form survives every nickname, so a first name is the last resort.
    others = [part for part in loose if part != "initial(first_name)"]
    return [(*firm, *(others if firm or len(others) >= 2 else loose))]


def _shortened(criterion: Criterion) -> str:
    field, form = criterion.field, criterion.compare_as
    if field in ("first_name", "middle_name") or form is Form.GIVEN_NAME:
        return f"initial({field})"
    if field in ("last_name", "full_name") or form is Form.FAMILY_NAME:
        return f"sound({field})"
    if field == "birth_date" or form is Form.DATE:
        return f"year({field})"
    if field in ("addresses", "addresses.line1") or form is Form.STREET:
        return f"stem({field})"
    return field if root_of(field) in _PERSONAL_VALUES else f"prefix({field})"


class Keys:
    """One recipe's keys: a hash and a row for each, and their text on demand."""

    def __init__(self, table: Table, recipe: Recipe) -> None:
        self._name = "+".join(map(str, recipe))
        self._kinds = table.raw("kind")
        # The columns of each part, with the entry that each key takes from them.
        self._parts: list[tuple[list[Column], str]] = []
        self.entries: dict[str, Ints] = {}
        self.rows: Ints = NONE
        self.hashes: Ints = NONE
        if any(table.column(reading).empty for part in recipe for reading in _readings(part)):
            return
        self.rows = table.admitted
        self.hashes = self._kinds.entry_hashes[self.rows] ^ hash(self._name)
        for part in recipe:
            self._add(_columns(table, part), root_of(part.reading.field), part.reading.field == "full_name")

    def _add(self, columns: list[Column], root: str, unordered: bool) -> None:
        # Parts of an address come from the same address; other fields multiply.
        if root not in self.entries:
            entries, starts = self.rows, columns[0].starts
            if starts is not None and len(self.rows):
                sizes = starts[self.rows + 1] - starts[self.rows]
                share = (MAX_KEYS_PER_RECIPE // np.bincount(self.rows)[self.rows]).clip(1)
                each = np.arange(len(sizes))
                keys, entries = pairs_across(each, np.ones_like(each), starts[self.rows], np.minimum(sizes, share))
                self._keep(keys)
            self.entries[root] = entries
        hashes = [column.hashes[column.codes[self.entries[root]]] for column in columns]
        if unordered:
            hashes = [np.minimum(*hashes), np.maximum(*hashes)]
        present = np.ones(len(self.rows), np.bool_)
        for each in hashes:
            self.hashes = mix(self.hashes, each)
            present &= each != 0
        self._parts.append((columns if unordered else columns[::-1], root))
        if np.count_nonzero(present) < len(present):
            self._keep(present.nonzero()[0])

    def _keep(self, keys: Ints) -> None:
        self.rows, self.hashes = self.rows[keys], self.hashes[keys]
        self.entries = {root: entries[keys] for root, entries in self.entries.items()}

    def held_once(self) -> Ints | None:
        """A record that holds a value twice is one holder. These are the keys to keep, if not all."""
        return one_of_each(mix(self.hashes, self.rows)) if (self.rows[1:] == self.rows[:-1]).any() else None

    def text(self, keys: Ints) -> list[str]:
        if not len(keys):
            return []
        parts: list[list[str]] = []
        for columns, root in self._parts:
            values = [column.values[column.codes[self.entries[root][keys]]].tolist() for column in columns]
            if len(values) == 1:
                parts += values
            else:
                parts.append(
                    ["|".join(sorted(two) if root == "full_name" else two) for two in zip(*values, strict=True)]
                )
        name = self._name
        kinds = self._kinds.values[self._kinds.codes[self.rows[keys]]].tolist()
        heads = {kind: f"{name}=" if kind == Kind.CUSTOMER else f"{kind.lower()}:{name}=" for kind in set(kinds)}
        return [heads[kind] + "|".join(values) for kind, *values in zip(kinds, *parts, strict=True)]


def _readings(part: Part) -> tuple[Reading, ...]:
    return (Reading("first_name"), Reading("last_name")) if part.reading.field == "full_name" else (part.reading,)


def _columns(table: Table, part: Part) -> list[Column]:
    shortening, reading = part
    columns = [table.column(each) for each in _readings(part)]
    if is_phone(reading):
        columns = [columns[0].map(contacts.phone_endings)]
    if shortening:
        columns = [column.map(_SHORTENINGS[shortening]) for column in columns]
    return [*columns, table.identifier_types] if root_of(reading.field) == "identifiers" else columns


def value_behind(recipe: Recipe) -> str | None:
    """The field whose value a key stands for, if it does: the overuse of such a key is the overuse of that value."""
    roots = {root_of(part.reading.field) for part in recipe}
    if len(roots) > 1 or any(part.shortening for part in recipe):
        return None
    root = roots.pop()
    if root == "addresses":
        return root if any(part.reading.field in ("addresses", "addresses.line1") for part in recipe) else None
    return root if root in CONTACT_POINTS or root.startswith("attributes.") else None
