"""Refuses oversized variables before they are checked against the schema, which is slow for each value."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from ...model.errors import LimitExceeded

MAX_ITEMS = 20_000
MAX_VALUES = 500_000


def check_variables(variables: Mapping[str, Any]) -> None:
    pending: list[Collection[Any]] = [variables.values()]
    values = 0
    while pending:
        items = pending.pop()
        values += len(items)
        if values > MAX_VALUES:
            raise LimitExceeded(f"The variables hold over {MAX_VALUES:,} values.", "Send less at a time.")
        objects = [cast(dict[str, Any], item).values() for item in items if isinstance(item, dict)]
        if len(objects) > MAX_ITEMS:
            raise LimitExceeded(f"A list in the variables holds over {MAX_ITEMS:,} objects.", "Send less at a time.")
        pending += objects
        pending += [item for item in items if isinstance(item, list)]
