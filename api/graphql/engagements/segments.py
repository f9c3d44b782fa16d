"""Segments and their members."""

from collections.abc import Awaitable
from typing import Annotated

from strawberry import Parent
from strawberry.scalars import JSON

from ....model import segments
from ....model.base import parse
from ....model.paging import Page, Paging
from ....model.profiles import Profile
from ....model.records import Kind
from ....model.segments import SegmentStatus
from ..conditions import ConditionInput, as_json
from ..connections import After, Connection, First
from ..fields import about, argument, enum, given, input, lazy, output, resolver
from ..request import Info
from .types import DESCRIPTION, VERSION, Name

enum(
    SegmentStatus,
    "Whether a segment's list of members is whole.",
    BUILDING="Its definition or the rules changed, and not every profile has been looked at since.",
    READY="Every profile has been looked at. Later changes follow within moments.",
)


@output
class Census:
    """How a segment's list of members stands."""

    status: SegmentStatus = about("Whether it is whole.")
    size: int = about("How many it holds.")
    checked: int = about("How many unified ids the latest build has looked at.")


@output
class Segment:
    """A named condition on people's attributes and calculated insights."""

    name: str = about("Its name.")
    version: int = about(VERSION)
    description: str | None = about(DESCRIPTION)
    people: Kind = about("Whether it holds customers or employees.")

    @resolver(JSON)
    def where(self, segment: Parent[segments.Segment]) -> object:
        """The condition, in the shape of a ConditionInput."""
        return as_json(segment.where)

    @resolver(Census | None)
    def census(self, segment: Parent[segments.Segment], info: Info) -> Awaitable[segments.Census | None]:
        """How its list of members stands. Null if it has just been deleted."""
        return info.context.load(info.context.engine.engagements.segments.censuses, segment.name)

    @resolver(Connection[lazy("UnifiedIndividual", "identity.profiles")])
    async def members(
        self, segment: Parent[segments.Segment], info: Info, first: First = None, after: After = None
    ) -> Page[Profile]:
        """Its people, by id. Each is checked as the page is read; `totalCount` is the census's size."""
        paging = Paging.of(first, after)
        info.context.spend(1_000)
        return await info.context.engine.engagements.segments.members(info.context.caller, segment.name, paging)


@input
class SegmentInput:
    """The whole of a segment."""

    name: str = about("Its name.")
    description: str | None = about(DESCRIPTION, default=None)
    where: ConditionInput = about("On `calculated.NAME`, `calculated.NAME.band`, `attributes.NAME` or profile fields.")
    people: Kind | None = about("CUSTOMER by default.", default=None)


@output
class SegmentQuery:
    @resolver(list[Segment], name="segments")
    async def all_segments(self, info: Info) -> list[segments.Segment]:
        """The declared segments, by name."""
        return await info.context.engine.engagements.segments.all(info.context.caller)

    @resolver(Segment | None)
    async def segment(self, info: Info, name: Name) -> segments.Segment | None:
        """One segment."""
        every = await info.context.engine.engagements.segments.all(info.context.caller)
        return next((each for each in every if each.name == name), None)


@output
class SegmentMutation:
    @resolver(Segment)
    async def save_segment(
        self, info: Info, segment: Annotated[SegmentInput, argument("The segment.")]
    ) -> segments.Segment:
        """Declares or replaces a segment. Profiles show it at once, and its list of members is built meanwhile."""
        wanted = parse(segments.Segment, given(segment), "segment")
        return await info.context.engine.engagements.segments.save(info.context.caller, wanted)

    @resolver(bool)
    async def delete_segment(self, info: Info, name: Name) -> bool:
        """Deletes a segment that nothing uses; false if there was none."""
        return await info.context.engine.engagements.segments.delete(info.context.caller, name)
