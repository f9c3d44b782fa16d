"""The roles that the names and values of a file's columns suggest, taken together."""

import re

import polars as pl

from ...model.mapping import Basis, Column
from ...model.mapping import ColumnRole as Role
from . import values
from .headers import ADDRESS_PARTS, key, recognise, words
from .table import Table

_DATE_PARTS = {Role.BIRTH_YEAR, Role.BIRTH_MONTH, Role.BIRTH_DAY}
# These mean the whole name alone, but the missing half beside a given name or a surname.
_BARE_NAMES = ("name", "nom", "nombre", "nombres", "nome", "naam", "namn", "navn")
# A column without a name is called `column 1`.
_COUNTER = r"#|(column|unnamed)\d*|index|idx|(row|line)(id|no|nr|num|number)?|record(no|number)|n|no|nr|lfdnr"


def infer_roles(table: Table, fixed: dict[str, Column], may_choose_id: bool) -> list[Column]:
    inference = _Inference(table, fixed)
    inference.doubt_headers()
    inference.drop_row_numbers()
    inference.settle_id(may_choose_id)
    inference.settle_bare_names()
    inference.find_names()
    inference.settle_birth()
    inference.look_at_values()
    inference.settle_addresses()
    return list(inference.columns.values())


class _Inference:
    def __init__(self, table: Table, fixed: dict[str, Column]) -> None:
        self.table = table
        self.fixed = fixed
        self.columns = {
            name: fixed.get(name) or recognise(name) or Column(name=name, role=Role.ATTRIBUTE, basis=Basis.DEFAULT)
            for name in table.cells.columns
        }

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
        return values.sample(self.table.text(name))

    def doubt_headers(self) -> None:
        for role in values.NEEDS:
            for name in self.open(role):
                if values.contradict(self.sample(name), role):
                    self.give(name, Role.ATTRIBUTE)

    def drop_row_numbers(self) -> None:
        """They change when a file is sorted, so as ids they would move one person's memory to another."""
        for name in self.open(Role.ID) + self.open(Role.ATTRIBUTE):
            if re.fullmatch(_COUNTER, key(name)):
                numbers = self.table.text(name).cast(pl.Int64, strict=False).sort()
                if len(numbers) and numbers[0] in (0, 1) and (numbers.diff().slice(1) == 1).all(ignore_nulls=False):
                    self.give(name, Role.IGNORE)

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

    def settle_bare_names(self) -> None:
        names = self.open(Role.FULL_NAME)
        first, last = self.has(Role.FIRST_NAME), self.has(Role.LAST_NAME)
        halves = [name for name in names if values.share(self.sample(name), r"\S\s+\S") < 0.7]
        for name in halves:
            if first != last and words(name)[-1] in _BARE_NAMES and "full" not in words(name):
                self.give(name, Role.LAST_NAME if first else Role.FIRST_NAME, Basis.HEADER)
            elif not (first or last) and len(halves) == 2 and all(self.sample(half).count() for half in halves):
                # `name1` and `name2`: their values will tell which is which.
                self.give(name, Role.ATTRIBUTE)

    def find_names(self) -> None:
        """Of two columns of names, the one with more well-known given names holds the given names."""
        if self.has(Role.FULL_NAME) or (self.has(Role.FIRST_NAME) and self.has(Role.LAST_NAME)):
            return
        shares = {name: values.given_name_share(self.sample(name)) for name in self.unexplained()}
        known = {name: share for name, share in shares.items() if share is not None}
        titled = [name for name in known if "name" in key(name)]
        for name in sorted(known, key=known.__getitem__, reverse=True):
            cells = self.sample(name)
            given = known[name] >= 0.3 and (name in titled or cells.n_unique() >= values.ENOUGH)
            if given and values.share(cells, r"\S \S") > 0.7:
                self.give(name, Role.FULL_NAME)
                break
            if (given or (name in titled and len(titled) == 2)) and not self.has(Role.FIRST_NAME):
                self.give(name, Role.FIRST_NAME)
            elif name in titled and self.has(Role.FIRST_NAME) and not self.has(Role.LAST_NAME):
                self.give(name, Role.LAST_NAME)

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

    def settle_addresses(self) -> None:
        """`Mailing Street` and `City` are one address, unless some part comes twice."""
        parts = [column for column in self.columns.values() if column.role in ADDRESS_PARTS]
        if len({column.role for column in parts}) == len(parts) and not any(c.name in self.fixed for c in parts):
            self.columns |= {column.name: column.model_copy(update={"group": None}) for column in parts}

    def unexplained(self, short: bool = False) -> list[str]:
        return [name for name in self.open(Role.ATTRIBUTE) if (short and len(name) <= 3) or not values.is_foreign(name)]
