"""Creating, changing and deleting the memory stores of the Foundry API."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ...graph import audit, foundry, privacy
from ...graph.catalogs import delete_store
from ...graph.database import Database, Transaction
from ...graph.events import append_events
from ...graph.memory.ownership import erase_memory
from ...memory.guidance import topics_of
from ...model.access import Caller, Scope
from ...model.agents import Catalog, Registration
from ...model.base import now, parse
from ...model.errors import Conflict
from ...model.events import Cause, Change, EventKind
from ...model.foundry import FoundryStore, Listing, NewStore, Scopes
from ...model.records import PRIVATE_SOURCE_PREFIX
from ...model.writing import new_id
from ..catalogs import Catalogs
from ..definitions import Definitions
from ..guard import note, reads, verbatim, writes
from ..identity import Identity
from .places import no_store


def _declared(metadata: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in metadata.items() if name in Scopes.model_fields}


def _face(catalog: Catalog, name: str) -> FoundryStore:
    if face := catalog.all(FoundryStore).get(name):
        return face
    raise no_store(name)


class Stores:
    def __init__(self, database: Database, catalogs: Catalogs, definitions: Definitions, identity: Identity) -> None:
        self._database = database
        self._catalogs = catalogs
        self._definitions = definitions
        self._identity = identity

    @reads(None)
    async def all(self, caller: Caller) -> list[Listing]:
        faces, stores = await self._definitions.all(caller, FoundryStore), await self._catalogs.stores(caller)
        return [Listing(face=faces[store.name], store=store) for store in stores if store.name in faces]

    @reads(None)
    async def one(self, caller: Caller, name: str) -> Listing:
        if found := next((each for each in await self.all(caller) if each.store.name == name), None):
            return found
        raise no_store(name)

    @writes(Scope.CONFIGURE, replay=verbatim(Listing), everyone=True)
    async def create(self, caller: Caller, new: NewStore) -> Listing:
        scopes, at = parse(Scopes, _declared(new.metadata), "metadata"), now()
        kept = new.model_dump(include=set(FoundryStore.model_fields))
        face = FoundryStore(**kept, id=f"memstore_{new_id()}", created_at=at, updated_at=at, scopes=scopes)
        favoured, excluded = topics_of(new.user_profile_details or "")
        settings = {
            "profile_extraction": new.user_profile,
            "summaries": new.chat_summary,
            "retention_days": new.retention_days,
            "favoured_topics": favoured,
            "excluded_topics": excluded,
        }
        store = await self._catalogs.create_store(caller, new.name, settings)
        # With a source of its own, no scope can name another source's record, whatever it holds.
        source = scopes.scope_source or PRIVATE_SOURCE_PREFIX + face.agent
        agent = Registration.model_construct(name=face.agent, source=source, store=store.name)
        await self._catalogs.register_agent(caller, agent)
        return Listing(face=await self._definitions.save(caller, face), store=store)

    @writes(Scope.CONFIGURE, replay=verbatim(Listing), everyone=True)
    async def update(
        self, caller: Caller, name: str, description: str | None, metadata: dict[str, str] | None
    ) -> Listing:
        """None keeps what is there."""
        catalog = await self._catalogs.current(caller.space.id)
        face = _face(catalog, name)
        metadata = face.metadata if metadata is None else _declared(face.metadata) | metadata
        if parse(Scopes, _declared(metadata), "metadata") != face.scopes:
            raise Conflict(
                "Changing what the scopes stand for would change whose memory they read.",
                "Create another store.",
                "metadata",
            )
        changes = {"metadata": metadata, "description": face.description if description is None else description}
        changed = parse(FoundryStore, {**dict(face), **changes, "updated_at": now()})
        return Listing(face=await self._definitions.save(caller, changed), store=catalog.store(name))

    @writes(Scope.ADMINISTER, replay=verbatim(), commit="SERIES", everyone=True)
    async def delete(self, caller: Caller, name: str) -> None:
        """The store is switched off first and removed last, so a deletion that was cut short can be sent again."""
        space_id = caller.space.id
        face = self._deletable(await self._catalogs.current(space_id), name)
        await self._catalogs.save_store(caller, name, {"enabled": False})
        await self._empty(caller, face)

        async def remove() -> None:
            await self._catalogs.using(caller, unregister)
            await self._definitions.delete(caller, FoundryStore, name)

        async def unregister(catalog: Catalog) -> None:
            self._deletable(catalog, name)
            await delete_store(self._database, space_id, catalog, name)

        await self._database.atomically(remove)
        # A write that had read the catalog before the switch may have landed since.
        await self._empty(caller, face)
        await privacy.announce_erasure(self._database, space_id)
        note(store=name)

    def _deletable(self, catalog: Catalog, name: str) -> FoundryStore:
        """Nothing is deleted from under an agent or a definition that uses it."""
        face = _face(catalog, name)
        agents = {each.name: each for each in catalog.agents.values() if each.name != face.agent}
        if users := [each.name for each in agents.values() if each.store == name]:
            raise Conflict(
                f"The agent {min(users)!r} keeps its memory in this store.", "Delete scopes instead.", "name"
            )
        after = replace(catalog, agents=agents, stores={id: each for id, each in catalog.stores.items() if id != name})
        for check in self._definitions.checks:
            check(after)
        return face

    async def _empty(self, caller: Caller, face: FoundryStore) -> None:
        space_id = caller.space.id

        async def erase_some(transaction: Transaction) -> bool:
            if ids := await foundry.some_holders(transaction, space_id, face.name):
                await erase_memory(transaction, space_id, ids, [face.name])
                erased = partial(Change, EventKind.MEMORY_ERASED, Cause.ERASURE, name=face.name)
                await append_events(transaction, space_id, [erased(individual_ids=[id]) for id in ids])
            return bool(ids)

        while await self._database.transact(erase_some):
            pass
        # The scopes themselves may be personal data, and nothing else can name them.
        while ids := await foundry.some_idle(self._database, space_id, PRIVATE_SOURCE_PREFIX + face.agent):
            await self._identity.removal.erase(caller, ids, False)
            await audit.forget(self._database, space_id, ids)
