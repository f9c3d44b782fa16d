"""Figures for the whole installation."""

from ...graph import spaces
from ...graph.database import Database
from ...graph.memory import queue
from ...model.access import DEFAULT_SPACE, Caller, Scope
from ...model.conversations import Backlog
from ...model.errors import Forbidden


async def backlogs(database: Database) -> dict[str, Backlog]:
    """By the name of each data space."""
    return {space.name: await queue.backlog(database, space.id) for space in await spaces.list_spaces(database)}


class Monitor:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def backlogs(self, caller: Caller) -> dict[str, Backlog]:
        """They name every data space, so only whoever manages the spaces may ask."""
        if caller.space.name != DEFAULT_SPACE or Scope.ADMINISTER not in caller.scopes:
            raise Forbidden("This key cannot read the metrics.", f"Use an admin key of the {DEFAULT_SPACE!r} space.")
        return await backlogs(self._database)
