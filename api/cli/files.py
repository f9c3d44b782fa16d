"""The options and displays of the commands that read a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

if TYPE_CHECKING:
    import polars as pl

    from ...engine.distributed.shards import Sharded
    from ...engine.files import RecordFile, TranscriptFile
    from ...engine.files.engagements.file import EngagementFile
    from ...engine.files.export import Rows
    from ...model.mapping import ReadOptions

SHOWN_REASONS = 5

Ignore = Annotated[list[str] | None, typer.Option("--ignore", metavar="COLUMN", help="Do not read this column.")]
Roles = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="COLUMN=ROLE", help="Give a column its role, as in Mail=email or No=identifier:ssn."),
]
Dates = Annotated[
    str | None, typer.Option("--date-order", metavar="dmy|mdy|ymd", help="How to read a date such as 01/02/1990.")
]
Encoding = Annotated[str | None, typer.Option("--encoding", help="The file's encoding, if not UTF-8, such as cp1252.")]
Separator = Annotated[str | None, typer.Option("--separator", help="The character between cells, if it is unusual.")]
Sheet = Annotated[str | None, typer.Option("--sheet", help="Which sheet of a workbook to read.")]
TimeZone = Annotated[
    str | None, typer.Option("--time-zone", help="The zone of times without an offset, such as Europe/Rome.")
]
RejectsPath = Annotated[Path | None, typer.Option("--rejects", help="Where to write the rows that cannot be used.")]


def read_options(
    ignore: list[str] | None,
    roles: list[str] | None,
    dates: str | None,
    encoding: str | None,
    separator: str | None,
    sheet: str | None,
    time_zone: str | None,
    kind: str | None = None,
) -> "ReadOptions":
    from ...model.base import parse
    from ...model.errors import InvalidInput
    from ...model.mapping import ReadOptions

    if unclear := [text for text in roles or [] if "=" not in text]:
        raise InvalidInput(f"--map {unclear[0]!r} names no role.", "Write it as COLUMN=ROLE, such as Mail=email.")
    given = {
        "ignore": ignore,
        "roles": dict(text.rsplit("=", 1) for text in roles or []),
        "date_order": dates and dates.lower(),
        "encoding": encoding,
        "separator": "\t" if separator == r"\t" else separator,
        "sheet": sheet,
        "time_zone": time_zone,
        "kind": kind and kind.upper(),
    }
    return parse(ReadOptions, {name: value for name, value in given.items() if value})


def printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def show_columns(console: Console, file: "RecordFile | TranscriptFile | Sharded | EngagementFile") -> None:
    from rich.table import Table
    from rich.text import Text

    table = Table("Column", "Read as", box=None, pad_edge=False)
    for name, meaning in file.meanings().items():
        table.add_row(Text(printable(name)), Text(printable(meaning)))
    console.print(table)
    for note in [*file.notes, "Change a column's role with --map COLUMN=ROLE.", ""]:
        console.print(Text(printable(note)), soft_wrap=True)


def report_rejects(console: Console, rejects: "pl.DataFrame", path: Path) -> None:
    """Writes nothing if there are none."""
    from ...engine.files.export import reasons_of, rejected_rows

    report_reasons(console, reasons_of(rejects), rejected_rows(rejects), path)


def report_reasons(console: Console, reasons: "pl.DataFrame", rows: "Rows", path: Path) -> None:
    from ...engine.files import write_table

    if reasons.is_empty():
        return
    lines = [f"Rejected rows: {reasons['count'].sum():,}, written to {path}"]
    for reason, line, count in reasons.head(SHOWN_REASONS).iter_rows():
        more = f" (and {count - 1:,} more)" if count > 1 else ""
        lines.append(f"  line {line}{more}: {reason}")
    write_table(rows, path)
    for line in lines:
        console.print(printable(line), markup=False, soft_wrap=True)
