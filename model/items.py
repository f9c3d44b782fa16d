"""Items: JSON values that an agent framework keeps about a person, under a namespace and a key."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field, JsonValue

from .base import Id, JsonObject, Model, Moment, Text
from .paging import MAX_PAGE_SIZE

MAX_ITEM_BYTES = 64_000

Namespace = Annotated[tuple[Id, ...], Field(max_length=20)]


def _small(value: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if len(json.dumps(value, ensure_ascii=False).encode()) > MAX_ITEM_BYTES:
        raise ValueError(f"must be at most {MAX_ITEM_BYTES:,} bytes of JSON")
    return value


class Place(Model):
    namespace: Namespace = ()
    key: Id


class Places(Model):
    places: Annotated[tuple[Place, ...], Field(max_length=MAX_PAGE_SIZE)]


class NewItem(Place):
    value: Annotated[JsonObject, AfterValidator(_small)]
    # The words by which it is found: None for those of the value, and empty for none.
    text: Text | None = None
    ttl_seconds: Annotated[float, Field(gt=0, le=36_500 * 86_400)] | None = None


class Item(Model):
    """What a statement carries when it stands for an item."""

    namespace: tuple[str, ...]
    key: str
    value: dict[str, JsonValue]
    created_at: Moment
    updated_at: Moment
    ttl_seconds: float | None = None
    # It replaced another record's value, and so may repeat it.
    derived: bool = False

    def reworded(self, text: str, at: datetime) -> "Item":
        """A correction of its words takes the place of the value that they stood for."""
        return self.model_copy(update={"value": {"text": text}, "updated_at": at, "derived": False})

    def veiled(self, veil: Callable[[JsonValue], JsonValue]) -> "Item":
        shown = {"namespace": tuple(map(veil, self.namespace)), "key": veil(self.key), "value": veil(self.value)}
        return self.model_copy(update=shown)


class ItemSearch(Model):
    prefix: Namespace = ()
    filter: JsonObject | None = None
    query: Text | None = None
    limit: Annotated[int, Field(ge=0, le=MAX_PAGE_SIZE)] = 10
    offset: Annotated[int, Field(ge=0)] = 0


@dataclass(frozen=True, slots=True)
class StoredItem:
    namespace: tuple[str, ...]
    key: str
    value: dict[str, JsonValue]
    created_at: datetime
    updated_at: datetime
    expires_at: datetime | None
    score: float | None = None
