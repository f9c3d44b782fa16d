"""Where a collection's documents lie."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...model.audit import pseudonym
from ..database import Database, Runner
from ..values import SEPARATOR, key, new_stamp


@dataclass(frozen=True, slots=True)
class Shelf:
    space_id: str
    id: str

    @classmethod
    def of(cls, key: str) -> "Shelf":
        """From a document's or a chunk's key."""
        return cls(*key.split(SEPARATOR)[:2])

    def key(self, id: str = "") -> str:
        return key(self.space_id, self.id, id)

    def ref(self, document_id: str) -> str:
        """A short name for a document, as a filter may list thousands."""
        return pseudonym(self.id, document_id)


async def open_shelf(runner: Runner, space_id: str, name: str) -> str:
    """Gives its id, and holds its lock."""
    while True:
        id, retired = (await runner.run("knowledge/open_shelf", key=key(space_id, name), id=new_stamp()))[0]
        if not retired:
            return id


async def lock(runner: Runner, shelves: Iterable[Shelf]) -> list[str]:
    """Gives the ids of those whose collections still exist."""
    return (await runner.run("knowledge/lock_shelves", shelves=[*{shelf.id for shelf in shelves}]))[0]["shelves"]


async def sizes(runner: Runner, ids: Iterable[str]) -> list[int]:
    return (await runner.run("knowledge/sizes", shelves=[*ids]))[0]["chunks"]


async def retire(runner: Runner, shelf: Shelf) -> None:
    await runner.run("knowledge/retire_shelf", shelf=shelf.id, prefix=shelf.key())


async def purge_retired(database: Database) -> None:
    for (prefix,) in await database.run("knowledge/retired_shelves"):
        while (await database.run("knowledge/purge", prefix=prefix))[0]["deleted"]:
            pass
