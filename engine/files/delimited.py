"""CSV and its relatives."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import polars as pl

from ...model.errors import InvalidInput
from .table import HEAD_ROWS, Table, check_width, find_header, header_score, under_header

SEPARATORS = ",;\t|^~:\x1f\x01"
HEAD_CHARACTERS = 500_000
BATCH_ROWS = 50_000


class _Row(NamedTuple):
    line: int
    last_line: int
    cells: list[str]
    fault: str | None = None


def read_delimited(name: str, text: str, separator: str | None) -> Table:
    if separator is not None and (len(separator.encode()) != 1 or separator in '"\r\n'):
        raise InvalidInput(f"{separator!r} cannot separate cells.", "Give one ASCII character, such as ';'.")
    head = text[:HEAD_CHARACTERS]
    marks = separator or [mark for mark in SEPARATORS if mark in head] or ","
    headers = {mark: _header(head, mark) for mark in marks}
    separator = max(headers, key=lambda mark: _fitness(headers[mark]))
    header = headers[separator]
    width = len(header.cells)
    check_width(name, width)
    body = "".join(text.split("\n", header.last_line)[header.last_line :])
    read = _read_regular if _is_regular(body, separator, width) else _read_irregular
    cells, lines, faults = read(body, separator, width)
    return under_header(name, header.cells, cells, lines + header.last_line, faults)


def _header(head: str, separator: str) -> _Row:
    rows = list(islice(_rows(head, separator), HEAD_ROWS)) or [_Row(1, 1, [""])]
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
            yield _Row(line, line, cells, "has a quote that does not close at the end of its cell, or a huge cell")
            line += 1
        else:
            span = reader.line_num - read
            if any(map(str.strip, cells)):
                yield _Row(line, line + span - 1, cells)
            line += span


def _is_regular(body: str, separator: str, width: int) -> bool:
    """Whether every row is blank or follows RFC 4180, with a cell for each column. Polars reads only those right."""
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:[^"\\n{mark}]*|"(?:[^"]|"")*")'
    row = f"(?:{cell}(?:{mark}{cell}){{{width - 1}}})?"
    return bool(body.strip()) and pl.Series([body]).str.contains(f"\\A(?:{row}\\n)*{row}\\z").item()


def _read_regular(body: str, separator: str, width: int) -> tuple[pl.DataFrame, pl.Series, pl.Series | None]:
    # The added header keeps polars from skipping blank lines at the top, which would shift the line numbers.
    data = f"{separator.join(f'c{place}' for place in range(width))}\n{body}".encode()
    cells = pl.read_csv(data, separator=separator, infer_schema=False)
    lines = pl.int_range(1, cells.height + 1, eager=True)
    if body.count("\n") + (not body.endswith("\n")) > cells.height:
        breaks = cells.select(pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))).to_series()
        lines += breaks.cum_sum() - breaks
    return cells, lines, None


def _read_irregular(body: str, separator: str, width: int) -> tuple[pl.DataFrame, pl.Series, pl.Series | None]:
    schema = pl.Schema({"line": pl.Int64, "count": pl.Int64, "fault": pl.String, "rest": pl.String})
    schema.update({f"c{place}": pl.String() for place in range(width)})
    blanks = [None] * width
    rows = (
        (line, len(cells), fault, separator.join(cells[width:]), *(cells + blanks)[:width])
        for line, _, cells, fault in _rows(body, separator)
    )
    batches = iter(lambda: list(islice(rows, BATCH_ROWS)), [])
    frame = pl.concat([schema.to_frame(), *(pl.DataFrame(batch, schema, orient="row") for batch in batches)])
    count, last = pl.col("count"), pl.col(f"c{width - 1}")
    spills = pl.col("rest").str.strip_chars(f" {separator}") != ""
    # Some exporters drop blank cells from the end of every row, or add one. In a few rows only, it is damage.
    short, long = (count < width) & (count > 1), count > width
    habit = (short & (short.sum() > 2) & (short.mean() > 0.2)) | (long & ~spills & (long.mean() > 0.5))
    fault = pl.when((count != width) & ~habit).then(pl.format(f"has {{}} cells, but the header has {width}", count))
    frame = frame.with_columns(
        pl.when(spills).then(pl.concat_str(last, "rest", separator=separator)).otherwise(last).name.keep(),
        fault=pl.coalesce("fault", fault),
    )
    return frame.select(pl.col(r"^c\d+$").replace("", None)), frame["line"], frame["fault"]
