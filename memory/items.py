"""Items as statements: the words that stand for a value, and the filters and ranking of a search."""

import operator
import secrets
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from pydantic import JsonValue

from ..model.base import MAX_VALUE_LENGTH
from ..model.errors import InvalidInput
from ..model.insights import InsightType, Statement
from ..model.items import Item, Place
from .claims import digest
from .extraction.languages import is_critical
from .recall.vectors import unit

Test = Callable[[JsonValue], bool]

_EQUALITIES = {"$eq": operator.eq, "$ne": operator.ne}
_ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def slot_of(place: Place | Item) -> str:
    """A slot holds one value at a time, so of two merged records' values the later stands."""
    return f"item{digest(place.namespace, place.key)}"


def words_of(value: JsonValue) -> str:
    """A lone text speaks for itself. Anything more needs its fields' names."""
    leaves = list(_leaves(value, ""))
    if len(leaves) == 1 and isinstance(text := leaves[0][1], str) and " " in text:
        return text
    return "; ".join(f"{name}: {leaf}" for name, leaf in leaves)


def _leaves(value: JsonValue, name: str) -> Iterator[tuple[str, JsonValue]]:
    if isinstance(value, dict):
        for inner_name, inner in value.items():
            yield from _leaves(inner, f"{name} {inner_name.replace('_', ' ')}".strip())
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, name)
    elif value not in (None, ""):
        yield name, value


def stated(item: Item, text: str, at: datetime) -> Statement:
    text = text.strip()[:MAX_VALUE_LENGTH]
    return Statement(
        id=secrets.token_hex(10),
        type=InsightType.MEMORY,
        text=text,
        slot=slot_of(item),
        critical=is_critical(text),
        said_at=at,
        expires_at=at + timedelta(seconds=item.ttl_seconds) if item.ttl_seconds else None,
        item=item,
    )


def similarities(query: bytes, vectors: Mapping[str, bytes]) -> dict[str, float]:
    asked = unit(query)
    return {id: round(float(asked @ unit(vector)), 4) for id, vector in vectors.items()}


def passing(wanted: JsonValue) -> Test:
    """An object's fields must each pass, in turn an object or operators; anything else must be equal."""
    if not isinstance(wanted, dict):
        return lambda value: value == wanted
    if any(name.startswith("$") for name in wanted):
        tests = [_comparison(name, operand) for name, operand in wanted.items()]
        return lambda value: all(test(value) for test in tests)
    fields = {name: passing(inner) for name, inner in wanted.items()}
    return lambda value: isinstance(value, dict) and all(test(value.get(name)) for name, test in fields.items())


def _comparison(name: str, operand: Any) -> Callable[[Any], bool]:
    if name in _EQUALITIES:
        return lambda value: _EQUALITIES[name](value, operand)
    if name not in _ORDERS:
        known = ", ".join([*_EQUALITIES, *_ORDERS])
        raise InvalidInput(f"The filter has no operator {name[:40]!r}.", f"Use one of {known}.", "filter")
    if not isinstance(operand, str | int | float):
        raise InvalidInput(f"{name} compares numbers or texts.", "Give it one of those.", "filter")
    kind = str if isinstance(operand, str) else (int, float)
    return lambda value: isinstance(value, kind) and _ORDERS[name](value, operand)
