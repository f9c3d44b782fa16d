"""Writing a conversation down, and handing it on."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ...model import conversations
from ...model.access import Scope
from ...model.base import Id, Model, Text, parse
from ...model.writing import MAX_ENTRIES, Handoff, Writing
from .binding import Binding, Named, required
from .tool import Answer, Effect, tool


class Session(Answer):
    conversation_id: str
    session_id: str
    agent: str
    restricted: bool = Field(description="Whether its agent sees only this conversation.")

    @classmethod
    def of(cls, session: conversations.Session) -> "Session":
        ids = {"conversation_id": session.conversation_id, "session_id": session.id}
        return cls(**ids, agent=session.agent, restricted=session.restricted)


class Message(Model):
    role: Annotated[Literal["USER", "AGENT"], Field(description="USER is only for the person's own words.")]
    content: Text = Field(description="Word for word.")
    id: Id | None = Field(default=None, description="With an id, sending it again stores nothing twice.")


class SaveMessages(Named):
    needs: ClassVar = ("conversation_id",)

    conversation_id: Id | None = Field(default=None, description="The same for a whole conversation, and unique to it.")
    messages: list[Message] = Field(min_length=1, max_length=MAX_ENTRIES, description="In the order said.")
    wait: bool = Field(default=False, description="Whether to answer only once facts have been drawn from them.")


@tool(Scope.MEMORY_WRITE, version=1, effect=Effect.ADDS)
async def save_messages(binding: Binding, asked: SaveMessages) -> Session:
    """Adds turns to the person's conversation. Facts, preferences and open requests are then drawn from their own
    words. Use it once for each turn, unless the application already records the conversation."""
    conversation_id = required("conversation_id", binding.conversation(asked.conversation_id))
    messages = [each.model_dump(exclude_none=True) for each in asked.messages]
    owner = await binding.owner(asked)
    writing = parse(Writing, {**dict(owner), "conversation_id": conversation_id, "messages": messages})
    return Session.of(await binding.engine.conversations.remember(binding.caller, writing, wait=asked.wait))


class HandOff(Model):
    conversation_id: Id = Field(description="The conversation to hand over.")
    session_id: Id = Field(description="Your session in it, which this closes.")
    to_agent: Id | None = Field(default=None, description="The registered agent that takes over.")
    to_employee: Id | None = Field(default=None, description="The employee who takes over.")
    restricted: bool = Field(default=False, description="Whether the receiver gets this conversation and nothing else.")


@tool(Scope.MEMORY_WRITE, version=1, effect=Effect.ADDS)
async def hand_off(binding: Binding, asked: HandOff) -> Session:
    """Closes your session and opens the next for another agent or an employee, who sees the conversation at once, so
    that the person need not repeat themselves."""
    return Session.of(await binding.engine.conversations.hand_off(binding.caller, parse(Handoff, dict(asked))))
