"""Gives each column its role: the one asked for, else the one remembered, else what its name or values suggest."""

from collections.abc import Iterator

from ...model.errors import InvalidInput
from ...model.mapping import Basis, Column, ColumnMapping, ReadOptions
from ...model.mapping import ColumnRole as Role
from .headers import key, recognise, words
from .inference import infer_roles
from .table import Table

# What an earlier run added to the file is no evidence.
_OWN_COLUMNS = ("unified_id", "unified_household_id", "rejected_line", "rejected_because")
_TYPED = (Role.IDENTIFIER, Role.LOCAL_IDENTIFIER, Role.ISSUER)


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
    return infer_roles(table, fixed, may_choose_id=remembered is None)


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
