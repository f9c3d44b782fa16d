"""Which of a file's columns holds what."""

from collections.abc import Iterator
from dataclasses import dataclass

from ....model.engagements import OCCURRED_AT, EngagementType
from ....model.errors import InvalidInput
from ....model.mapping import ReadOptions
from ....model.records import Kind
from ....model.scalars import FieldType
from ..headers import key
from ..table import Table

ID, OWNER, PARENT, UPDATED_AT, CURRENCY, IGNORE = "id", "ownerId", "parentId", "updatedAt", ".currency", "ignore"

_OWNERS = ("owner", "individual", "customer", "client", "contact", "person", "user", "member", "visitor")
_TIMES = ("occurredat", "timestamp", "datetime", "date", "time", "createdat", "created", "createddate", "at")
_UPDATES = ("updatedat", "updated", "modifiedat", "lastmodified", "lastmodifieddate", "lastupdated")


def _ids(*nouns: str) -> list[str]:
    return [key(noun) + ending for noun in nouns for ending in ("id", "number", "no")]


def _headers(declared: EngagementType, kind: Kind | None) -> Iterator[tuple[str, list[str]]]:
    """Each thing that a column may hold, with its usual headers, the surest first."""
    own = key(declared.name)
    # A part's number usually counts from 1 within its parent, and so does not tell it from other parents' parts.
    yield ID, ["id", "sourceid", *_ids(own)[: 1 if declared.parent else None]]
    if declared.parent:
        yield PARENT, ["parentid", *_ids(declared.parent), "parent", key(declared.parent)]
    else:
        # In a file of customers' orders, the employee is the one who sold.
        owners = (*_OWNERS, "employee") if kind is Kind.EMPLOYEE else _OWNERS
        yield OWNER, [*_ids(*owners), *owners]
    yield OCCURRED_AT, [_TIMES[0], f"{own}date", f"{own}time", *_TIMES[1:]]
    yield UPDATED_AT, [*_UPDATES]
    for field in declared.fields:
        yield field.name, [key(field.name), f"{key(field.name)}amount"][: 2 if field.type is FieldType.MONEY else 1]
        if field.type is FieldType.MONEY:
            yield field.name + CURRENCY, [f"{key(field.name)}currency", "currency", "currencycode", "currencyisocode"]


@dataclass(frozen=True)
class Columns:
    # The column for each of: id, ownerId, parentId, occurredAt, updatedAt, a field, and a field's currency.
    of: dict[str, str]
    ignored: list[str]
    # Neither recognised nor ignored.
    unread: list[str]


def find_columns(table: Table, declared: EngagementType, options: ReadOptions) -> Columns:
    headers = dict(_headers(declared, options.kind))
    ignored, of = [table.find(name) for name in options.ignore], dict[str, str]()
    for name, wanted in options.roles.items():
        if wanted == IGNORE:
            ignored.append(table.find(name))
            continue
        exact = [wanted] if wanted in headers else [each for each in headers if key(each) == key(wanted)]
        if not (targets := exact or [each for each in headers if each.endswith(f".{wanted}")]):
            raise InvalidInput(f"A {declared.name} has no {wanted!r}.", f"Use one of {', '.join(headers)}.", "roles")
        if taken := of.keys() & targets:
            raise InvalidInput(f"Two columns are mapped to {min(taken)!r}.", "Map only one.", "roles")
        of.update((target, table.find(name)) for target in targets)
    free = {key(name): name for name in reversed(table.cells.columns) if name not in (*ignored, *of.values())}
    for target, spellings in headers.items():
        found = [free[each] for each in spellings if each in free]
        # To guess between two would file an order under the wrong person.
        if target == OWNER and target not in of and len(found) > 1 and key(found[0]) != "ownerid":
            cause = f"Both {found[0]!r} and {found[1]!r} in {table.name} could name the owner."
            raise InvalidInput(cause, f"Choose one with --map COLUMN={OWNER}.", "roles")
        if found:
            of.setdefault(target, found[0])
    # A field that is mapped by hand may still be the time.
    if OCCURRED_AT not in of and (timed := [name for name in of.values() if key(name) in headers[OCCURRED_AT]]):
        of[OCCURRED_AT] = timed[0]
    unread = [name for name in table.cells.columns if name not in (*ignored, *of.values())]
    needed = [PARENT] if declared.parent else [OWNER, *([OCCURRED_AT] if unread else [])]
    for target in (*needed, *(field.name for field in declared.fields if field.required)):
        if target not in of:
            raise InvalidInput(
                f"No column of {table.name} is recognised as {target}.",
                f"Name it with --map COLUMN={target}. Not read so far: {', '.join(map(repr, unread[:30])) or 'none'}.",
                "roles",
            )
    return Columns(of, ignored, unread)
