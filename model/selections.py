"""A filter and an order for one of the walk's lists."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from .base import Model
from .clock import Clock
from .conditions import Condition, Order, Orders
from .errors import LimitExceeded
from .filters import Getter, compile_condition
from .objects import Object
from .ordering import Ordering
from .paging import Page, Paging
from .scalars import FieldType

T = TypeVar("T")

MAX_SIFTED = 100_000
WHOLE = Paging(MAX_SIFTED)
# Stands for a node's place in the list's own order.
_PLACE = "#"


class Selection(Model):
    """It is applied to what the caller has been shown, so it cannot tell anything about what was hidden."""

    where: Condition | None = None
    order_by: Orders = ()

    async def read(
        self, kind: Object, fetch: Callable[[Paging], Awaitable[list[Page[T]]]], paging: Paging
    ) -> list[Page[T]]:
        if not (self.where or self.order_by):
            return await fetch(paging)
        return self.sift(kind, await fetch(WHOLE), paging)

    def cut(
        self, kind: Object, lists: Iterable[Iterable[T]], place: Callable[[T], str], paging: Paging
    ) -> list[Page[T]]:
        """From lists that are already at hand."""
        if not (self.where or self.order_by):
            return [paging.cut(each, place) for each in lists]
        return self.sift(kind, [WHOLE.cut(each, place) for each in lists], paging)

    def sift(self, kind: Object, lists: Sequence[Page[T]], paging: Paging) -> list[Page[T]]:
        """From whole lists. Ties keep the list's own order, which a descending first field turns round."""
        test, clock = compile_condition(self.where, kind.types), Clock()
        Ordering(self.order_by, kind.types)
        own = Order(field=_PLACE, descending=bool(self.order_by and self.order_by[0].descending))
        ordering = Ordering((*self.order_by, own), {**kind.types, _PLACE: FieldType.TEXT})

        def getter(placed: tuple[str, T]) -> Getter:
            return lambda path: placed[0] if path == _PLACE else kind.value(placed[1], path)

        def page(whole: Page[T]) -> Page[T]:
            if whole.has_next_page:
                raise LimitExceeded(
                    f"Lists of over {MAX_SIFTED:,} items cannot be filtered or ordered.", "Page through it.", "where"
                )
            places = (f"{place:018d}" if isinstance(place, int) else place for place in whole.places)
            kept = [each for each in zip(places, whole.nodes, strict=True) if test(getter(each), clock)]
            return ordering.page(kept, getter, lambda each: each[0], paging).map(lambda each: each[1])

        return [page(whole) for whole in lists]


EVERY = Selection()
