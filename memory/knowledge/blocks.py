"""A document's structure, whatever its format."""

from dataclasses import dataclass, field

from pydantic import JsonValue


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, or the items of a list, the rows of a table or the lines of code. It is cut between its lines."""

    lines: list[str]
    page: int | None = None


@dataclass(slots=True)
class Outline:
    parts: list[Heading | Block] = field(default_factory=list[Heading | Block])
    # What the document says of itself: its title, or its front matter.
    about: dict[str, JsonValue] = field(default_factory=dict[str, JsonValue])


def squeezed(text: str) -> str:
    return " ".join(text.split())
