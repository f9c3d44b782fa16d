"""Gives each column its role: the one asked for, else the one remembered, else what its name or values suggest."""

from collections.abc import Iterator

import polars as pl

from ...model.errors import InvalidInput
from ...model.mapping import Basis, Column, ColumnMapping, ReadOptions
from ...model.mapping import ColumnRole as Role
from . import values
from .headers import key, recognise, words
from .table import Table

# What an earlier run added to the file is no evidence.
_OWN_COLUMNS = ("unified_id", "unified_household_id", "rejected_line", "rejected_because")
_TYPED = (Role.IDENTIFIER, Role.LOCAL_IDENTIFIER, Role.ISSUER)
_DATE_PARTS = {Role.BIRTH_YEAR, Role.BIRTH_MONTH, Role.BIRTH_DAY}
# These mean the whole name alone, but the missing half beside a given name or a surname.
_BARE_NAMES = ("name", "nom", "nombre", "nombres", "nome", "naam", "namn", "navn")


def assign_roles(table: Table, options: ReadOptions, remembered: ColumnMapping | None) -> list[Column]:
    own = {name: Column(name=name, role=Role.IGNORE) for name in table.cells.columns if name in _OWN_COLUMNS}
    asked = own | {column.name: column for column in _asked(table, options)}
    before = {key(column.name): column for column in remembered.columns} if remembered else {}
    if any(column.role is Role.ID for column in asked.values()):
        before = {name: column for name, column in before.items() if column.role is not Role.ID}
    kept = {
        name: before[key(name)].model_copy(update={"name": name, "present": True})
        for name in table.cells.columns
        if key(name) in before
    }
    fixed = kept | asked
    if sum(column.role is Role.ID for column in fixed.values()) > 1:
        raise InvalidInput("Several columns are given as the id.", "Choose one.", "roles")
    inference = _Inference(table, fixed)
    inference.settle_id(may_choose=remembered is None)
    inference.settle_names()
    inference.settle_birth()
    inference.look_at_values()
    return list(inference.columns.values())


def _asked(table: Table, options: ReadOptions) -> Iterator[Column]:
    for wanted, text in (options.roles | dict.fromkeys(options.ignore, Role.IGNORE.value)).items():
        name = table.find(wanted)
        spelling, _, group = text.partition(":")
        role = next((role for role in Role if key(role) == key(spelling)), None)
        if role is None:
            raise InvalidInput(f"There is no column role {spelling!r}.", f"Use one of {', '.join(Role)}.", "roles")
        if role in _TYPED and not group.strip():
            guess = recognise(name)
            group = (guess and guess.role in _TYPED and guess.group) or "_".join(words(name)) or "other"
        yield Column(name=name, role=role, group=group.strip() or None, basis=Basis.OPTION)


class _Inference:
    def __init__(self, table: Table, fixed: dict[str, Column]) -> None:
        self.table = table
        self.fixed = fixed
        self.columns = {
            name: fixed.get(name) or recognise(name) or Column(name=name, role=Role.ATTRIBUTE, basis=Basis.DEFAULT)
            for name in table.cells.columns
        }
        self.samples: dict[str, pl.Series] = {}

    def has(self, *roles: Role) -> bool:
        return any(column.role in roles for column in self.columns.values())

    def open(self, role: Role) -> list[str]:
        """The columns of this role that may still change, in an order that is not the file's."""
        return sorted(
            (name for name, column in self.columns.items() if column.role is role and name not in self.fixed), key=key
        )

    def give(self, name: str, role: Role, basis: Basis = Basis.VALUES) -> None:
        self.columns[name] = Column(name=name, role=role, basis=Basis.DEFAULT if role is Role.ATTRIBUTE else basis)

    def sample(self, name: str) -> pl.Series:
        if name not in self.samples:
            self.samples[name] = values.sample(self.table.text(name))
        return self.samples[name]

    def settle_id(self, may_choose: bool) -> None:
        """Takes one id column. A customer number serves only if it tells the rows apart, or their dates do."""
        plain, numbers = self.open(Role.ID), self.open(Role.LOCAL_IDENTIFIER)
        distinct = (
            {name: self.table.text(name).drop_nulls().n_unique() for name in plain + numbers}
            if len(plain) > 1 or numbers
            else {}
        )
        height = self.table.cells.height
        serving = [
            name for name in numbers if height - distinct[name] <= max(2, height // 10) or self.has(Role.UPDATED_AT)
        ]
        candidates = plain or [name for name in serving if distinct[name] or not height]
        chosen = max(candidates, key=lambda name: (distinct.get(name), key(name) == "id"), default=None)
        for name in plain:
            self.give(name, Role.ATTRIBUTE)
        for name in numbers:
            # A number that each row has for itself says nothing of who is who, and would veto every match.
            if distinct[name] >= values.ENOUGH and distinct[name] == self.table.text(name).count():
                self.give(name, Role.ATTRIBUTE)
        if chosen and may_choose and not self.has(Role.ID):
            self.give(chosen, Role.ID, Basis.HEADER)

    def settle_names(self) -> None:
        for name in self.open(Role.FULL_NAME):
            first, last = self.has(Role.FIRST_NAME), self.has(Role.LAST_NAME)
            if (
                words(name)[-1] in _BARE_NAMES
                and "full" not in words(name)
                and first != last
                and values.share(self.sample(name), r"\S\s+\S") < 0.7
            ):
                self.give(name, Role.LAST_NAME if first else Role.FIRST_NAME, Basis.HEADER)
        if self.has(Role.FULL_NAME) or (self.has(Role.FIRST_NAME) and self.has(Role.LAST_NAME)):
            return
        for name in self.unexplained():
            role = values.name_role_of(self.sample(name))
            if role and not self.has(role) and (role is not Role.LAST_NAME or "name" in key(name)):
                self.give(name, role)

    def settle_birth(self) -> None:
        if self.has(Role.BIRTH_MONTH) and not self.has(Role.BIRTH_DAY):
            for name in self.open(Role.BIRTH_DATE):
                if values.share(self.sample(name), r"^[0-9]{1,2}(\.0)?$") > 0.5:
                    self.give(name, Role.BIRTH_DAY, Basis.HEADER)
        if self.has(Role.BIRTH_DATE):
            return
        # One column of small numbers could be anything. A year, a month and a day together are a date.
        parts = {name: values.date_part_of(self.sample(name)) for name in self.unexplained(short=True)}
        missing = {role for role in _DATE_PARTS if not self.has(role)}
        found = {name: role for name, role in parts.items() if role in missing}
        if sorted(map(str, found.values())) == sorted(missing):
            for name, role in found.items():
                self.give(name, role or Role.ATTRIBUTE)

    def look_at_values(self) -> None:
        for name in self.unexplained():
            role = values.role_of(self.sample(name))
            if role and not self.has(role) and not (role is Role.BIRTH_DATE and self.has(Role.BIRTH_YEAR)):
                self.give(name, role)

    def unexplained(self, short: bool = False) -> list[str]:
        return [name for name in self.open(Role.ATTRIBUTE) if (short and len(name) <= 3) or not values.is_foreign(name)]
