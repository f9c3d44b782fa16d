"""Profile search, the timeline and the inbox."""

from ...graph.database import Database
from ..catalogs import Catalogs
from ..engagements import Engagements
from ..identity import Identity
from ..memory.walk import Walk


class Finding:
    def __init__(
        self, database: Database, catalogs: Catalogs, identity: Identity, walk: Walk, engagements: Engagements
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity
        self._walk = walk
        self._engagements = engagements
