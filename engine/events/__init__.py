"""The feed, its subscribers and its webhooks."""

from ...graph.database import Database
from ..access import Access
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..identity import Identity
from ..settings import Settings


class Events:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        catalogs: Catalogs,
        definitions: Definitions,
        identity: Identity,
        access: Access,
    ) -> None:
        self._database = database
        self._settings = settings
        self._catalogs = catalogs
        self._definitions = definitions
        self._identity = identity
        self._access = access

    async def run(self) -> None:
        """The background work, until cancelled."""
