"""Engagement types."""

from typing import Annotated

from ....model import engagements
from ....model.base import parse
from ....model.scalars import FieldType
from ..fields import about, argument, enum, given, input, output, resolver
from ..request import Info

enum(
    FieldType,
    "The type of a value.",
    TEXT="Text.",
    NUMBER="A whole or decimal number.",
    MONEY="An exact amount with its currency.",
    BOOLEAN="True or false.",
    DATE="A day, as YYYY-MM-DD.",
    TIME="A moment, in ISO 8601 with its offset.",
    ANY="Whatever a custom attribute holds. No field is declared so.",
)

Name = Annotated[str, argument("Its name.")]
WORD = "Letters, digits and underscores, starting with a letter."
DESCRIPTION = "What it means, for people and agents."
VERSION = "1, then one more for each change."
_REQUIRED = "Whether an engagement without it is refused."
_CURRENCY = "For MONEY: the currency of an amount that is sent without one."
_PARENT = "The type that each of these is a part of."
_RELATION = "What the parent calls its parts of this type, such as `items`."


@output
class EngagementField:
    """One field of an engagement type."""

    name: str = about(WORD)
    type: FieldType = about("The type of its values.")
    required: bool = about(_REQUIRED)
    currency: str | None = about(_CURRENCY)
    description: str | None = about(DESCRIPTION)


@input
class EngagementFieldInput:
    """One field of an engagement type."""

    name: str = about(WORD)
    type: FieldType = about("The type of its values.")
    required: bool | None = about(_REQUIRED, default=None)
    currency: str | None = about(_CURRENCY, default=None)
    description: str | None = about(DESCRIPTION, default=None)


@output
class EngagementType:
    """A declared kind of engagement, such as an order."""

    name: str = about(WORD)
    version: int = about(VERSION)
    description: str | None = about(DESCRIPTION)
    fields: list[EngagementField] = about("Those that the caller may see.")
    parent: str | None = about(_PARENT)
    relation: str | None = about(_RELATION)


@input
class EngagementTypeInput:
    """The whole of an engagement type."""

    name: str = about(WORD)
    description: str | None = about(DESCRIPTION, default=None)
    fields: list[EngagementFieldInput] | None = about("Up to 200.", default=None)
    parent: str | None = about(_PARENT, default=None)
    relation: str | None = about(_RELATION, default=None)


@output
class TypeQuery:
    @resolver(list[EngagementType])
    async def engagement_types(self, info: Info) -> list[engagements.EngagementType]:
        """The declared types, by name."""
        return await info.context.engine.engagements.types.all(info.context.caller)


@output
class TypeMutation:
    @resolver(EngagementType)
    async def save_engagement_type(
        self, info: Info, type: Annotated[EngagementTypeInput, argument("The type.")]
    ) -> engagements.EngagementType:
        """Declares or replaces a type. While it has engagements, it keeps its parent, its fields and their types."""
        wanted = parse(engagements.EngagementType, given(type), "type")
        return await info.context.engine.engagements.types.save(info.context.caller, wanted)

    @resolver(bool)
    async def delete_engagement_type(self, info: Info, name: Name) -> bool:
        """Deletes a type that has no engagements and that nothing uses; false if there was none."""
        return await info.context.engine.engagements.types.delete(info.context.caller, name)
