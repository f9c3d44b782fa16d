"""Sorts by fields, and cuts pages whose cursors stay valid while the list changes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar, cast

from .conditions import Order
from .errors import InvalidInput
from .filters import Getter, Types, type_in
from .paging import Page, Paging
from .scalars import FieldType, read_as, type_of

T = TypeVar("T")
# Every value sorts as a text and then a number, so that any two can be compared.
Rank = tuple[str, Decimal] | None

_ZERO = Decimal()


def _rank(kind: FieldType, value: object) -> Rank:
    if isinstance(value, list | tuple):
        return min(filter(None, (_rank(kind, each) for each in cast(list[object], value))), default=None)
    if kind is FieldType.ANY:
        is_number = read_as(FieldType.NUMBER, value) is not None
        kind = FieldType.NUMBER if is_number else type_of(value)
    if (typed := read_as(kind, value)) is None:
        return None
    match kind:
        case FieldType.NUMBER | FieldType.BOOLEAN:
            return "", Decimal(typed)
        case FieldType.MONEY:
            return typed.currency, typed.amount
        case FieldType.DATE | FieldType.TIME:
            return typed.isoformat(), _ZERO
        case _:
            return typed.casefold(), _ZERO


@dataclass(frozen=True, slots=True)
class _Reversed:
    rank: Any

    def __lt__(self, other: "_Reversed") -> bool:
        return other.rank < self.rank


class Ordering:
    """Raises InvalidInput for an unknown field. Amounts sort within their currency."""

    def __init__(self, orders: Sequence[Order], types: Types, place: str = "orderBy") -> None:
        self._orders = [(order, type_in(types, order.field, f"{place}.{index}")) for index, order in enumerate(orders)]

    def page(
        self, items: Iterable[T], getter: Callable[[T], Getter], id: Callable[[T], str], paging: Paging
    ) -> Page[T]:
        """From a whole list, in any order. Ties go by `id`, which must be unique."""
        ranked = [(self._ranks(getter(item)), id(item), item) for item in items]
        keyed = sorted(((self._key(*each[:2]), each) for each in ranked), key=lambda pair: pair[0])
        after = None if paging.after is None else self._key_at(paging.after)
        rest = [each for key, each in keyed if after is None or after < key]
        page = paging.page(rest, lambda each: json.dumps(each[:2], default=str), len(ranked))
        return page.map(lambda each: each[2])

    def _ranks(self, get: Getter) -> list[Rank]:
        return [_rank(kind, get(order.field)) for order, kind in self._orders]

    def _key(self, ranks: Sequence[Rank], id: str) -> tuple[Any, ...]:
        parts = zip(ranks, self._orders, strict=True)
        return *((1,) if not rank else (0, _Reversed(rank) if by.descending else rank) for rank, (by, _) in parts), id

    def _key_at(self, place: str) -> tuple[Any, ...]:
        try:
            ranks, id = json.loads(place)
            parsed = [None if rank is None else (str(rank[0]), Decimal(rank[1])) for rank in ranks]
            if all(rank[1].is_finite() for rank in parsed if rank):
                return self._key(parsed, str(id))
        except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
            pass
        raise InvalidInput(
            "`after` is not a cursor of this list in this order.", "Pass the endCursor of the page before.", "after"
        )
