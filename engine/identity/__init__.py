"""Records, profiles and the steward's verbs."""

from functools import cached_property
from typing import TYPE_CHECKING

from ...graph.database import Database
from .acts import Acts
from .decisions import Decisions
from .explaining import Explaining
from .households import Households
from .profiles import Profiles
from .records import Records
from .removal import Removal
from .review import Review
from .rulesets import Rulesets
from .writer import Writer

if TYPE_CHECKING:
    from .drafts import Drafts
    from .exporting import Exporting
    from .importing import Importing
    from .publishing import Publishing


class Identity:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.rulesets = Rulesets(database)
        self._writer = Writer(database, self.rulesets)
        self.profiles = Profiles(database, self.rulesets)
        self.records = Records(database, self._writer, self.profiles)
        self.removal = Removal(database, self._writer)
        self.decisions = Decisions(database, self._writer)
        self.acts = Acts(database, self._writer, self.profiles)
        self.explaining = Explaining(database, self.rulesets, self.profiles)
        self.households = Households(database, self.rulesets, self.profiles)
        self.review = Review(database)

    # The work on whole files and spaces needs polars, which a server that takes only live writes never loads.

    @cached_property
    def importing(self) -> "Importing":
        from .importing import Importing

        return Importing(self._database, self.rulesets, self._writer, self.removal)

    @cached_property
    def exporting(self) -> "Exporting":
        from .exporting import Exporting

        return Exporting(self._database, self.profiles)

    @cached_property
    def drafts(self) -> "Drafts":
        from .drafts import Drafts

        return Drafts(self._database, self.rulesets)

    @cached_property
    def publishing(self) -> "Publishing":
        from .publishing import Publishing

        return Publishing(self._database, self.rulesets)
