"""Collections of documents, and search over them."""

from ...graph.database import Database
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..memory.analyst import Analyst
from ..settings import Settings


class Knowledge:
    def __init__(
        self, database: Database, settings: Settings, catalogs: Catalogs, definitions: Definitions, analyst: Analyst
    ) -> None:
        self._database = database
        self._settings = settings
        self._catalogs = catalogs
        self._definitions = definitions
        self._analyst = analyst

    async def run(self) -> None:
        """The background work, until cancelled."""
