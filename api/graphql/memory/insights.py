"""Insights, and the verbs that change them."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, Parent

from ....model import conversations
from ....model import insights as model
from ....model.editing import NewMemory
from ....model.insights import InsightType
from ..agents import AgentName
from ..fields import about, argument, build, enum, output, resolver
from ..request import Info
from .arguments import OwnerId, OwnerKind, owner
from .messages import Message

enum(
    InsightType,
    "What kind of thing is known.",
    FACT="Something true of the person.",
    PREFERENCE="Something that they like or dislike.",
    SUMMARY="What happened in a session.",
    MEMORY="A dated plan or event, or a note that a caller added.",
    OPEN_INTENT="Something that they asked for and have not yet got.",
    PARAMETER="A value of one of the store's custom parameters.",
)

InsightId = Annotated[ID, argument("The insight's id.")]


def stated(graphql_type: Any, attribute: str, description: str) -> Any:
    """A field of the statement whose words stand for the insight."""

    def read(insight: Parent[model.Insight]) -> object:
        return getattr(insight.statement, attribute)

    return strawberry.field(read, graphql_type=graphql_type, description=description)


@output
class Quote:
    """The words that an insight rests on."""

    message: conversations.Message = strawberry.field(graphql_type=Message, description="The message they are in.")
    text: str = about("The words.")
    start: int = about("Where they begin, in characters.")
    end: int = about("Where they end, in characters.")


@output
class Insight:
    """One thing known about a person, folded from all that they said on it."""

    id: ID = about("Stays the same as evidence grows.")
    type = stated(InsightType, "type", "What kind of thing it is.")
    text = stated(str, "text", "In the speaker's language and words.")
    confidence: float = about("From 0 to 1. It grows with evidence.")
    active: bool = about("Whether it still holds.")
    pinned: bool = about("Whether a caller asked for it to be in every context.")
    critical = stated(bool, "critical", "Whether it must never be missed, like an allergy.")
    slot = stated(str | None, "slot", "What it is about, such as `residence` or a parameter's name.")
    value = stated(str | None, "value", "The value that it gives.")
    strength = stated(float | None, "strength", "For a preference, from -1 (hates) to 1 (loves).")
    starts_at = stated(datetime | None, "starts_at", "When its plan or event begins.")
    ends_at = stated(datetime | None, "ends_at", "When its plan or event ends.")
    valid_from: datetime = about("When it was first said.")
    valid_to: datetime | None = about("When it stopped holding, or will.")
    superseded_by: ID | None = about("The insight that took its place.")
    conversation_id = stated(ID | None, "conversation_id", "The conversation that its words come from.")
    session_id = stated(ID | None, "session_id", "The session that its words come from.")
    extractor = stated(str | None, "extractor", "The extractor and its version; null for a caller's own.")

    @resolver(list[Message])
    def evidence(self, insight: Parent[model.Insight], info: Info) -> Awaitable[list[conversations.Message]]:
        """The messages that it rests on, oldest first."""
        return _evidence(insight, info)

    @resolver(list[Quote])
    async def quotes(self, insight: Parent[model.Insight], info: Info) -> list[Quote]:
        """The words that it rests on."""
        return [
            Quote(message=message, text=message.content[span.start : span.end], start=span.start, end=span.end)
            for message in await _evidence(insight, info)
            for span in insight.citations
            if span.turn_key == message.key
        ]


def _evidence(insight: model.Insight, info: Info) -> Awaitable[list[conversations.Message]]:
    keys = tuple({citation.turn_key for citation in insight.citations})
    info.context.spend(len(keys))
    return info.context.load(info.context.engine.walk.messages, keys)


@output
class InsightMutation:
    @resolver(Insight | None)
    async def add_memory(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        text: Annotated[str, argument("What to remember; for a parameter, its value.")],
        type: Annotated[InsightType | None, argument("MEMORY by default.")] = None,
        parameter: Annotated[str | None, argument("The store's parameter that this is a value of.")] = None,
        critical: Annotated[bool | None, argument("Whether it must never be missed; guessed by default.")] = None,
        expires_at: Annotated[datetime | None, argument("When it stops holding.")] = None,
        owner_kind: OwnerKind = None,
    ) -> model.Insight | None:
        """Remembers something that no message says. The same thing twice is one insight."""
        new = build(NewMemory, text=text, type=type, parameter=parameter, critical=critical, expires_at=expires_at)
        return await info.context.engine.edits.add(info.context.caller, owner(agent, owner_id, owner_kind), new)

    @resolver(Insight | None)
    async def correct_memory(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        id: InsightId,
        text: Annotated[str, argument("The right words.")],
        owner_kind: OwnerKind = None,
    ) -> model.Insight | None:
        """Gives an insight new words. It keeps its id, and the correction survives extracting again."""
        person = owner(agent, owner_id, owner_kind)
        return await info.context.engine.edits.correct(info.context.caller, person, id, text)

    @resolver(Insight | None)
    async def pin_memory(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        id: InsightId,
        pinned: Annotated[bool, argument("False takes the pin out.")] = True,
        owner_kind: OwnerKind = None,
    ) -> model.Insight | None:
        """Puts an insight in every context, whatever the query."""
        person = owner(agent, owner_id, owner_kind)
        return await info.context.engine.edits.pin(info.context.caller, person, id, pinned)

    @resolver(bool)
    async def delete_memory(
        self, info: Info, agent: AgentName, owner_id: OwnerId, id: InsightId, owner_kind: OwnerKind = None
    ) -> bool:
        """Deletes an insight for good: old messages never yield it again. The messages themselves stay."""
        await info.context.engine.edits.delete(info.context.caller, owner(agent, owner_id, owner_kind), id)
        return True
