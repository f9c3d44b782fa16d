"""The use cases behind the Foundry memory store API."""

from ...graph.database import Database
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..identity import Identity
from ..memory.conversations import Conversations
from ..memory.edits import Edits
from ..memory.recall import Recall
from ..memory.standings import Standings
from ..privacy import Privacy
from .items import Items
from .stores import Stores
from .updates import Updates


class Foundry:
    def __init__(
        self,
        database: Database,
        catalogs: Catalogs,
        definitions: Definitions,
        identity: Identity,
        standings: Standings,
        conversations: Conversations,
        recall: Recall,
        edits: Edits,
        privacy: Privacy,
    ) -> None:
        self.stores = Stores(database, catalogs, definitions, identity)
        self.items = Items(database, catalogs, identity, recall, edits, privacy)
        self.updates = Updates(database, catalogs, identity, standings, conversations, recall)
