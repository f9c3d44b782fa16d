"""From a path to a table, by the file's extension."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

import polars as pl

from ...model.errors import InvalidInput, LimitExceeded, UnreadableFile
from ...model.mapping import ReadOptions
from .delimited import read_delimited
from .documents import read_documents
from .table import HEAD_ROWS, Table, check_width, empty, find_header, header_score, under_header

MAX_BYTES = 2 * 2**30
# Parquet can pack endless equal cells into a few bytes.
MAX_CELLS = 500_000_000
JSON = (".jsonl", ".ndjson", ".json")
PARQUET = (".parquet", ".pq")
WORKBOOK = (".xlsx", ".xlsm")
DEFAULTS = ReadOptions()
_ENCODINGS = "Save it as UTF-8, or give its encoding, such as --encoding cp1252 or --encoding utf-16."


def extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_table(path: Path | Table, options: ReadOptions = DEFAULTS) -> Table:
    if isinstance(path, Table):
        return path
    name, kind = path.name, extension(path)
    with reading(path):
        if kind in PARQUET:
            return _read_parquet(name, _content(path))
        if kind in WORKBOOK:
            return _read_workbook(name, _content(path), options.sheet)
        if kind in JSON:
            return read_documents(name, _text(path, options.encoding))
        return read_delimited(name, _text(path, options.encoding).encode(), options.separator)


@contextmanager
def reading(path: Path) -> Generator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, pl.exceptions.PolarsError) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        remedy = "Check the path, and that the file is whole and has the right extension."
        raise UnreadableFile(f"Cannot read {path}: {cause}.", remedy) from None


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise LimitExceeded(f"{name} holds more than {MAX_BYTES:,} bytes once unpacked.", "Split it into parts.")


def _content(path: Path) -> bytes:
    _check_size(path.name, path.stat().st_size)
    with gzip.open(path) if is_gzipped(path) else path.open("rb") as stream:
        if is_gzipped(path):
            # Seeking unpacks without keeping anything, so a file that is too large is refused before it fills memory.
            _check_size(path.name, stream.seek(MAX_BYTES + 1))
            stream.seek(0)
        content = stream.read(MAX_BYTES + 1)
    _check_size(path.name, len(content))
    return content


def decoded(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(stream, encoding)
    except LookupError:
        raise InvalidInput(f"There is no encoding {encoding!r}.", _ENCODINGS, "encoding") from None


def undecodable(place: str, encoding: str) -> UnreadableFile:
    return UnreadableFile(f"{place} is not {encoding} text.", _ENCODINGS)


def _text(path: Path, encoding: str) -> str:
    content = _content(path)
    try:
        return decoded(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise undecodable(f"{path.name}, line {line},", encoding) from None


def _read_parquet(name: str, content: bytes) -> Table:
    scan = pl.scan_parquet(io.BytesIO(content))
    schema = scan.collect_schema()
    check_width(name, len(schema))
    if scan.select(pl.len()).collect().item() * len(schema) > MAX_CELLS:
        raise LimitExceeded(f"{name} holds more than {MAX_CELLS:,} cells.", "Split it into parts.")
    typed = scan.collect()
    if any(dtype.is_nested() for dtype in schema.dtypes()) and typed.height:
        table = read_documents(name, typed.write_ndjson())
        return replace(table, typed=typed) if table.cells.height == typed.height else table
    cells = typed.with_columns(pl.selectors.float().fill_nan(None)).cast(pl.String)
    table = under_header(name, cells.columns, cells, pl.int_range(1, cells.height + 1, eager=True))
    return replace(table, typed=typed[table.lines - 1])


def _read_workbook(name: str, content: bytes, wanted: str | None) -> Table:
    """Without a sheet's name, reads the sheet whose header has the most known names."""
    import fastexcel

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_size(name, sum(entry.file_size for entry in archive.infolist()))
    try:
        book = fastexcel.read_excel(content)
        if wanted is not None and wanted not in book.sheet_names:
            raise InvalidInput(f"{name} has no sheet {wanted!r}.", f"Name one of {book.sheet_names}.", "sheet")
        load = book.load_sheet  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        grids = {
            sheet: load(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for sheet in ([wanted] if wanted else book.sheet_names)
        }
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableFile(f"Cannot read {name}: {cause}.", "Save it again as .xlsx or as CSV.") from None
    tops = {sheet: find_header(grid.head(HEAD_ROWS).rows()) for sheet, grid in grids.items() if grid.height}
    if not tops:
        raise empty(name)
    scores = {sheet: header_score(grids[sheet].row(top)) for sheet, top in tops.items()}
    best = [sheet for sheet, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        raise InvalidInput(f"{name} has several sheets of data: {best}.", "Choose one with --sheet.", "sheet")
    grid, top = grids[best[0]], tops[best[0]]
    check_width(name, grid.width)
    lines = pl.int_range(top + 2, grid.height + 1, eager=True)
    return under_header(f"{name} (sheet {best[0]})", grid.row(top), grid.slice(top + 1), lines)
