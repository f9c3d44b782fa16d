"""Memory stores."""

from typing import Annotated, Literal

from pydantic import Field

from ...model import foundry
from ...model.base import Value
from ...model.foundry import Listing, Metadata, StoreName
from ..rest import Api, Call, Wire
from .paging import Page, Paged
from .wire import BASE, DIALECT, InStore

api = Api(DIALECT, BASE)

DAY_SECONDS = 86_400


class Options(Wire):
    user_profile_enabled: bool = True
    user_profile_details: Value | None = None
    """Topics to favour and to avoid, in plain words."""
    chat_summary_enabled: bool = True
    procedural_memory_enabled: bool = True
    default_ttl_seconds: Annotated[int, Field(ge=0, le=36_500 * DAY_SECONDS)] = 0
    """How long memory lasts; 0 for ever."""


class Definition(Wire):
    kind: Literal["default"] = "default"
    chat_model: Value = ""
    """Kept and given back. The server's own extractor and embedding model do the work."""
    embedding_model: Value = ""
    options: Options | None = None


class StoreChanges(Wire):
    description: Value | None = None
    metadata: Metadata | None = None
    """With scope_source, scopes are ids of that source, and memory follows the unified profile."""


class NewStore(StoreChanges):
    name: StoreName
    definition: Definition


class Store(Wire):
    object: Literal["memory_store"]
    id: str
    name: str
    created_at: int
    updated_at: int
    description: str | None = None
    metadata: dict[str, str]
    definition: Definition
    favoured_topics: list[str]
    """How user_profile_details was read, with excluded_topics."""
    excluded_topics: list[str]


class Stores(Page):
    data: list[Store]


class StoreDeleted(Wire):
    object: Literal["memory_store.deleted"]
    name: str
    deleted: bool


def _store(listing: Listing) -> Store:
    face, store = listing.face, listing.store
    options = Options(
        user_profile_enabled=store.profile_extraction,
        user_profile_details=face.user_profile_details,
        chat_summary_enabled=store.summaries,
        procedural_memory_enabled=face.procedural,
        default_ttl_seconds=round((store.retention_days or 0) * DAY_SECONDS),
    )
    return Store(
        object="memory_store",
        id=face.id,
        name=face.name,
        created_at=int(face.created_at.timestamp()),
        updated_at=int(face.updated_at.timestamp()),
        description=face.description,
        metadata=face.metadata,
        definition=Definition(chat_model=face.chat_model, embedding_model=face.embedding_model, options=options),
        favoured_topics=[*store.favoured_topics],
        excluded_topics=[*store.excluded_topics],
    )


@api.route("POST")
async def create_store(call: Call, body: NewStore) -> Store:
    """Creates a store, and the agent foundry-NAME that it writes as."""
    options = body.definition.options or Options()
    new = foundry.NewStore(
        name=body.name,
        description=body.description,
        metadata=body.metadata or {},
        chat_model=body.definition.chat_model,
        embedding_model=body.definition.embedding_model,
        user_profile=options.user_profile_enabled,
        user_profile_details=options.user_profile_details,
        chat_summary=options.chat_summary_enabled,
        procedural=options.procedural_memory_enabled,
        retention_days=options.default_ttl_seconds / DAY_SECONDS or None,
    )
    return _store(await call.engine.foundry.stores.create(call.caller, new))


@api.route("GET")
async def list_stores(call: Call, given: Paged) -> Stores:
    """Those that were created through this API, and that this key may see."""
    found = await call.engine.foundry.stores.all(call.caller)
    return Stores(**given.page(found, lambda each: (each.face.created_at, each.face.id), _store))


@api.route("GET", "/{name}")
async def get_store(call: Call, given: InStore) -> Store:
    """One store."""
    return _store(await call.engine.foundry.stores.one(call.caller, given.name))


@api.route("POST", "/{name}")
async def update_store(call: Call, given: InStore, body: StoreChanges) -> Store:
    """Replaces the description or the metadata. What the scopes stand for stays."""
    return _store(await call.engine.foundry.stores.update(call.caller, given.name, body.description, body.metadata))


@api.route("DELETE", "/{name}")
async def delete_store(call: Call, given: InStore) -> StoreDeleted:
    """Erases every scope's messages and memories, and then the store."""
    await call.engine.foundry.stores.delete(call.caller, given.name)
    return StoreDeleted(object="memory_store.deleted", name=given.name, deleted=True)
