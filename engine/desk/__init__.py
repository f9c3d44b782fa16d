"""What a steward has in hand between two pages of the console: a file, a draft, a running job."""

from ...graph.database import Database
from ...model.access import Caller
from ..identity import Identity
from .drafting import Drafting
from .jobs import Jobs
from .locker import Locker
from .tasks import Tasks
from .uploads import Uploads


class Desk:
    """One session's."""

    def __init__(self, caller: Caller, locker: Locker, identity: Identity, tasks: Tasks) -> None:
        self._parts = caller, locker, identity
        self.jobs = Jobs(locker, tasks)
        self.clear = locker.drop

    @property
    def uploads(self) -> Uploads:
        return Uploads(*self._parts)

    @property
    def drafting(self) -> Drafting:
        return Drafting(*self._parts)


class Desks:
    def __init__(self, database: Database, identity: Identity) -> None:
        self._database = database
        self._identity = identity
        self.tasks = Tasks()

    def of(self, caller: Caller, session: str) -> Desk:
        return Desk(caller, Locker(self._database, caller.space.id, session), self._identity, self.tasks)
