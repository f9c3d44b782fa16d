"""Engagements, calculated insights and segments."""

from functools import cached_property
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from .importing import Importing


def _check(catalog: Catalog) -> None:
    Plan(catalog)


class Engagements:
    def __init__(
        self, database: Database, catalogs: Catalogs, definitions: Definitions, identity: Identity, events: Events
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        definitions.checks.append(_check)
        roster = Roster(database, catalogs, identity, events)
        self.records = Records(database, catalogs, Viewer(identity))
        self.writing = Writing(database, catalogs)
        self.types = Types(database, catalogs, definitions, self.writing, roster)
        self.calculations = Calculations(database, catalogs, definitions, roster)
        self.segments = Segments(database, catalogs, definitions, identity, roster)

    @cached_property
    def importing(self) -> "Importing":
        """It needs polars, which a server never loads for this."""
        from .importing import Importing

        return Importing(self._database, self._catalogs, self.writing)
