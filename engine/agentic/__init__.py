"""The use cases behind the Data 360 Agentic Memory API."""

from ...graph.database import Database
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..memory.conversations import Conversations
from ..memory.edits import Edits
from ..memory.recall import Recall
from ..memory.standings import Standings
from ..memory.viewer import Viewer
from ..memory.walk import Walk
from ..settings import Settings
from .enrolments import Enrolments
from .entries import SessionEntries
from .memories import Memories
from .seats import Seats
from .transcripts import Transcripts


class Agentic:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        catalogs: Catalogs,
        definitions: Definitions,
        viewer: Viewer,
        standings: Standings,
        walk: Walk,
        conversations: Conversations,
        recall: Recall,
        edits: Edits,
    ) -> None:
        self.agents = Enrolments(database, settings, catalogs, definitions)
        self.entries = SessionEntries(database, catalogs, walk, conversations)
        self.transcripts = Transcripts(database, catalogs, standings, walk)
        self.seats = Seats(database, catalogs, viewer, walk)
        self.memories = Memories(database, catalogs, recall, edits)
