"""The `kithgraph` command."""

import atexit
import gc
import signal
import sys
from io import TextIOWrapper
from typing import cast

import typer
from rich.console import Console

from . import steward
from .access import keys, spaces
from .audit import audit
from .demo import demo
from .knowledge import knowledge
from .load import import_file
from .mcp import mcp
from .operations import backup, compact, doctor, restore
from .resolve import resolve
from .schema import schema
from .serve import serve
from .setup import setup
from .transcripts import reextract
from .worker import worker

app = typer.Typer(
    help="Who an agent is talking to, and what is known about them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (demo, serve, worker, resolve, setup, reextract, schema, mcp):
    app.command()(command)
for command in (backup, restore, compact, doctor):
    app.command()(command)
app.command("import")(import_file)
steward.register(app)
app.add_typer(knowledge, name="knowledge")
app.add_typer(keys, name="keys")
app.add_typer(audit, name="audit")
app.add_typer(spaces, name="spaces")


def main() -> None:
    # Collecting every module on the way out would take a fifth of a short command's time.
    atexit.register(gc.freeze)
    # Unwinds on SIGTERM as on Ctrl-C, so that the managed Neo4j is stopped cleanly.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    try:
        app()
    except Exception as error:
        from ...model.errors import KithgraphError

        if not isinstance(error, KithgraphError):
            raise
        Console(stderr=True, markup=False, emoji=False, highlight=False).print(f"Error: {error}", soft_wrap=True)
        sys.exit(1)
