"""Agents and memory stores."""

from typing import Annotated

import strawberry

from ...model import agents, stores
from ...model.stores import Consolidation, ParameterType, StorePreset
from .fields import about, argument, build, enum, given, input, output, resolver
from .request import Info

enum(ParameterType, "The type of a parameter's values.", STRING="Text.", NUMBER="A number.", BOOLEAN="True or false.")
enum(
    Consolidation,
    "What a new value does to a parameter.",
    REPLACE="The latest value holds.",
    APPEND="Every value is kept, with its time.",
)
enum(StorePreset, "Ready-made settings.", LONG_TERM="Memory is kept for ever.", SHORT_TERM="Memory lasts 30 days.")

AgentName = Annotated[str, argument("The name of a registered agent.")]
StoreName = Annotated[str, argument("The memory store's name.")]


@output
class Agent:
    """A program that remembers conversations and asks for context."""

    name: str = about("Its unique name.")
    label: str | None = about("A name for people to read.")
    source: str | None = about("The source in which it reads every owner id.")
    store: str = about("The memory store that it reads and writes.")
    parent: str | None = about("The agent whose store and ids it shares.")


@output
class Parameter:
    """A detail that a store looks for in conversations, such as a membership tier."""

    name: str = about("Unique in its store. Without its spaces, it names the variable.")
    type: ParameterType = about("The type of its values.")
    description: str = about("What to look for.")
    allowed_values: list[str] = about("The values that it may take; empty for any.")
    consolidation: Consolidation = about("What a new value does.")


@input
class ParameterInput:
    """A detail to look for in conversations."""

    name: str = about("Unique in its store. Without its spaces, it names the variable.")
    type: ParameterType | None = about("STRING by default.", default=None)
    description: str = about("What to look for, written as an instruction.")
    allowed_values: list[str] | None = about("The values that it may take; any by default.", default=None)
    consolidation: Consolidation | None = about("REPLACE by default.", default=None)


@output
class MemoryStore:
    """The unit of sharing and of policy: agents see each other's memories only within a store."""

    name: str = about("Its unique name.")
    enabled: bool = about("When off, no message is kept and no context is given.")
    summaries: bool = about("Whether sessions are summarised.")
    profile_extraction: bool = about("Whether facts and preferences are extracted.")
    retention_days: float | None = about("How long memory lasts; null for ever.")
    debounce_seconds: float = about("How long a session must be quiet before extraction starts.")
    idle_seconds: float = about("How long a session must be quiet before it is summarised.")
    favoured_topics: list[str] = about("Topics that rank higher.")
    excluded_topics: list[str] = about("Topics on which nothing is extracted.")
    parameters: list[Parameter] = about("Custom details to look for.")


@input
class MemoryStoreInput:
    """Settings to change. Those left out stay as they are."""

    enabled: bool | None = about("When off, no message is kept and no context is given.", default=None)
    summaries: bool | None = about("Whether sessions are summarised.", default=None)
    profile_extraction: bool | None = about("Whether facts and preferences are extracted.", default=None)
    retention_days: float | None = about(
        "Older memory is hidden at once and then deleted. Null keeps it for ever.", default=strawberry.UNSET
    )
    debounce_seconds: float | None = about("Quiet time before extraction starts.", default=None)
    idle_seconds: float | None = about("Quiet time before a session is summarised.", default=None)
    favoured_topics: list[str] | None = about("Topics that rank higher.", default=None)
    excluded_topics: list[str] | None = about("Topics on which nothing is extracted.", default=None)
    parameters: list[ParameterInput] | None = about("Replaces the custom details to look for.", default=None)


@output
class AgentQuery:
    @resolver(Agent | None)
    async def agent(self, info: Info, name: AgentName) -> agents.Agent | None:
        """One agent."""
        known = await info.context.engine.catalogs.agents(info.context.caller)
        return next((agent for agent in known if agent.name == name), None)

    @resolver(list[Agent], name="agents")
    async def all_agents(self, info: Info) -> list[agents.Agent]:
        """The agents of the stores that this key may see."""
        return await info.context.engine.catalogs.agents(info.context.caller)

    @resolver(list[MemoryStore])
    async def memory_stores(self, info: Info) -> list[stores.Store]:
        """The memory stores that this key may see."""
        return await info.context.engine.catalogs.stores(info.context.caller)


@output
class AgentMutation:
    @resolver(Agent)
    async def register_agent(
        self,
        info: Info,
        name: Annotated[str, argument("A unique name, without a colon.")],
        source: Annotated[
            str | None,
            argument(
                "Reads every owner id in this source. Without one, ids are `source:sourceId`, or bare and private."
            ),
        ] = None,
        store: Annotated[str | None, argument("Its memory store; `default` unless given.")] = None,
        parent: Annotated[str | None, argument("An agent whose store and ids it shares.")] = None,
        label: Annotated[str | None, argument("A name for people to read.")] = None,
    ) -> agents.Agent:
        """Registers an agent, usable at once. Registering again is harmless, but may change only the label."""
        wanted = build(agents.Registration, name=name, source=source, store=store, parent=parent, label=label)
        return await info.context.engine.catalogs.register_agent(info.context.caller, wanted)

    @resolver(MemoryStore)
    async def save_memory_store(
        self,
        info: Info,
        name: StoreName,
        settings: Annotated[MemoryStoreInput | None, argument("What to change.")] = None,
        preset: Annotated[StorePreset | None, argument("Settings to start from.")] = None,
    ) -> stores.Store:
        """Creates a memory store, or changes its settings."""
        changes: dict[str, object] = (preset.settings if preset else {}) | (given(settings) or {})
        if settings and settings.retention_days is None:
            changes["retention_days"] = None
        return await info.context.engine.catalogs.save_store(info.context.caller, name, changes)
