"""An entry, and the message or step that it is stored as."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from ...model.agentic import Sitting, Utterance
from ...model.base import Id, Json, Moment, Text, Value, parse
from ...model.conversations import Message, Step
from ...model.turns import Role
from ...model.writing import NewStep, StepType
from .wire import Camel

Category = Literal["Message", "Trace", "Entry"]

_ROLES = {
    "user_message": Role.USER,
    "agent_response": Role.AGENT,
    "system_message": Role.SYSTEM,
    "tool_message": Role.TOOL,
}
_STEPS = {
    "agent_reasoning": StepType.REASONING,
    "tool_call": StepType.TOOL_CALL,
    "tool_result": StepType.TOOL_RESULT,
    "llm_call": StepType.LLM,
}
_TYPES: dict[object, str] = {stored: name for name, stored in (_ROLES | _STEPS).items()}
# What a message keeps in its metadata.
_EXTRAS = {"role", "attachments", "variable"}


class Attachment(Camel):
    content_type: Id
    content_url: Value
    """Kept and given back, but never fetched."""


class Entry(Camel):
    participant_id: Id
    id: Id | None = None
    """Sent again with the same content, the entry is stored once."""
    interaction_id: Id | None = None
    type: Id | None = None
    """user_message or agent_response for a Message; agent_reasoning, tool_call or tool_result for a Trace."""
    category: Annotated[Category, BeforeValidator(lambda value: str(value).capitalize())] | None = None
    content: Text | None = None
    role: Id | None = None
    timestamp: Moment | None = None
    attachments: Annotated[list[Attachment], Field(max_length=100)] | None = None
    variable: Json = None


class NewEntry(Entry):
    @model_validator(mode="after")
    def _a_message_says_who_said_what(self) -> Self:
        if self._is_message and (self.type not in _ROLES or self.content is None):
            raise ValueError("a Message needs content, and the type user_message or agent_response")
        if not (self.type or self.category):
            raise ValueError("an entry needs a type or a category")
        return self

    @property
    def _is_message(self) -> bool:
        return self.category == "Message" or (self.category is None and self.type in _ROLES)

    def stored(self, field: str) -> Utterance | NewStep:
        placed = self.model_dump(include={"id", "interaction_id", "timestamp"}, exclude_none=True)
        if self._is_message:
            metadata = self.model_dump(include=_EXTRAS, by_alias=True, exclude_none=True) or None
            message = placed | {"role": _ROLES[self.type or ""], "content": self.content, "metadata": metadata}
            return parse(Utterance, {"speaker": self.participant_id, "message": message}, field)
        type = _STEPS.get(self.type or "", StepType.OTHER)
        rest = self.model_dump(exclude=set(placed), by_alias=True, exclude_none=True)
        side = "output" if type is StepType.TOOL_RESULT else "input"
        return parse(NewStep, placed | {"type": type, "name": self.type, side: rest}, field)


def _as_sent(kept: JsonValue, **known: Any) -> Entry | None:
    """None for what another interface wrote in a shape of its own."""
    try:
        return Entry.model_validate(kept | known) if isinstance(kept, dict) else None
    except ValueError:
        return None


def entry_of(stored: Message | Step, interaction_id: str, sitting: Sitting) -> Entry:
    placed: dict[str, Any] = {"id": stored.id, "interactionId": interaction_id, "timestamp": stored.timestamp}
    agent = sitting.session.agent
    if isinstance(stored, Message):
        speaker = sitting.participants[0].id if stored.role is Role.USER else stored.participant_id or agent
        placed |= {"participantId": speaker, "type": _TYPES[stored.role], "category": "Message"}
        sent = isinstance(stored.metadata, dict) and set(stored.metadata) <= _EXTRAS
        extras = _as_sent(stored.metadata, **placed, content=stored.content) if sent else None
        return extras or Entry.model_construct(**placed, content=stored.content, variable=stored.metadata)
    placed["type"] = _TYPES.get(stored.type) or stored.name
    category = "Entry" if stored.type is StepType.OTHER else "Trace"
    if entry := _as_sent(stored.input or stored.output, **placed):
        return entry.model_copy(update={"category": entry.category or category})
    parts = {"name": stored.name, "input": stored.input, "output": stored.output, "error": stored.error}
    variable = {name: value for name, value in parts.items() if value is not None}
    return Entry.model_construct(**placed, participant_id=agent, category=category, variable=variable)
