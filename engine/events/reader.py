"""Reads a feed in order, skipping nothing. It knows no caller: what it gives has yet to be screened."""

from collections.abc import Collection

from cachetools import TTLCache

from ...graph.database import Database
from ...graph.events import feed
from ...graph.events.feed import Head
from ...model.errors import InvalidInput, NotFound
from ...model.events import CursorExpired, EventKind, Stretch


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Each feed's length when this worker last held its lock: every event up to there is known to be readable.
        self._settled = TTLCache[str, int](10_000, 3_600)

    async def head(self, space_id: str, seen: Head | None = None) -> Head:
        """Once whatever has committed has its position. While nothing happens, it writes nothing."""
        if not (head := seen or (await feed.heads(self._database, [space_id])).get(space_id)):
            raise NotFound("The data space has been deleted.", "Use a key of another space.")
        if head.has_waiting or head.length != self._settled.get(space_id, 0):
            length = self._settled[space_id] = await feed.number(self._database, space_id)
            return Head(head.expired, length, False)
        return head

    async def read(
        self,
        space_id: str,
        after: int,
        latest: int,
        limit: int,
        kinds: Collection[EventKind] = EventKind,
        individual_ids: Collection[str] | None = None,
        conversation_id: str | None = None,
    ) -> Stretch:
        """`latest` must be the length that `head` gave."""
        if after > latest:
            raise InvalidInput(
                "`after` lies beyond the end of this feed.", "Pass a cursor of this data space.", "after"
            )
        if after == latest:
            return Stretch([], after, after, latest)
        within = range(after + 1, latest + 1)
        positions = await feed.select(
            self._database, space_id, within, kinds, limit + 1, individual_ids, conversation_id
        )
        events, expired = await feed.load(self._database, space_id, positions[:limit])
        if after < expired:
            raise CursorExpired(
                "Events after this cursor have been deleted for their age.",
                "Note `latestCursor` from a call without `after`, read afresh what you need, and go on from there.",
                "after",
            )
        return Stretch(events, after, [after, *positions][limit] if len(positions) > limit else latest, latest)
