"""Cuts a file into smaller files of its own format, holding one at a time."""

import gzip
import io
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ...model.errors import LimitExceeded
from ...model.mapping import ReadOptions
from ..files.delimited import HEAD_BYTES, layout, row_starts
from ..files.formats import JSON, PARQUET, WORKBOOK, decoded, extension, is_gzipped, reading, undecodable
from ..files.table import empty

# Text is cut by size, at about this many characters for each row wanted.
ROW_CHARACTERS = 100
MAX_ROW_CHARACTERS = 4_000_000


class Piece(NamedTuple):
    path: Path
    options: ReadOptions
    # To be added to its own line numbers.
    lines_before: int = 0
    last: bool = True


def cut(path: Path, options: ReadOptions, folder: Path, rows: int) -> Iterator[Piece]:
    """Each piece has the file's name, which errors show."""
    places = (_place(folder / str(number), path.name) for number in count())
    kind = extension(path)
    with reading(path):
        if kind in PARQUET and not is_gzipped(path):
            yield from _slices(path, options, places, rows)
        elif kind in (*PARQUET, *WORKBOOK):
            yield Piece(shutil.copyfile(path, next(places)), options)
        else:
            yield from _texts(path, options, places, rows * ROW_CHARACTERS)


def _place(folder: Path, name: str) -> Path:
    folder.mkdir(parents=True)
    return folder / name


def _slices(path: Path, options: ReadOptions, places: Iterator[Path], rows: int) -> Iterator[Piece]:
    scan = pl.scan_parquet(path.absolute(), glob=False, hive_partitioning=False)
    height: int = scan.select(pl.len()).collect().item()
    for start in range(0, max(height, 1), rows):
        scan.slice(start, rows).collect().write_parquet(place := next(places), compression="lz4")
        yield Piece(place, options, start, start + rows >= height)


def _texts(path: Path, options: ReadOptions, places: Iterator[Path], size: int) -> Iterator[Piece]:
    with gzip.open(path) if is_gzipped(path) else path.open("rb") as binary:
        text = _Text(path.name, decoded(binary, options.encoding), options.encoding)  # pyright: ignore[reportArgumentType]
        head, header, separator = text.peek(HEAD_BYTES), "", None
        if not head.strip():
            raise empty(path.name)
        if extension(path) not in JSON:
            separator, found = layout(path.name, head.encode(), options.separator)
            header = text.take_lines(next((line for line in row_starts(head, separator) if line > found.line), 0) - 1)
        elif head.lstrip().startswith("["):
            remedy = "Write it as JSON Lines, one object a line."
            raise LimitExceeded(f"{path.name} is one JSON array, which cannot be read in parts.", remedy)
        options = options.model_copy(update={"encoding": "utf-8", "separator": separator})
        lines, last = 0, False
        while not last:
            body = text.take_rows(size, separator)
            last = not text.peek(1)
            if header or body.strip():
                place = next(places)
                place = place.with_suffix("") if is_gzipped(place) else place
                place.write_bytes((header + body).encode())
                yield Piece(place, options, lines, last)
            lines += body.count("\n")


class _Text:
    """Hands out whole lines."""

    def __init__(self, name: str, stream: io.TextIOWrapper, encoding: str) -> None:
        self._name, self._stream, self._encoding = name, stream, encoding
        self._ahead = ""
        self._ahead = self.peek(1) and self._ahead.removeprefix("\ufeff")

    def peek(self, size: int) -> str:
        """So many characters, and the rest of the last one's line."""
        if len(self._ahead) < size:
            try:
                self._ahead += self._stream.read(size - len(self._ahead))
                rest = self._stream.readline(MAX_ROW_CHARACTERS)
            except UnicodeError:
                raise undecodable(self._name, self._encoding) from None
            if len(rest) == MAX_ROW_CHARACTERS:
                cause = f"{self._name} has a line of more than {MAX_ROW_CHARACTERS:,} characters."
                raise LimitExceeded(cause, "Write one row a line.")
            self._ahead += rest
        return self._ahead[: self._ahead.find("\n", size - 1) + 1 or None]

    def take_lines(self, lines: int) -> str:
        """Of those already seen. Given a negative number, all of them."""
        rest = self._ahead.split("\n", lines)[-1] if lines >= 0 else ""
        return self._take(len(self._ahead) - len(rest))

    def take_rows(self, size: int, separator: str | None) -> str:
        text = self.peek(size)
        if separator is None or '"' not in text:
            return self._take(len(text))
        lines, starts = text.count("\n"), row_starts(self.peek(size + MAX_ROW_CHARACTERS), separator)
        return self.take_lines(next((line for line in starts if line > lines), 0) - 1)

    def _take(self, size: int) -> str:
        taken, self._ahead = self._ahead[:size], self._ahead[size:]
        return taken
