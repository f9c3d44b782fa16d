"""Engagements, calculated insights and segments."""

from ...graph.database import Database
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..events import Events
from ..identity import Identity


class Engagements:
    def __init__(
        self, database: Database, catalogs: Catalogs, definitions: Definitions, identity: Identity, events: Events
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._identity = identity
        self._events = events

    async def run(self) -> None:
        """The background work, until cancelled."""
