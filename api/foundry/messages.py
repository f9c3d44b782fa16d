"""Reads the input items of OpenAI's Responses API as messages."""

from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from ...model.base import MAX_TEXT_LENGTH, Id, Text, parse
from ...model.turns import Role
from ...model.writing import MAX_ENTRIES, NewMessage
from ..rest import Wire
from .wire import Scoped

_ROLES = {
    "user": Role.USER,
    "assistant": Role.AGENT,
    "system": Role.SYSTEM,
    "developer": Role.SYSTEM,
    "tool": Role.TOOL,
}


class Part(Wire):
    """Images, files and audio have no text, and are left out."""

    text: Text | None = None


class InputItem(Wire):
    """A message, or a function's output. Items of other types are left out."""

    type: Id | None = None
    role: Annotated[str, Field(pattern=f"^({'|'.join(_ROLES)})$")] | None = None
    content: Text | list[Part] | None = None
    output: JsonValue = None

    @property
    def said(self) -> tuple[Role, str]:
        if self.role is None:
            return Role.TOOL, self.output if self.type == "function_call_output" and isinstance(
                self.output, str
            ) else ""
        parts = self.content if isinstance(self.content, list) else [Part(text=self.content)]
        return _ROLES[self.role], "\n".join(part.text for part in parts if part.text)

    @model_validator(mode="after")
    def _a_message_has_a_role(self) -> Self:
        if self.role is None and self.type in (None, "message") and self.content:
            raise ValueError("a message needs a role, since only the user's words become their memories")
        return self


class WithItems(Scoped):
    items: Text | Annotated[list[InputItem], Field(max_length=MAX_ENTRIES)] | None = None
    """Plain text stands for one message of the user."""

    def _said(self) -> list[tuple[Role, str]]:
        said = [(Role.USER, self.items)] if isinstance(self.items, str) else [each.said for each in self.items or ()]
        return [(role, text) for role, text in said if text.strip()]

    @property
    def messages(self) -> list[NewMessage]:
        return [parse(NewMessage, {"role": role, "content": text}, "items") for role, text in self._said()]

    @property
    def query(self) -> str | None:
        """The user's last message, or failing that anyone's."""
        said = self._said()
        own = [text for role, text in said if role is Role.USER] or [text for _, text in said]
        return own[-1][:MAX_TEXT_LENGTH] if own else None
