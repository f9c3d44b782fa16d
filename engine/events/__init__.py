"""The feed, its subscribers and its webhooks."""

from datetime import timedelta

from ...graph.database import Database
from ..catalogs import Catalogs
from ..identity import Identity
from ..settings import Settings
from .broadcast import Broadcast
from .feed import Feed
from .following import Following
from .lens import Lenses
from .reader import Reader
from .subscriptions import Subscriptions
from .upkeep import Upkeep
from .webhooks import Webhooks


class Events:
    def __init__(self, database: Database, settings: Settings, catalogs: Catalogs, identity: Identity) -> None:
        reader = Reader(database)
        self._following = Following(database, reader)
        self.follow = self._following.follow
        self.feed = Feed(database, reader, Lenses(catalogs, identity))
        self.subscriptions = Subscriptions(self.feed, Broadcast(database, reader))
        self.webhooks = Webhooks(database, identity, self.feed, self._following, settings.webhook_networks)
        self.upkeep = Upkeep(database, timedelta(days=settings.event_retention_days))

    async def run(self) -> None:
        """The background work, until cancelled."""
        await self._following.run()
