"""The fields that lead from a person to their engagements, calculated insights and segments."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated

from strawberry import Parent

from ....model import calculations, engagements
from ....model.engagements import Selection
from ....model.paging import Page, Paging
from ....model.profiles import Individual, Profile
from ..conditions import OrderBy, Where
from ..connections import After, Connection, First
from ..fields import argument, build, output, resolver
from ..request import Info
from .calculations import Calculated
from .records import Engagement


@output
class HasEngagements:
    @resolver(Connection[Engagement], name="engagements")
    def engagement_page(
        self,
        person: Parent[Individual | Profile],
        info: Info,
        types: Annotated[list[str] | None, argument("By default, every type that is not a part of another.")] = None,
        where: Where = None,
        order_by: OrderBy = None,
        since: Annotated[datetime | None, argument("Only those that occurred at or after this.")] = None,
        until: Annotated[datetime | None, argument("Only those that occurred before this.")] = None,
        first: First = None,
        after: After = None,
    ) -> Awaitable[Page[engagements.Engagement]]:
        """Their orders, cases and the like, newest first."""
        selection = build(Selection, types=types, where=where, order_by=order_by, since=since, until=until)
        read = info.context.engine.engagements.records.of
        return info.context.load(read, person.individual_ids, selection, Paging.of(first, after))


@output
class ProfileEngagements(HasEngagements):
    @resolver(list[Calculated])
    async def calculated(
        self,
        profile: Parent[Profile],
        info: Info,
        names: Annotated[list[str] | None, argument("Only these, in this order; by default all, by name.")] = None,
    ) -> list[calculations.Calculated]:
        """Their calculated insights, worked out now. Someone who has opted out has none."""
        read = info.context.engine.engagements.calculations.values
        values = await info.context.load(read, profile, None if names is None else tuple(names))
        info.context.spend(sum(1 + len(each.groups) for each in values.values()))
        return list(values.values())

    @resolver(list[str])
    async def segments(self, profile: Parent[Profile], info: Info) -> list[str]:
        """The names of the segments that they are in, worked out now."""
        found = await info.context.load(info.context.engine.engagements.segments.of, profile)
        return [name for name, is_member in found.items() if is_member]
