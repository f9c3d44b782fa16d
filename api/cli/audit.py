"""`kithgraph audit`."""

from pathlib import Path
from typing import Annotated

import typer

from .running import Space, console, run

audit = typer.Typer(help="Verify and export the audit log.", no_args_is_help=True)


@audit.command()
def verify(
    export: Annotated[
        Path | None, typer.Argument(exists=True, dir_okay=False, help="An export to check, instead of the database.")
    ] = None,
    space: Space = "default",
) -> None:
    """Look for an edited, removed or truncated entry. Exits with 1 if there is one."""
    if export:
        from ...engine.audit.log import verify_export
        from ...engine.audit.seal import Seal
        from ...engine.settings import load_settings

        with export.open(encoding="utf-8-sig") as lines:
            found = verify_export(Seal(load_settings()), lines)
    else:
        found = run(space, lambda engine, caller: engine.audit.verify(caller))
    for problem in found.problems[:50]:
        console.print(problem, soft_wrap=True)
    console.print(f"Entries checked: {found.entries:,}. Problems: {len(found.problems):,}.")
    if found.problems:
        raise typer.Exit(1)


@audit.command("export")
def export_log(file: typer.FileTextWrite, space: Space = "default") -> None:
    """Write the log, with its seals, as JSON Lines."""
    count = run(space, lambda engine, caller: engine.audit.export(caller, lambda line: print(line, file=file)))
    file.flush()
    typer.echo(f"Entries exported: {count:,}", err=True)
