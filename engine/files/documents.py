"""JSON Lines, flattened into a table."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl
from pydantic import JsonValue

from ...model.errors import UnreadableFile
from .headers import MAX_HEADER_LENGTH, key
from .table import Table, check_width, empty
from .vocabulary import MESSAGE_ROLES

MAX_DEPTH = 20
BATCH_ROWS = 50_000
# The messages of a conversation become a row each, with their own keys under this prefix.
MESSAGE = "message."
UNREAD = "unread text"

Flat = dict[str, str | None]
# Numbers stay as they were written, so that a long id loses no digit.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).decode


def read_documents(name: str, text: str) -> Table:
    lines: list[int] = []
    faults: list[str | None] = []
    batches: list[pl.DataFrame] = []
    batch: list[Flat] = []
    names: dict[str, None] = {}
    for line, row, fault in _rows(name, text):
        lines.append(line)
        faults.append(fault)
        batch.append(row)
        if not names.keys() >= row.keys():
            names |= dict.fromkeys(row)
            check_width(name, len(names))
        if len(batch) == BATCH_ROWS:
            batches.append(_frame(batch, names))
            batch = []
    if not names:
        raise empty(name)
    if all(faults):
        raise UnreadableFile(f"{name}, line {lines[0]}, {faults[0]}.", "Write one JSON object a line.")
    cells = pl.concat([*batches, _frame(batch, names)], how="diagonal")
    return Table(name, cells, pl.Series(lines), pl.Series(faults, dtype=pl.String))


def _frame(rows: list[Flat], names: Iterable[str]) -> pl.DataFrame:
    return pl.DataFrame({name: pl.Series([row.get(name) for row in rows], dtype=pl.String) for name in names})


def _rows(name: str, text: str) -> Iterator[tuple[int, Flat, str | None]]:
    for line, source in enumerate(_sources(name, text), 1):
        if not source.strip():
            continue
        try:
            document: JsonValue = _decode(source)
            if not isinstance(document, dict):
                raise ValueError("it is not an object")
            # JSON can hold half of a surrogate pair, but text cannot: encoding it raises.
            if "\\ud" in source or "\\uD" in source:
                json.dumps(document, ensure_ascii=False).encode()
            rows = list(_messages(document))
        except (ValueError, RecursionError) as error:
            yield line, {UNREAD: source}, f"is not usable JSON ({getattr(error, 'msg', error)})"
        else:
            yield from ((line, row, None) for row in rows if row)


def _sources(name: str, text: str) -> list[str]:
    """One JSON array is read too; its items then count as lines."""
    if not text.lstrip().startswith("["):
        return text.split("\n")
    try:
        items: list[Any] = _decode(text)
        return [json.dumps(item) for item in items]
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(f"{name} is not valid JSON ({error}).", "Write one JSON object a line.") from None


def _messages(document: dict[str, JsonValue]) -> Iterator[Flat]:
    for name, value in document.items():
        if isinstance(value, list) and any(map(_is_message, value)):
            conversation = _flatten({**document, name: None}, "", {})
            del conversation[name]
            yield from (_flatten(_as_message(message), MESSAGE, dict(conversation)) for message in value)
            return
    yield _flatten(document, "", {})


def _is_message(value: JsonValue) -> bool:
    keys = set(map(key, value)) if isinstance(value, dict) else set[str]()
    # A list such as [{"type": "home", "value": ...}] holds contact points, not messages.
    return not keys.isdisjoint(set(MESSAGE_ROLES["role"]) - {"type"}) and not keys.isdisjoint(MESSAGE_ROLES["content"])


def _as_message(value: JsonValue) -> dict[str, JsonValue]:
    if not isinstance(value, dict):
        raise ValueError("a message is not an object")
    return value


def _flatten(document: dict[str, JsonValue], prefix: str, row: Flat, depth: int = 0) -> Flat:
    """`{"a": {"b": 1}}` gives `a.b`, and a list of objects `a.1.b`, `a.2.b`. Other lists stay JSON."""
    if depth > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
    for name, value in document.items():
        name = (prefix + name)[:MAX_HEADER_LENGTH]
        if value is None or isinstance(value, str):
            row[name] = value
        elif isinstance(value, dict):
            _flatten(value, f"{name}.", row, depth + 1)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            if texts := [
                part["text"]
                for part in value
                if isinstance(part, dict) and part.get("type") == "text" and "text" in part
            ]:
                row[name] = "\n".join(map(str, texts))
            else:
                _flatten({str(place): item for place, item in enumerate(value, 1)}, f"{name}.", row, depth + 1)
        else:
            row[name] = json.dumps(value, ensure_ascii=False) if value != [] else None
    return row
