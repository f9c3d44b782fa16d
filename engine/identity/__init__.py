"""Records, profiles and the steward's verbs."""

from ...graph.database import Database


class Identity:
    def __init__(self, database: Database) -> None:
        self._database = database
