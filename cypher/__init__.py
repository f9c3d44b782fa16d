"""Whole, named, parameterised statements, and numbered migrations."""

from functools import cache
from pathlib import Path
from typing import LiteralString, cast

FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> LiteralString:
    """The statement in `<name>.cypher`, such as `memory/append`."""
    return cast(LiteralString, (FOLDER / f"{name}.cypher").read_text("utf-8"))
