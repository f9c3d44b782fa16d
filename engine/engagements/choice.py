"""Filters, orders and pages a list of engagements."""

from collections.abc import Sequence
from operator import attrgetter

from ...graph.values import micros
from ...model.clock import Clock
from ...model.conditions import Order
from ...model.engagements import OCCURRED_AT, Engagement, Selection
from ...model.errors import InvalidInput
from ...model.filters import compile_condition
from ...model.ordering import Ordering
from ...model.paging import Page, Paging
from ...model.reckoning.plan import Plan


def _name(engagement: Engagement) -> str:
    return f"{engagement.type} {engagement.id}"


def _place(engagement: Engagement) -> str:
    return f"{micros(engagement.occurred_at)} {engagement.declared.name} {engagement.id}"


def _time_and_name(place: str) -> tuple[int, str, str]:
    try:
        at, type, id = place.split(" ", 2)
        if len(at) < 19:
            return int(at), type, id
    except ValueError:
        pass
    raise InvalidInput(
        "`after` is not a cursor of this list in this order.", "Pass the endCursor of the page before.", "after"
    )


class Choice:
    """A hidden field may be named, and has no value."""

    def __init__(
        self, plan: Plan, types: Sequence[str], selection: Selection, paging: Paging, newest_first: bool
    ) -> None:
        self._selection, self._paging = selection, paging
        orders = selection.order_by
        by_time = all(each.field == OCCURRED_AT for each in orders)
        self.newest_first = orders[0].descending if orders and by_time else newest_first
        self.after = _time_and_name(paging.after) if by_time and paging.after is not None else None
        # Whether the database alone can cut the page.
        self.is_plain = by_time and selection.where is None
        fields = {} if self.is_plain else plan.whole.field_types(types)
        self._test = selection.where and compile_condition(selection.where, fields)
        last = Order(field=OCCURRED_AT, descending=newest_first)
        self._ordering = None if by_time else Ordering([*orders, last], fields)

    def as_cut(self, fetched: Sequence[Engagement], total: int) -> Page[Engagement]:
        return self._paging.page(fetched, _place, total)

    def page(self, engagements: Sequence[Engagement], clock: Clock) -> Page[Engagement]:
        """From the whole list."""
        since, until, test = self._selection.since, self._selection.until, self._test
        wanted = [
            each
            for each in engagements
            if (not since or since <= each.occurred_at)
            and (not until or each.occurred_at < until)
            and (not test or test(each.get, clock))
        ]
        if self._ordering:
            return self._ordering.page(wanted, attrgetter("get"), _name, self._paging)
        sign = -1 if self.newest_first else 1
        keyed = sorted(((sign * micros(each.occurred_at), each.type, each.id), each) for each in wanted)
        after = self.after and (sign * self.after[0], *self.after[1:])
        return self.as_cut([each for key, each in keyed if not after or key > after], len(wanted))
