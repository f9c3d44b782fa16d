"""One command's share in the server: joining starts it if need be, and the last to leave stops it."""

import logging
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Thread

import psutil
from filelock import BaseFileLock

from ...model.errors import Conflict, Unavailable
from ..address import Address
from . import ports, supervisor
from .installation import Installation
from .processes import find, identify, is_alive, server_mark, stop
from .successor import Successor
from .users import Users

# Recovering a large store is slow; a server that has failed is noticed long before this.
START_SECONDS = 900
WATCH_SECONDS = 0.5
RETRY_SECONDS = 10

logger = logging.getLogger(__name__)


@contextmanager
def managed_server(
    installation: Installation, *, is_reserved: bool = False, meanwhile: Callable[[], object] = lambda: None
) -> Generator[Address]:
    """`meanwhile` is called once Java has been set going."""
    with ExitStack() as stack:
        with _naming_the_folder(installation):
            installation.create()
            ready = stack.enter_context(Share(installation).held(is_reserved))
        meanwhile()
        with _naming_the_folder(installation):
            address = ready()
        yield address


@contextmanager
def _naming_the_folder(installation: Installation) -> Generator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            f"Could not run Neo4j in {installation.folder}: {error}.",
            "Set KITHGRAPH_HOME to a folder that you can write to, on a disk with room.",
        ) from error


@contextmanager
def reserved(installation: Installation) -> Generator[None]:
    """Keeps the folder for one command, which alone may then start its server."""
    users = Users(installation.folder)
    with ExitStack() as stack:
        with users.turn():
            stack.callback(users.reserve().release)
            if users.port() is not None:
                raise Conflict("Another command is using the store.", "Stop it, `kithgraph serve` too, and try again.")
            Successor(installation.folder).settle()
        yield


class Share:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._users = Users(installation.folder)
        self._identity = identify(installation.folder)
        self._mark = server_mark(self._identity)
        self._server: psutil.Process | None = None
        self._supervisor: psutil.Process | None = None
        self._leaving = Event()

    @contextmanager
    def held(self, is_reserved: bool) -> Generator[Callable[[], Address]]:
        """Sets the server going, and gives a function that waits for it."""
        with self._users.turn():
            if not is_reserved:
                self._users.reserve().release()
                Successor(self._installation.folder).settle()
            port = self._users.port() or ports.port_of(find(self._mark)) or ports.free_port()
            address = Address(f"bolt://{ports.HOST}:{port}", "neo4j", self._installation.password(), is_managed=True)
            ticket = self._users.join(port)

        def ready(started_here: bool) -> Address:
            self._wait_until_ready(address, port, started_here)
            Thread(target=self._watch, args=(address, port, ticket), name="neo4j-watch", daemon=True).start()
            return address

        try:
            yield partial(ready, self._start_missing(port))
        finally:
            self._leave(ticket)

    def _wait_until_ready(self, address: Address, port: int, started_here: bool) -> None:
        # Java need not wait for the driver to load.
        from .readiness import answers

        deadline = time.monotonic() + START_SECONDS
        while not self._leaving.is_set():
            # The password goes only to a port that our own process holds.
            if self._server and ports.is_listening(self._server, port) and answers(address, self._installation):
                self._installation.confirm_store()
                return
            if time.monotonic() > deadline or (started_here and not is_alive(self._server)):
                raise self._installation.failure()
            if not is_alive(self._server):
                started_here = self._start_missing(port)
            time.sleep(0.05)

    def _start_missing(self, port: int) -> bool:
        """Says whether this call started the server."""
        with self._users.turn():
            if self._leaving.is_set():
                return False
            self._supervisor = find(supervisor.mark(self._identity)) or supervisor.start(
                self._installation.folder, self._identity
            )
            running = find(self._mark)
            self._server = running or self._installation.start(port, self._mark)
            return running is None

    def _watch(self, address: Address, port: int, ticket: BaseFileLock) -> None:
        """Brings back what dies, on the same port, so that drivers reconnect by themselves."""
        while not self._leaving.wait(WATCH_SECONDS) and Path(ticket.lock_file).exists():
            if is_alive(self._server) and is_alive(self._supervisor):
                continue
            if not is_alive(self._server):
                logger.warning("Neo4j has stopped; starting it again.")
            try:
                self._wait_until_ready(address, port, self._start_missing(port))
            except (Unavailable, OSError) as error:
                if not self._leaving.is_set():
                    logger.error("%s", error)
                self._leaving.wait(RETRY_SECONDS)

    def _leave(self, ticket: BaseFileLock) -> None:
        self._leaving.set()
        with ExitStack() as stack:
            # Should the wait for a turn be interrupted, the supervisor does the rest.
            stack.callback(ticket.release)
            stack.enter_context(self._users.turn())
            ticket.release()
            if self._users.port() is None:
                stop(find(self._mark))
                stop(find(supervisor.mark(self._identity)))
