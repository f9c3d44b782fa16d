"""`kithgraph import --engagement`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import files
from .running import console
from .steward.display import progress_bar, say

if TYPE_CHECKING:
    from ...engine.engine import Engine
    from ...engine.files import Table
    from ...model.access import Caller
    from ...model.engagements import EngagementTally
    from ...model.mapping import ReadOptions
    from ...model.stewardship import Tally

TypeName = Annotated[str | None, typer.Option(metavar="TYPE", help="The rows are engagements of this declared type.")]
OwnerSource = Annotated[
    str | None, typer.Option(metavar="NAME", help="For engagements: the system whose ids name their owners.")
]
DecimalMark = Annotated[str | None, typer.Option(metavar=".|,", help="For engagements: how to read 1,500 and 1.500.")]


def counted(noun: str, tally: "Tally | EngagementTally", deleted: int | None) -> str:
    return (
        f"{noun}: {tally.created:,} new, {tally.updated:,} updated, {tally.unchanged:,} unchanged"
        + (f", {tally.outdated:,} skipped as older than the stored ones" if tally.outdated else "")
        + (f", {tally.suppressed:,} skipped as erased and suppressed" if tally.suppressed else "")
        + ("" if deleted is None else f", {deleted:,} deleted")
    )


@dataclass(frozen=True)
class EngagementImport:
    table: "Table"
    options: "ReadOptions"
    type: str
    source: str
    owner_source: str | None
    decimal: str | None
    rejects: Path
    snapshot: bool
    yes: bool

    async def run(self, engine: "Engine", caller: "Caller") -> None:
        """Every question is asked before the first write."""
        from ...model.errors import InvalidInput

        importing = engine.engagements.importing
        file = await importing.read(
            caller,
            self.table,
            self.type,
            self.source,
            self.options,
            owner_source=self.owner_source,
            decimal=self.decimal,
        )
        files.show_columns(console, file)
        absent = await importing.absent(caller, self.type, self.source, file) if self.snapshot else []
        if absent and not self.yes:
            say(f"Not in the file, and to be deleted with their parts: {len(absent):,} engagements.")
            typer.confirm("Delete them? (--yes skips this question)", abort=True)
        with progress_bar() as report:
            tally, rejects = await importing.load(caller, file, report)
            is_useless = 0 < rejects.height == self.table.cells.height
            deleted = 0 if is_useless else await importing.remove(caller, absent, report)
        files.report_rejects(console, rejects, self.rejects)
        if is_useless:
            raise InvalidInput("Every row was rejected.", "Correct the file, or the roles of its columns.")
        self._summarise(tally, deleted)

    def _summarise(self, tally: "EngagementTally", deleted: int) -> None:
        say(counted("Engagements", tally, deleted if self.snapshot else None))
        if tally.waiting:
            say(f"Parts that wait for their parent: {tally.waiting:,}.")
        if tally.new_owners:
            hint = "" if self.owner_source else " If the ids are another system's, run this again with --owner-source."
            say(f"Owners with no record yet, kept as anonymous: {tally.new_owners:,}.{hint}")
