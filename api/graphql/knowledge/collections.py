"""Knowledge collections."""

from typing import Annotated

from strawberry import UNSET, Parent

from ....model import knowledge as model
from ..fields import about, argument, input, output, resolver
from ..request import Info
from ..roles import AccessRole

CollectionName = Annotated[str, argument("The collection's name.")]

_DESCRIPTION = "What it holds."
_READERS = "The roles that may read it, beside admins. END_USER also lets an agent read it on behalf of someone."
_AGENTS = "The only agents that may read it. Null for all."
_APPROVAL = "Whether a change waits until another key approves it."
_STALE = "A document is flagged as stale this many days after its `updatedAt`. Null for never."
_MIN_SCORE = "The relevance, from 0 to 1, that a passage needs to be found."


@output
class Collection:
    """Documents that share their readers and rules."""

    name: str = about("Its name.")
    version: int = about("Counts the changes to its settings, from 1.")
    description: str | None = about(_DESCRIPTION)
    readers: list[AccessRole] = about(_READERS)
    agents: list[str] | None = about(_AGENTS)
    requires_approval: bool = about(_APPROVAL)
    stale_after_days: float | None = about(_STALE)
    min_score: float = about(_MIN_SCORE)

    @resolver(int)
    async def passage_count(self, collection: Parent[model.Collection], info: Info) -> int:
        """How many passages a search can find."""
        return await info.context.load(info.context.engine.knowledge.collections.sizes, collection.shelf)


@input
class CollectionInput:
    """A collection's settings. What is left out stays as it is, and null brings back the default."""

    description: str | None = about(_DESCRIPTION, default=UNSET)
    readers: list[AccessRole] | None = about(f"{_READERS} By default all but END_USER.", default=UNSET)
    agents: list[str] | None = about(_AGENTS, default=UNSET)
    requires_approval: bool | None = about(_APPROVAL, default=UNSET)
    stale_after_days: float | None = about(_STALE, default=UNSET)
    min_score: float | None = about(f"{_MIN_SCORE} {model.DEFAULT_MIN_SCORE} by default.", default=UNSET)


@output
class CollectionQuery:
    @resolver(list[Collection])
    async def collections(self, info: Info) -> list[model.Collection]:
        """The knowledge collections that the caller may read, by name."""
        return await info.context.engine.knowledge.collections.all(info.context.caller)


@output
class CollectionMutation:
    @resolver(Collection)
    async def save_collection(
        self,
        info: Info,
        name: CollectionName,
        settings: Annotated[CollectionInput | None, argument("What to change.")] = None,
    ) -> model.Collection:
        """Creates a knowledge collection, or changes its settings."""
        changes = {name: value for name, value in (vars(settings) if settings else {}).items() if value is not UNSET}
        return await info.context.engine.knowledge.collections.save(info.context.caller, name, changes)

    @resolver(bool)
    async def delete_collection(self, info: Info, name: CollectionName) -> bool:
        """Deletes a collection with its documents, unless a grounding uses it. False if there was none."""
        return await info.context.engine.knowledge.collections.delete(info.context.caller, name)
