"""Masks what must never be stored, on its way in."""

from dataclasses import replace
from typing import Any, TypeVar

from ...graph.memory.appending import Append
from ...memory.masking import asks_for_secret, mask, mask_json
from ...model.agents import Catalog
from ...model.base import Model
from ...model.policies import Mask
from ...model.turns import Role
from ...model.writing import NewMessage

M = TypeVar("M", bound=Model)


def masked(append: Append, catalog: Catalog) -> Append:
    writing, also = append.writing, catalog.protection.masks
    messages: list[NewMessage] = []
    # Whether the last stored message asked for a secret is known only in the graph, under the lock.
    if_asked, asked = None, False
    for message in writing.messages:
        is_answer = message.role is Role.USER
        content = mask(message.content, also, is_answer and asked)
        if is_answer and not messages:
            if_asked = mask(message.content, also, True)
        asked = not is_answer and asks_for_secret(message.content)
        messages.append(_fields(message, also, "metadata", content=content))
    changes = {
        "messages": tuple(messages),
        "steps": tuple(_fields(step, also, "name", "input", "output", "error") for step in writing.steps),
        "details": _fields(writing.details, also, "name", "metadata"),
    }
    return replace(append, writing=writing.model_copy(update=changes), if_asked=if_asked, asks_for_secret=asked)


def _fields(model: M, also: tuple[Mask, ...], *names: str, **changes: Any) -> M:
    changes |= {name: mask_json(value, also) for name in names if (value := getattr(model, name)) is not None}
    return model.model_copy(update=changes) if changes else model
