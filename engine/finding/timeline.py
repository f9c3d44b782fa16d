"""A person's conversations and engagements in one list."""

from collections.abc import Sequence
from datetime import datetime

from ...graph.values import micros
from ...model.access import Caller, Scope
from ...model.conversations import Conversation
from ...model.engagements import Engagement, Selection
from ...model.finding import TimelineEntry, TimelineFilter, TimelineKind
from ...model.paging import UNCUT, Page, Paging
from ..engagements import Engagements
from ..guard import require
from ..memory.walk import Walk

_Placed = tuple[str | int, TimelineEntry]


def _is_within(moment: datetime, wanted: TimelineFilter) -> bool:
    return (not wanted.since or wanted.since <= moment) and (not wanted.until or moment < wanted.until)


def _merged(conversations: Sequence[Conversation], engaged: Page[Engagement], paging: Paging) -> Page[TimelineEntry]:
    """A conversation has the place of an engagement whose type has no name, so one cursor serves both lists."""
    at, _, rest = (paging.after or "").partition(" ")
    after = None if paging.after is None else (-int(at), rest)
    keyed = sorted(((-micros(each.started_at), f" {each.id}"), each) for each in conversations)
    entries: list[_Placed] = [
        (f"{-key[0]} {key[1]}", TimelineEntry(TimelineKind.CONVERSATION, each.started_at, conversation=each))
        for key, each in keyed
        if after is None or key > after
    ]
    entries += (
        (place, TimelineEntry(TimelineKind.ENGAGEMENT, each.occurred_at, engagement=each))
        for place, each in zip(engaged.places, engaged.nodes, strict=True)
    )
    entries.sort(key=lambda each: each[1].at, reverse=True)
    total = len(conversations) + engaged.total_count
    return paging.page(entries, lambda each: each[0], total).map(lambda each: each[1])


class Timeline:
    def __init__(self, walk: Walk, engagements: Engagements) -> None:
        self._walk = walk
        self._engagements = engagements

    async def pages(
        self, caller: Caller, groups: Sequence[Sequence[str]], wanted: TimelineFilter, paging: Paging
    ) -> list[Page[TimelineEntry]]:
        types = wanted.types if wanted.has(TimelineKind.ENGAGEMENT) else ()
        selection = Selection(types=types, since=wanted.since, until=wanted.until)
        # This also checks the cursor.
        engaged = await self._engagements.records.of(caller, groups, selection, Paging(paging.first + 1, paging.after))
        if not wanted.has(TimelineKind.CONVERSATION):
            return [_merged((), page, paging) for page in engaged]
        require(caller, Scope.MEMORY_READ)
        return [
            _merged([each for each in whole.nodes if _is_within(each.started_at, wanted)], page, paging)
            for whole, page in zip(await self._walk.conversations(caller, groups, UNCUT), engaged, strict=True)
        ]
