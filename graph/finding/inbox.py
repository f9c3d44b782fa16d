"""Conversations across people, the latest first."""

from dataclasses import asdict
from itertools import product

from ...model.conversations import Status
from ...model.finding import InboxFilter
from ...model.policies import Policy
from ...model.writing import ChannelType
from ..database import Runner
from ..memory.rows import TIME_DIGITS, time_place
from ..memory.walk import Sight
from ..values import micros
from .sieve import sieve

NO_CHANNEL = "NONE"


def conversation_id(place: str) -> str:
    return place[TIME_DIGITS:]


class Inbox:
    """One filter's conversations, as one caller may see them. The filter must name its agents."""

    def __init__(self, runner: Runner, space_id: str, wanted: InboxFilter, sight: Sight, policy: Policy) -> None:
        statuses = [wanted.status] if wanted.status else Status
        channels = [*ChannelType, NO_CHANNEL] if wanted.channels is None else set(wanted.channels)
        self._runner = runner
        # The colon follows the digits.
        self._end = time_place(micros(wanted.until)) if wanted.until else ":"
        self._parameters = {
            "space": space_id,
            "trays": [[*map(str, tray)] for tray in product(statuses, channels, set(wanted.agents or ()))],
            "from": time_place(micros(wanted.since)) if wanted.since else "",
            **asdict(sight),
            **sieve(policy),
        }

    async def places(self, after: str | None, limit: int) -> list[str]:
        before = self._end if after is None else min(after, self._end)
        return (await self._runner.run("finding/inbox", **self._parameters, before=before, limit=limit))[0]["places"]

    async def count(self) -> int:
        return (await self._runner.run("finding/count_inbox", **self._parameters, before=self._end))[0]["total"]
