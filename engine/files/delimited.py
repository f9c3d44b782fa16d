"""CSV and its relatives."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import polars as pl

from ...model.errors import InvalidInput
from .table import HEAD_ROWS, Table, check_width, empty, find_header, header_score, under_header

SEPARATORS = ",;\t|^~:\x1f\x01"
HEAD_BYTES = 500_000
BATCH_ROWS = 50_000


class _Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None


def read_delimited(name: str, content: bytes, separator: str | None) -> Table:
    separator, header = layout(name, content, separator)
    lines = _regular_lines(content, separator, header)
    if lines is None:
        return under_header(name, header.cells, *_read_irregular(content.decode(), separator, header))
    cells = pl.read_csv(content, separator=separator, skip_lines=header.line - 1, has_header=False, infer_schema=False)
    return under_header(name, header.cells, cells.slice(1), lines.slice(1))


def layout(name: str, content: bytes, separator: str | None) -> tuple[str, _Row]:
    """The separator and the header, from the start of a file."""
    if separator is not None and (len(separator.encode()) != 1 or separator in '"\r\n'):
        raise InvalidInput(f"{separator!r} cannot separate cells.", "Give one ASCII character, such as ';'.")
    if not content or content.isspace():
        raise empty(name)
    head = content[:HEAD_BYTES].decode(errors="ignore")
    marks = separator or [mark for mark in SEPARATORS if mark in head] or ","
    headers = {mark: _header(head, mark) for mark in marks}
    separator = max(headers, key=lambda mark: _fitness(headers[mark]))
    check_width(name, len(headers[separator].cells))
    return separator, headers[separator]


def row_starts(text: str, separator: str) -> Iterator[int]:
    """The line on which each row starts. A quoted cell may hold line breaks."""
    return (row.line for row in _rows(text, separator))


def _header(head: str, separator: str) -> _Row:
    rows = list(islice(_rows(head, separator), HEAD_ROWS)) or [_Row(1, [""])]
    return rows[find_header([row.cells for row in rows])]


def _fitness(header: _Row) -> tuple[int, int, int]:
    known, filled = header_score(header.cells)
    return known, -header.line if known else 0, filled


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """A quote that never closes spoils its own line only: reading starts again on the next."""
    stream = io.StringIO(text)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    while True:
        start, read = stream.tell(), reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            stream.seek(start)
            cells = stream.readline().rstrip("\n").split(separator)
            yield _Row(line, cells, "has a quote that does not close at the end of its cell, or a huge cell")
            line += 1
        else:
            if any(map(str.strip, cells)):
                yield _Row(line, cells)
            line += reader.line_num - read


def _regular_lines(content: bytes, separator: str, header: _Row) -> pl.Series | None:
    """Where each row starts, if all are blank or follow RFC 4180 with a cell a column. Polars reads only those."""
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:[^"\\n{mark}]*|"(?:[^"]|"")*")'
    regular = pl.col("line").str.contains(f"^(?:{cell}(?:{mark}{cell}){{{len(header.cells) - 1}}})?$").all()
    rows = pl.read_lines(content, row_index_name="start", row_index_offset=1).slice(header.line - 1)
    if not rows.select(regular).item():
        # After an odd number of quotes, the row goes on in the next line.
        inside = pl.col("line").str.count_matches('"', literal=True).cum_sum().shift(fill_value=0) % 2 == 1
        rows = rows.with_columns(pl.when(~inside).then("start").forward_fill())
        rows = rows.group_by("start", maintain_order=True).agg(pl.col("line").str.join("\n"))
        if not rows.select(regular).item():
            return None
    return rows["start"].cast(pl.Int64)


def _read_irregular(text: str, separator: str, header: _Row) -> tuple[pl.DataFrame, pl.Series, pl.Series]:
    width = len(header.cells)
    schema = pl.Schema({"line": pl.Int64, "count": pl.Int64, "fault": pl.String, "rest": pl.String})
    schema.update({f"c{place}": pl.String() for place in range(width)})
    blanks = [None] * width
    rows = (
        (line, len(cells), fault, separator.join(cells[width:]), *(cells + blanks)[:width])
        for line, cells, fault in _rows(text, separator)
        if line > header.line
    )
    batches = iter(lambda: list(islice(rows, BATCH_ROWS)), [])
    frame = pl.concat([schema.to_frame(), *(pl.DataFrame(batch, schema, orient="row") for batch in batches)])
    count, last = pl.col("count"), pl.col(f"c{width - 1}")
    spills = pl.col("rest").str.strip_chars(f" {separator}") != ""
    # Some exporters drop blank cells from the end of every row, or add one. In a few rows only, it is damage.
    short, long = (count < width) & (count > 1), count > width
    habit = (short & (short.sum() > 2) & (short.mean() > 0.2)) | (long & ~spills & (long.mean() > 0.5))
    fault = pl.when((count != width) & ~habit).then(pl.format(f"should have {width} cells, but has {{}}", count))
    frame = frame.with_columns(
        pl.when(spills).then(pl.concat_str(last, "rest", separator=separator)).otherwise(last).name.keep(),
        fault=pl.coalesce("fault", fault),
    )
    return frame.select(pl.col(r"^c\d+$").replace("", None)), frame["line"], frame["fault"]
