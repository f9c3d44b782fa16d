"""Reading the feed by cursor."""

from collections.abc import Sequence
from itertools import count

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.events import CursorExpired, Event, EventFilter, Stretch
from ...model.paging import Paging
from ..guard import note, reads
from .lens import Interest, Lenses
from .reader import Reader

# A caller who sees little of a whole feed is answered after this many tries, with a cursor that has moved on.
MAX_ROUNDS = 5
ROUND_SIZE = 500


def _is_whole(caller: Caller, wanted: EventFilter) -> bool:
    is_filtered = wanted.person or wanted.conversation_id
    return Scope.PEOPLE_LIST in caller.scopes and not (caller.is_limited or is_filtered)


class Feed:
    def __init__(self, database: Database, reader: Reader, lenses: Lenses) -> None:
        self._database = database
        self._reader = reader
        self._lenses = lenses

    async def page(self, caller: Caller, wanted: EventFilter, paging: Paging) -> Stretch:
        after = None if paging.after is None else paging.after_number
        return await self.read(caller, Interest(wanted), after, paging.first)

    async def read(self, caller: Caller, interest: Interest, after: int | None, first: int) -> Stretch:
        """With no `after`, from the oldest event that is kept."""
        use_case = self._whole if _is_whole(caller, interest.wanted) else self._part
        while True:
            try:
                return await use_case(caller, interest, after, first)
            except CursorExpired:
                if after is not None:
                    raise

    async def open(self, caller: Caller, interest: Interest) -> int:
        """Makes the checks and the audit entry of a read, and gives the feed's last position."""
        return (await self.read(caller, interest, (await self._reader.head(caller.space.id)).length, 0)).after

    @reads(None)
    async def screen(self, caller: Caller, interest: Interest, events: Sequence[Event]) -> list[Event]:
        """What `read` would give of events that have been loaded already."""
        shown = await self._lenses.show(await self._lenses.of(caller, interest), events)
        if not _is_whole(caller, interest.wanted):
            note(*(id for event in shown for id in event.profiles))
        return shown

    @reads(Scope.PEOPLE_LIST, everyone=True, bulk=True)
    async def _whole(self, caller: Caller, interest: Interest, after: int | None, first: int) -> Stretch:
        return await self._part(caller, interest, after, first)

    @reads(None)
    async def _part(self, caller: Caller, interest: Interest, after: int | None, first: int) -> Stretch:
        head = await self._reader.head(caller.space.id)
        lens = await self._lenses.of(caller, interest)
        members, conversation_id = None if lens.gone else lens.members, lens.conversation_id
        start = end = head.expired if after is None else after
        shown: list[Event] = []
        for round in count(1):
            size = first + 1 if round == 1 else max(first + 1, ROUND_SIZE)
            found = await self._reader.read(
                caller.space.id, end, head.length, size, lens.kinds, members, conversation_id
            )
            shown, end = shown + await self._lenses.show(lens, found.events), found.end
            # One person's page is always filled, as a short one would show that something of theirs is hidden.
            is_weary = round == MAX_ROUNDS and members is None and conversation_id is None
            if len(shown) > first or not found.has_more or is_weary:
                break
        if len(shown) > first:
            shown, end = shown[:first], shown[first - 1].position if first else start
        note(*(id for event in shown for id in event.profiles))
        return Stretch(shown, start, end, head.length)
