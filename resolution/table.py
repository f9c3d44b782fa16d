"""The records of one run, as normalised columns that are built when first asked for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, reduce

import numpy as np

from ..model.fields import CONTACT_POINTS, root_of
from ..model.rules import Filter, Ruleset
from .arrays import Ints, Mask
from .column import Column, Normaliser
from .forms import Reading, treatment
from .inputs import Input
from .normalisers import addresses, names

LARGE = 50_000
_PARTS_OF_A_NAME = ("first_name", "middle_name", "last_name", "suffix")
_TITLE_COLUMNS = ("title", "salutation", "prefix", "honorific", "anrede", "civilité", "civilite")


def _identifier_types(values: list[str]) -> list[str]:
    return [" ".join(value.casefold().replace("_", " ").replace("|", " ").split()) for value in values]


class Table:
    def __init__(self, records: Input, ruleset: Ruleset) -> None:
        self.records = records
        self.ruleset = ruleset
        self.size = len(records)
        self._raw: dict[str, Column] = {}
        self._columns: dict[Reading, Column] = {}
        self._evidence: dict[Reading, Column] = {}
        self._hidden: dict[str, Mask] = {}
        self._admitted: dict[Filter, Mask] = {}

    def raw(self, field: str) -> Column:
        """As the source sent it."""
        field = (
            "identifiers" if field.startswith("identifiers.") else "addresses.line1" if field == "addresses" else field
        )
        if field not in self._raw:
            root, _, part = field.partition(".")
            part = "value" if root == "identifiers" else part
            self._raw[field] = self.records.column(root, part or None)
        return self._raw[field]

    def preload(self, fields: Iterable[str]) -> None:
        """Encodes a large input's columns side by side."""
        if self.size >= LARGE:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(self.raw, fields))

    def column(self, reading: Reading) -> Column:
        """Normalised, without junk: a pure function of each record."""
        if reading not in self._columns:
            self._columns[reading] = self._build(reading)
        return self._columns[reading]

    def evidence(self, reading: Reading) -> Column:
        """Also without the values that are overused or marked invalid."""
        if reading not in self._evidence:
            column, hidden = self.column(reading), self._hidden.get(root_of(reading.field))
            self._evidence[reading] = column if hidden is None or column.empty else column.without(hidden)
        return self._evidence[reading]

    def hide(self, root: str, entries: Ints) -> None:
        self._hidden.setdefault(root, np.zeros(len(self.raw(root).codes), np.bool_))[entries] = True
        self._evidence.clear()

    def normalise(self, reading: Reading, values: Sequence[str]) -> list[str]:
        return treatment(reading, self.ruleset.phone_region).normalise(list(values)) if values else []

    def admits(self, filters: Sequence[Filter]) -> Mask:
        admitted = np.ones(self.size, np.bool_)
        for each in filters:
            if each not in self._admitted:
                wanted = self._holds(each.field, each.one_of) if each.one_of else True
                self._admitted[each] = wanted & ~self._holds(each.field, each.none_of)
            admitted &= self._admitted[each]
        return admitted

    def junk(self) -> dict[str, int]:
        """The placeholders that matching ignores, as "field=value", commonest first."""
        found = Counter[str]()
        listed = (root_of(field) if field.startswith("identifiers") else field for field in self.ruleset.guards.junk)
        for field in dict.fromkeys(("first_name", "last_name", "full_name", "birth_date", *CONTACT_POINTS, *listed)):
            raw = self.raw(field)
            ignored = raw.values[raw.codes[(self.column(Reading(field)).entry_hashes == 0) & (raw.codes != 0)]]
            found.update(
                {f"{field}={value}": count for value, count in Counter(map(str.strip, ignored)).items() if value}
            )
        return dict(sorted(found.items(), key=lambda item: (-item[1], item[0])))

    def ranks(self, rows: Ints) -> Ints:
        """Numbers that put these rows in the order of their ids."""
        rows, back = np.unique(rows, return_inverse=True)
        ids = self.records.ids(rows)
        ranks = np.empty(len(ids), np.int64)
        ranks[sorted(range(len(ids)), key=ids.__getitem__)] = np.arange(len(ids))
        return ranks[back]

    @cached_property
    def admitted(self) -> Ints:
        """The rows that the ruleset's filters let into matching."""
        return self.admits(self.ruleset.filters).nonzero()[0]

    @cached_property
    def ids(self) -> list[str]:
        return self.records.ids()

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.ids, range(self.size), strict=True))

    @cached_property
    def identifier_types(self) -> Column:
        return self.records.column("identifiers", "type").map(_identifier_types)

    @cached_property
    def issuers(self) -> Column:
        return self.records.column("identifiers", "issuer").map(addresses.issuers)

    @cached_property
    def both_names(self) -> Column:
        """Every first name, then every last name, in one dictionary."""
        first, last = self.column(Reading("first_name")), self.column(Reading("last_name"))
        return Column([*first.values, *last.values], np.concatenate((first.codes, last.codes + len(first.values))))

    @cached_property
    def native_spellings(self) -> Column:
        return self._name_part("first_name", names.native_spellings)

    @cached_property
    def titles(self) -> Column:
        """The gender that each record's title implies."""
        own = [f"attributes.{name}" for name in sorted(self.records.attributes()) if name.casefold() in _TITLE_COLUMNS]
        columns = (self.raw(field).map(names.titled_genders) for field in ("first_name", "full_name", *own))
        return reduce(Column.otherwise, columns)

    def _name_part(self, field: str, normalise: Normaliser) -> Column:
        """From its own field, or else from the full name."""
        column, full = self.raw(field).map(normalise), self.raw("full_name")
        if full.empty:
            return column
        at = _PARTS_OF_A_NAME.index(field)
        parts = Column.of([name[at] for name in full.derive(names.split_names)])
        return column.otherwise(Column(parts.values.tolist(), parts.codes[full.codes]).map(normalise))

    def _holds(self, field: str, values: Sequence[str]) -> Mask:
        column, wanted = self.raw(field), {value.strip().casefold() for value in values}
        listed = np.array([value.strip().casefold() in wanted for value in column.values])
        return np.bincount(column.rows[listed[column.codes]], minlength=self.size) > 0

    def _build(self, reading: Reading) -> Column:
        field = reading.field
        if field == "addresses":
            return self.column(reading._replace(field="addresses.line1"))
        if reading == Reading("gender"):
            return self._without_junk(self.raw(field).map(names.genders), reading, field).otherwise(self.titles)
        if field not in _PARTS_OF_A_NAME and self.raw(field).empty:
            return self.raw(field)
        if field.startswith("identifiers."):
            wanted = hash(_identifier_types([field.removeprefix("identifiers.")])[0])
            column = self.column(reading._replace(field="identifiers")).without(
                self.identifier_types.entry_hashes != wanted
            )
            return self._without_junk(column, reading, field)
        normalise = treatment(reading, self.ruleset.phone_region).normalise
        column = self._name_part(field, normalise) if field in _PARTS_OF_A_NAME else self.raw(field).map(normalise)
        if field == "suffix" and not reading.exact:
            for name in ("last_name", "first_name"):
                column = column.otherwise(self.raw(name).map(names.suffixes_within))
        if reading.exact and not field.startswith("source"):
            column = column.without(self.column(Reading(field, reading.form)).entry_hashes == 0)
        return self._without_junk(column, reading, "addresses" if field == "addresses.line1" else field)

    def _without_junk(self, column: Column, reading: Reading, alias: str) -> Column:
        listed = self.ruleset.guards.junk
        if junk := (*listed.get(reading.field, ()), *listed.get(alias, ())):
            return column.without(
                np.isin(column.entry_hashes, [hash(value) for value in self.normalise(reading, junk)])
            )
        return column
