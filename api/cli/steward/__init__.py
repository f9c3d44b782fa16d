"""The steward's commands."""

import typer

from .decisions import decisions
from .events import events
from .profiles import delete, erase, explain, export, households, try_records
from .reports import evaluate, refusals, review, values
from .rules import rules


def register(app: typer.Typer) -> None:
    for command in (explain, households, review, refusals, values, evaluate, events, export, delete, erase):
        app.command()(command)
    app.command("try")(try_records)
    app.add_typer(rules, name="rules")
    app.add_typer(decisions, name="decide")
