"""Pages in the order of creation."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from ...model.base import Id
from ...model.errors import InvalidInput
from ..rest import Wire

T = TypeVar("T")
# A time in microseconds, and an id.
Place = tuple[int, str]

# An id with its time after it, so that a list goes on from there even if the caller has deleted that item.
_CURSOR = re.compile(r"(.+)~(-?[0-9]{1,19})")


class Page(Wire):
    first_id: str | None = None
    last_id: str | None = None
    """Send it as `after` for the next page."""
    has_more: bool


class Paged(Wire):
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    order: Literal["asc", "desc"] = "desc"
    after: Id | None = None
    """The last_id of the page before, or an item's id."""
    before: Id | None = None

    def page(
        self, items: Iterable[T], created: Callable[[T], tuple[datetime, str]], show: Callable[[T], Wire]
    ) -> dict[str, Any]:
        by_place = {(round(at.timestamp() * 1e6), id): each for each in items for at, id in [created(each)]}
        first, last = _place(self.after, by_place, "after"), _place(self.before, by_place, "before")
        low, high = (first, last) if self.order == "asc" else (last, first)
        between = (place for place in by_place if (low is None or low < place) and (high is None or place < high))
        places = sorted(between, reverse=self.order == "desc")
        # Going back, the page is the one just before the cursor.
        taken = places[-self.limit :] if last and not first else places[: self.limit]
        ends = {"first_id": _cursor(taken[0]), "last_id": _cursor(taken[-1])} if taken else {}
        return {"data": [show(by_place[place]) for place in taken], "has_more": len(places) > len(taken), **ends}


def _cursor(place: Place) -> str:
    return f"{place[1]}~{place[0]}"


def _place(cursor: str | None, known: Iterable[Place], field: str) -> Place | None:
    if cursor is None:
        return None
    if parts := _CURSOR.fullmatch(cursor):
        return int(parts[2]), parts[1]
    if place := next((place for place in known if place[1] == cursor), None):
        return place
    raise InvalidInput(f"`{field}` names nothing in this list.", "Send a page's first_id or last_id.", field)
