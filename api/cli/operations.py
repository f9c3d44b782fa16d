"""`kithgraph backup`, `restore`, `compact` and `doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from .running import console


def backup(file: Annotated[Path, typer.Argument(help="Where to write. An earlier backup there is replaced.")]) -> None:
    """Write every data space to one file. Running servers pause their writes meanwhile."""
    from ...engine.operations.backups import back_up
    from ...engine.settings import load_settings

    with console.status("Backing up"):
        tally = back_up(load_settings(), file)
    console.print(f"Wrote {tally} to {file}.", soft_wrap=True)
    console.print("The audit key is not in it: keep a copy of that too.")


def restore(file: Annotated[Path, typer.Argument(help="A file that `kithgraph backup` wrote.")]) -> None:
    """Load a backup into a database that holds no kithgraph data."""
    from ...engine.operations.backups import restore_backup
    from ...engine.settings import load_settings

    with console.status("Restoring"):
        tally = restore_backup(load_settings(), file)
    console.print(f"Restored {tally}.")


def compact() -> None:
    """Rewrite the managed store, so that deleted text is in none of its files. Stop other commands first."""
    from ...engine.operations import compaction
    from ...engine.settings import load_settings

    with console.status("Compacting"):
        done = compaction.compact(load_settings())
    console.print(f"Compacted from {done.bytes_before / 2**20:,.1f} MiB to {done.bytes_after / 2**20:,.1f} MiB.")


def doctor() -> None:
    """Check the settings, downloads, disk and database, and say how to put right what fails."""
    from ...engine.operations.doctor import diagnose

    passed = True
    for finding in diagnose():
        line = f"{'ok' if finding.passed else 'FAIL':<6}{finding.subject:<13}{finding.text}"
        console.print(line, style=None if finding.passed else "bold red", soft_wrap=True)
        passed &= finding.passed
    raise typer.Exit(0 if passed else 1)
