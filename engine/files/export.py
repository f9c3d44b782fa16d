"""Writes a table in the format that its extension names."""

import gzip
import json
import os
from collections.abc import Generator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import IO, Any, cast
from uuid import uuid4

import polars as pl

from ...model.errors import InvalidInput, LimitExceeded
from .formats import JSON, PARQUET, extension, is_gzipped

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": ","}
EXTENSIONS = (*SEPARATORS, *JSON, *PARQUET, ".xlsx")
MAX_SHEET_ROWS = 1_048_575
MAX_SHEET_CELL = 32_767
# A sign starts a formula only if more than a number or a phone number follows it.
_FORMULA = r"^\s*[=@]|^[\t\r]|^\s*[+-]"
_HARMLESS = r"(?i)^\s*[+-][0-9 ().,/-]*((e[+-]?|x|ext\.?) ?[0-9]+|%)?$"

# A table, or its parts as Arrow files of one schema, which are read one at a time.
Rows = pl.DataFrame | list[Path]


def check_writable(path: Path) -> None:
    """Lets a long job fail before it starts."""
    if extension(path) not in EXTENSIONS:
        raise InvalidInput(
            f"Cannot tell a format from the name {path.name!r}.", f"End it with one of {', '.join(EXTENSIONS)}."
        )
    check_folder(path)


def check_folder(path: Path) -> None:
    if not path.parent.is_dir() or path.is_dir():
        raise InvalidInput(f"Cannot write {path}.", "Name a file in a folder that exists.")


def check_apart(*paths: Path) -> None:
    """No output may overwrite the input, or another output."""
    for one, other in combinations(paths, 2):
        if one.resolve() == other.resolve() or (one.exists() and other.exists() and one.samefile(other)):
            raise InvalidInput(f"{other} would overwrite {one}.", "Give each file its own name.")


@contextmanager
def replacing(path: Path) -> Generator[IO[bytes]]:
    """The file appears whole or not at all."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror or error}.", "Choose another place.") from None
    finally:
        draft.unlink(missing_ok=True)


def write_table(rows: Rows, path: Path) -> None:
    check_writable(path)
    with replacing(path) as stream:
        if is_gzipped(path):
            with gzip.GzipFile("", "wb", 4, stream, mtime=0) as packed:
                _write(rows, extension(path), cast(IO[bytes], packed))
        else:
            _write(rows, extension(path), stream)


def write_rejects(rejects: pl.DataFrame, path: Path) -> None:
    write_table(rejected_rows(rejects), path)


def rejected_rows(rejects: pl.DataFrame) -> pl.DataFrame:
    """The rows under their own header, so that the file can be corrected and read again."""
    why = rejects.select(rejected_line="line", rejected_because="reason")
    return rejects["cells"].struct.unnest().drop(why.columns, strict=False).hstack(why)


def reasons_of(rejects: pl.DataFrame) -> pl.DataFrame:
    """For each `reason`, its first `line` and its `count`."""
    return rejects.group_by("reason", maintain_order=True).agg(pl.col("line").first(), count=pl.len())


def _write(rows: Rows, kind: str, stream: IO[bytes]) -> None:
    parts = [rows] if isinstance(rows, pl.DataFrame) else map(pl.read_ipc, rows)
    if kind in PARQUET:
        _lazy(rows).sink_parquet(stream)
    elif kind == ".json":
        stream.write(b"[")
        for place, part in enumerate(filter(len, parts)):
            stream.write((b"," if place else b"") + part.write_json().encode()[1:-1])
        stream.write(b"]")
    elif kind in JSON:
        for part in parts:
            part.write_ndjson(stream)
    elif kind in SEPARATORS:
        for place, part in enumerate(parts):
            names = _inert(pl.Series(part.columns, dtype=pl.String))
            columns = [_inert(_flat(cells)).alias(name) for name, cells in zip(names, part.iter_columns(), strict=True)]
            pl.DataFrame(columns).write_csv(stream, separator=SEPARATORS[kind], include_header=not place)
    else:
        frame = _lazy(rows).head(MAX_SHEET_ROWS + 1).collect()
        _write_workbook(pl.DataFrame([_flat(cells) for cells in frame.iter_columns()]), stream)


def _lazy(rows: Rows) -> pl.LazyFrame:
    return rows.lazy() if isinstance(rows, pl.DataFrame) else pl.scan_ipc(rows, glob=False)


def _flat(cells: pl.Series) -> pl.Series:
    if not cells.dtype.is_nested():
        return cells.cast(pl.String) if isinstance(cells.dtype, pl.Categorical | pl.Enum) else cells
    texts = [None if value is None else json.dumps(value, ensure_ascii=False, default=str) for value in cells.to_list()]
    return pl.Series(cells.name, texts, pl.String)


def _inert(cells: pl.Series) -> pl.Series:
    """Puts an apostrophe before text that a spreadsheet would run."""
    if cells.dtype != pl.String or not (signed := cells.str.contains(_FORMULA)).any():
        return cells
    return ("'" + cells).zip_with((signed & ~cells.str.contains(_HARMLESS)).fill_null(False), cells).alias(cells.name)


def _write_workbook(frame: pl.DataFrame, stream: IO[bytes]) -> None:
    from xlsxwriter import Workbook  # pyright: ignore[reportMissingTypeStubs]

    frame = frame.with_columns(pl.selectors.temporal().cast(pl.String))
    longest = (cells.str.len_chars() > MAX_SHEET_CELL for cells in frame.iter_columns() if cells.dtype == pl.String)
    if frame.height > MAX_SHEET_ROWS or any(long.any() for long in longest):
        cause = f"A sheet holds {MAX_SHEET_ROWS:,} rows, and a cell {MAX_SHEET_CELL:,} characters."
        raise LimitExceeded(cause, "Write CSV or Parquet instead.")
    with Workbook(stream, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        sheet = cast(Any, book).add_worksheet()
        sheet.add_write_handler(str, sheet.__class__.write_string)
        sheet.write_row(0, 0, frame.columns)
        for place, row in enumerate(frame.iter_rows(), 1):
            sheet.write_row(place, 0, row)
