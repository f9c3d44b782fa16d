"""The transcript half of `kithgraph import`, and `kithgraph reextract`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .files import report_rejects, show_columns
from .running import Space, console, run

if TYPE_CHECKING:
    from ...engine.engine import Engine
    from ...engine.files import Table
    from ...model.access import Caller
    from ...model.mapping import ReadOptions

NoWait = Annotated[bool, typer.Option("--no-wait", help="Leave the extraction to `kithgraph serve`.")]


def import_transcripts(
    table: "Table",
    options: "ReadOptions",
    *,
    source: str | None,
    agent: str | None,
    space: str,
    rejects_path: Path,
    no_wait: bool,
) -> None:
    import polars as pl
    from rich.progress import Progress

    from ...engine.files import read_transcripts
    from ...engine.memory.history import Origin
    from ...model.records import Kind

    file = read_transcripts(table, options)
    show_columns(console, file)
    origin = Origin(source, agent, options.kind or Kind.CUSTOMER)

    async def load(engine: "Engine", caller: "Caller") -> None:
        with Progress(console=console, transient=True) as progress:
            task = progress.add_task("Storing", total=file.frame.height)
            rows = file.frame.iter_rows(named=True)
            loaded = await engine.history.load(caller, rows, origin, lambda count: progress.advance(task, count))
        console.print(f"Messages: {loaded.stored:,} stored, {loaded.already_there:,} already there")
        if loaded.suppressed:
            console.print(f"Skipped, as their owners were erased and suppressed: {loaded.suppressed:,}")
        refused = pl.DataFrame(loaded.refused, file.rejects.select("line", "reason").schema, orient="row")
        cells = pl.DataFrame({"line": table.lines, "cells": table.cells.to_struct()})
        rejects = pl.concat([file.rejects, refused.join(cells.unique("line"), "line")]).sort("line")
        report_rejects(console, rejects, rejects_path)
        if not (loaded.stored or loaded.already_there or loaded.suppressed):
            raise typer.Exit(1)
        if not no_wait:
            await _extract(engine, caller)

    run(space, load)


def reextract(
    store: Annotated[str, typer.Option(help="The memory store.")] = "default",
    person: Annotated[str | None, typer.Option(help="Only this person: a unified id, or source:sourceId.")] = None,
    failed: Annotated[bool, typer.Option("--failed", help="Only the messages that were given up.")] = False,
    no_wait: NoWait = False,
    space: Space = "default",
) -> None:
    """Extract from stored messages again. Corrections, pins and deletions hold."""

    async def queue(engine: "Engine", caller: "Caller") -> None:
        queued = await (engine.backlog.replay(caller) if failed else engine.backlog.reextract(caller, store, person))
        console.print(f"Messages queued: {queued:,}")
        if not no_wait:
            await _extract(engine, caller)

    run(space, queue)


async def _extract(engine: "Engine", caller: "Caller") -> None:
    from rich.progress import Progress

    total = (await engine.backlog.size(caller)).waiting
    with Progress(console=console, transient=True) as progress:
        task = progress.add_task("Extracting (safe to interrupt)", total=total)
        await engine.history.extract(caller, lambda waiting: progress.update(task, completed=total - waiting))
    console.print("Extraction is done.")
    if failed := (await engine.backlog.size(caller)).failed:
        console.print(f"Messages that failed: {failed:,}. `kithgraph reextract --failed` tries them again.")
