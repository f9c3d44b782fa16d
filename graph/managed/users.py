"""Who is using the server. Each user holds a file lock, which the system drops however the user ends."""

from pathlib import Path
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout

from ...model.errors import Conflict


class Users:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "users"

    def turn(self) -> BaseFileLock:
        """Held while joining, leaving, counting, starting or stopping, so that none of them overlap."""
        return FileLock(self._folder.with_suffix(".lock"))

    def join(self, port: int) -> BaseFileLock:
        self._folder.mkdir(exist_ok=True)
        ticket = FileLock(self._folder / f"{port}-{uuid4().hex}.lock", thread_local=False)
        ticket.acquire()
        return ticket

    def reserve(self) -> BaseFileLock:
        """Whoever holds this is compacting the store, and keeps everyone else from joining."""
        reservation = FileLock(self._folder.with_name("compacting.lock"), timeout=0)
        try:
            reservation.acquire()
        except Timeout:
            raise Conflict("The store is being compacted.", "Wait for `kithgraph compact` to finish.") from None
        return reservation

    def port(self) -> int | None:
        """The port on which the living users expect the server; None when there are no users."""
        for path in self._folder.glob("*-*.lock"):
            try:
                with FileLock(path, timeout=0):
                    pass
            except Timeout:
                return int(path.name.partition("-")[0])
            path.unlink(missing_ok=True)
        return None
