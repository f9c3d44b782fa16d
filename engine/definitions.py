"""Saves and deletes definitions, for the use cases that own each kind."""

from collections.abc import Callable
from dataclasses import replace

from ..graph import definitions
from ..graph.database import Database
from ..model.access import Caller
from ..model.agents import Catalog, D
from ..model.definitions import Definition
from ..model.errors import LimitExceeded
from .catalogs import Catalogs
from .guard import note

MAX_OF_A_KIND = 500


def _without(catalog: Catalog, gone: Definition) -> list[tuple[str, str]]:
    kept = [each for each in catalog.all(type(gone)).values() if each.name != gone.name]
    others = [entry for entry in catalog.definitions if entry[0] != gone.kind]
    return [*others, *((each.kind, each.model_dump_json()) for each in kept)]


class Definitions:
    def __init__(self, database: Database, catalogs: Catalogs) -> None:
        self._database = database
        self._catalogs = catalogs
        # Each sees the catalog as a change would leave it, and raises if a definition would then be broken.
        self.checks: list[Callable[[Catalog], None]] = []

    async def all(self, caller: Caller, kind: type[D]) -> dict[str, D]:
        return (await self._catalogs.current(caller.space.id)).all(kind)

    async def versions(self, caller: Caller, kind: type[D], name: str) -> list[D]:
        """The oldest first."""
        return await definitions.versions(self._database, caller.space.id, kind, name)

    async def save(self, caller: Caller, wanted: D) -> D:
        """Saving the same again makes no new version."""
        catalog = await self._catalogs.current(caller.space.id)
        if wanted.name not in (known := catalog.all(type(wanted))) and len(known) >= MAX_OF_A_KIND:
            raise LimitExceeded(f"A data space holds at most {MAX_OF_A_KIND} of these.", f"Delete a {wanted.noun}.")

        async def save(catalog: Catalog) -> D:
            known = catalog.all(type(wanted)).get(wanted.name)
            if known and known == wanted.model_copy(update={"version": known.version}):
                return known
            saved = wanted.model_copy(update={"version": known.version + 1 if known else 1})
            self._check(catalog, [*_without(catalog, saved), (saved.kind, saved.model_dump_json())])
            await definitions.save(self._database, caller.space.id, catalog, saved)
            return saved

        note(kind=wanted.kind, name=wanted.name)
        return await self._catalogs.using(caller, save)

    async def delete(self, caller: Caller, kind: type[D], name: str) -> D | None:
        async def delete(catalog: Catalog) -> D | None:
            if known := catalog.all(kind).get(name):
                self._check(catalog, _without(catalog, known))
                await definitions.save(self._database, caller.space.id, catalog, known, keep=False)
            return known

        note(kind=kind.kind, name=name)
        await self._catalogs.current(caller.space.id)
        return await self._catalogs.using(caller, delete)

    def _check(self, catalog: Catalog, entries: list[tuple[str, str]]) -> None:
        changed = replace(catalog, definitions=entries)
        for check in self.checks:
            check(changed)
