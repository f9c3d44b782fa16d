"""Log lines as JSON, with nothing in them that a caller or a customer wrote."""

import logging
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import orjson

from .exchange import current


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "kithgraph":
        return record.getMessage()
    # Libraries put values in their arguments, or after their opening words.
    if record.args:
        return str(record.msg)
    return re.split(r"[^\w %.,-]", str(record.msg), maxsplit=1)[0].strip()


def _exceptions(error: BaseException | None) -> Iterator[dict[str, Any]]:
    """The error and its causes, without their messages, which may quote a customer."""
    seen: set[int] = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        frames = traceback.walk_tb(error.__traceback__)
        stack = [f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}" for frame, line in frames]
        kind = f"{type(error).__module__}.{type(error).__qualname__}"
        # These two take their codes from fixed lists.
        code = getattr(error, "code", None) if kind.startswith(("kithgraph.", "neo4j.")) else None
        yield {"type": kind, "code": code, "stack": stack}
        error = error.__cause__ or error.__context__


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _message(record),
            **getattr(record, "facts", {}),
        }
        if exchange := current.get():
            line["requestId"] = exchange.id
        if record.exc_info:
            line["exceptions"] = list(_exceptions(record.exc_info[1]))
        return orjson.dumps(line).decode()


def configuration(level: str) -> dict[str, Any]:
    """For `logging.config`. Libraries stay at warnings, as their lower levels log statements and values."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": "WARNING", "handlers": ["stderr"]},
        # The driver would add a line for each broken connection to the one for the request that it failed.
        "loggers": {"kithgraph": {"level": level.upper()}, "neo4j": {"level": "CRITICAL"}},
    }
