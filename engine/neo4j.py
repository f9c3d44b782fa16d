"""The Neo4j to use: the one that the settings name, or else a managed one under the home folder."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from cachetools import cached

from ..graph.address import Address
from ..graph.managed.installation import Installation
from ..graph.managed.java import Java
from ..graph.managed.server import managed_server
from ..graph.managed.successor import Successor
from .downloads import Downloads
from .settings import Settings


def neo4j_folder(settings: Settings) -> Path:
    return settings.home.expanduser().resolve() / "neo4j"


def has_store(settings: Settings) -> bool:
    folder = neo4j_folder(settings)
    return (folder / "data").exists() or Successor(folder).chosen.exists()


def managed_installation(settings: Settings) -> Installation:
    return Installation(neo4j_folder(settings), _java(settings), settings.neo4j_heap, settings.neo4j_page_cache)


@contextmanager
def neo4j_address(settings: Settings, meanwhile: Callable[[], object] = lambda: None) -> Generator[Address]:
    """The address holds until the block ends. Entering and leaving both block, for seconds.

    `meanwhile` is called while the server starts."""
    if settings.neo4j_uri:
        meanwhile()
        password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else ""
        yield Address(
            settings.neo4j_uri, settings.neo4j_user, password, settings.neo4j_database, settings.neo4j_read_replicas
        )
        return
    with managed_server(managed_installation(settings), meanwhile=meanwhile) as address:
        yield address


def quicken_starts(settings: Settings) -> None:
    """Spends half a minute, once, to make every later start of the managed server shorter."""
    from ..graph.managed.rehearsal import rehearse

    java = _java(settings)
    if not java.archive.exists():
        with Downloads(settings).changing(java.archives):
            if not java.archive.exists():
                rehearse(java)


@cached({}, key=attrgetter("cache"))
def _java(settings: Settings) -> Java:
    """The jars are checked once in a process."""
    downloads = Downloads(settings)
    return Java(downloads.neo4j_jars(), downloads.folder / "classes")
