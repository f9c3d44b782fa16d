"""A tool: one use case, described for a model. MCP offers it as a tool, and A2A as a skill."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from inspect import getdoc
from typing import Any, cast, get_type_hints

from ...model.access import Scope
from ...model.base import Model, parse
from ...model.errors import Forbidden, KithgraphError
from ..http.exchange import note_error
from .binding import Binding

logger = logging.getLogger("kithgraph")


class Answer(Model):
    def __str__(self) -> str:
        """What a model reads."""
        return self.model_dump_json(exclude_none=True)


class Effect(Enum):
    READS = auto()
    ADDS = auto()
    DELETES = auto()


Run = Callable[[Binding, Any], Awaitable[Answer]]


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    # Raised when an argument or a result's field is added. A change that would break a caller takes a new name.
    version: int
    description: str
    arguments: type[Model]
    answer: type[Answer]
    scopes: frozenset[Scope]
    effect: Effect
    # Any condition beyond the scopes.
    when: Callable[[Binding], bool]
    run: Run

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def is_open_to(self, binding: Binding) -> bool:
        return self.scopes <= binding.caller.scopes and self.when(binding)

    async def call(self, binding: Binding, arguments: Mapping[str, object]) -> Answer:
        """Raises only our own errors: a library would send any other's text to the caller."""
        try:
            if not self.is_open_to(binding):
                raise Forbidden(f"This connection may not use {self.name}.", "Use a key that is allowed to.")
            return await self.run(binding, parse(self.arguments, arguments))
        except KithgraphError as error:
            note_error(error.code)
            raise
        except Exception:
            logger.exception("A tool failed")
            note_error(KithgraphError.code)
            raise KithgraphError("kithgraph failed unexpectedly.", "The server's log has the details.") from None


def tool(
    *scopes: Scope, version: int, effect: Effect = Effect.READS, when: Callable[[Binding], bool] = lambda _: True
) -> Callable[[Run], Tool]:
    """Takes the name, the description and the two models from the function."""

    def declare(run: Run) -> Tool:
        hints, description = get_type_hints(run), " ".join(cast(str, getdoc(run)).split())
        return Tool(
            run.__name__, version, description, hints["asked"], hints["return"], frozenset(scopes), effect, when, run
        )

    return declare
