"""Whole, named, parameterised statements, and numbered migrations."""

import re
from functools import cache
from pathlib import Path
from typing import LiteralString, cast

FOLDER = Path(__file__).parent


@cache
def statement(name: str) -> LiteralString:
    """The statement in `<name>.cypher`, such as `memory/append`. It is sent with every run, so it is made short."""
    text = (FOLDER / f"{name}.cypher").read_text("utf-8")
    return cast(LiteralString, re.sub(r"(?m)^\s*(?://.*\n\s*)*", "", text))
