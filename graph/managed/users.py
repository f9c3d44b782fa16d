"""Who is using the server. Each user holds a file lock, which the system drops however the user ends."""

from pathlib import Path
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout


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
