"""The filters and paging of a list."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from ...model import conversations as model
from ...model.agentic import Selection
from ...model.base import Id, Moment, Value, now, parse
from ...model.errors import InvalidInput
from ...model.paging import MAX_PAGE_SIZE, Page, Paging, cursor_of
from .wire import AnyOwnerType, AsAgent, Camel

Row = TypeVar("Row", bound=Camel)

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def _period(time_range: str) -> tuple[datetime | None, datetime | None]:
    if lately := re.fullmatch(r"([0-9]{1,4})([mhdw])", time_range):
        return now() - timedelta(**{_UNITS[lately[2]]: int(lately[1])}), None
    ends = re.split(r"[/,]", time_range)
    if len(ends) != 2:
        raise InvalidInput(
            "It is not a time range.", "Write START/END in ISO 8601, or a span such as 7d.", "time_range"
        )
    times: Any = tuple[Moment | None, Moment | None]
    return parse(times, [None if end in ("", "..") else end for end in ends], "time_range")


class OfOwner(AsAgent):
    owner_id: Id
    owner_type: AnyOwnerType | None = None


class Listing(OfOwner):
    status: Annotated[model.Status, BeforeValidator(str.upper)] | None = None
    time_range: Value | None = None
    """When it started: START/END in ISO 8601, either of which may be left out, or the last 30m, 12h, 7d or 4w."""
    participant_id: Id | None = None
    fields: Value | None = None
    """The fields to give, separated by commas. The id always comes."""
    page_size: Annotated[int, Field(ge=1, le=MAX_PAGE_SIZE)] = 100
    page_token: Value | None = None

    @property
    def selection(self) -> Selection:
        since, until = _period(self.time_range) if self.time_range else (None, None)
        return Selection(self.status, since, until, self.participant_id)

    @property
    def paging(self) -> Paging:
        try:
            return Paging.of(self.page_size, self.page_token)
        except InvalidInput:
            raise InvalidInput("It is not a page token.", "Send the last nextPageToken.", "page_token") from None

    def narrowed(self, kind: type[Row], rows: Sequence[Row]) -> list[Row]:
        if not self.fields:
            return list(rows)
        known = {field.alias or name: name for name, field in kind.model_fields.items()}
        wanted = {name.strip() for name in self.fields.split(",")}
        if not wanted <= set(known):
            raise InvalidInput("A field is not known.", f"Choose from {', '.join(known)}.", "fields")
        left_out = [
            name for alias, name in known.items() if alias not in wanted and not kind.model_fields[name].is_required()
        ]
        return [row.model_copy(update=dict.fromkeys(left_out)) for row in rows]


def next_token(page: Page[Any]) -> str | None:
    return cursor_of(page.places[-1]) if page.has_next_page else None
