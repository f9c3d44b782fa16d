"""Engagements, calculated insights and segments."""

from ...graph.database import Database
from ...model.agents import Catalog
from ...model.reckoning.plan import Plan
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..events import Events
from ..identity import Identity
from ..memory.viewer import Viewer
from .calculations import Calculations
from .records import Records
from .roster import Roster
from .segments import Segments
from .types import Types
from .writing import Writing


def _check(catalog: Catalog) -> None:
    Plan(catalog)


class Engagements:
    def __init__(
        self, database: Database, catalogs: Catalogs, definitions: Definitions, identity: Identity, events: Events
    ) -> None:
        definitions.checks.append(_check)
        roster = Roster(database, catalogs, identity, events)
        self.records = Records(database, catalogs, Viewer(identity))
        self.writing = Writing(database, catalogs)
        self.types = Types(database, catalogs, definitions, self.writing, roster)
        self.calculations = Calculations(database, catalogs, definitions, roster)
        self.segments = Segments(database, catalogs, definitions, identity, roster)

    async def run(self) -> None:
        """The feed's followers do all the background work."""
