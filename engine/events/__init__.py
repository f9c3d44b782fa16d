"""The feed, its subscribers and its webhooks."""

from ...graph.database import Database
from ..access import Access
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..identity import Identity
from ..settings import Settings
from .feed import Feed
from .following import Following
from .lens import Lenses
from .reader import Reader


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
        reader = Reader(database)
        self._following = Following(database, reader)
        self.follow = self._following.follow
        self.feed = Feed(database, reader, Lenses(catalogs, identity))

    async def run(self) -> None:
        """The background work, until cancelled."""
        await self._following.run()
