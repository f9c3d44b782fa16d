"""Records, in shards. Rows that share an id meet in one shard, where the usual reader chooses among them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ...model.mapping import ColumnMapping, ReadOptions
from ...resolution.arrays import Ints
from ...resolution.partitions import RECORD
from ..batch import without_truth
from ..files import Table, read_records
from ..files.export import reasons_of, rejected_rows
from ..files.fields import whole_numbers
from ..files.ids import UNNUMBERED, without_blanks
from ..files.records import meanings_of
from .cluster import Cluster
from .rows import Rows
from .scratch import Parts, Shuffle

# A note's count, and the text around it up to its example.
_COUNTED = re.compile(r"(Column .*?: |Rows .*?: )(\d[\d,]*)((?:\.| kept .*?, such as ))(.*)", re.DOTALL)


class _Read(NamedTuple):
    records: int
    rejects: int
    notes: list[str]


@dataclass(frozen=True)
class Shards:
    """Records are numbered from 0, shard after shard."""

    frames: Parts
    # For each of the file's rows: its `piece`, its `row` there, its record's `place` in the shard, and any `truth`.
    places: Parts
    starts: tuple[int, ...]

    @property
    def count(self) -> int:
        return len(self.starts) - 1

    @property
    def records(self) -> int:
        return self.starts[-1]

    def get(self, shard: int) -> pl.DataFrame:
        numbers = np.arange(self.starts[shard], self.starts[shard + 1])
        return self.frames.get(shard).with_columns(pl.Series(RECORD, numbers))

    def take(self, shard: int, records: pl.Series) -> pl.DataFrame:
        return self.get(shard)[records.to_numpy() - self.starts[shard]]

    def holding(self, records: pl.Series) -> Ints:
        return np.searchsorted(self.starts, records.to_numpy(), "right") - 1


@dataclass(frozen=True)
class Sharded:
    shards: Shards
    mapping: ColumnMapping
    notes: list[str]
    # As `write_table` takes them, in the order of the file.
    rejects: list[Path]
    # For each `reason`, its first `line` and its `count`.
    reasons: pl.DataFrame

    def meanings(self) -> dict[str, str]:
        return meanings_of(self.mapping)


class Sharding:
    def __init__(self, rows: Rows, source: str, truth: str | None, folder: Path, size: int) -> None:
        self._rows, self._source, self._truth = rows, source, truth
        count = max(-(-sum(rows.heights) // size), 1)
        self._dealt = Shuffle(folder / "dealt", len(rows.pieces), count)
        self._refused = Shuffle(folder / "refused", count, len(rows.pieces))
        self._frames, self._places, self._rejects = (Parts(folder / name) for name in ("records", "places", "rejects"))

    def run(self, cluster: Cluster, options: ReadOptions) -> Sharded:
        rows, truth = self._rows, self._truth
        mapping, options = cluster.run_once("Looking at the columns", lambda: rows.mapping(options, truth))
        cluster.run("Dealing rows out", lambda piece: self._deal(piece, mapping), rows.pieces)
        shards = range(self._dealt.receivers)
        read = cluster.run("Making records", lambda shard: self._read(shard, mapping, options), shards)
        self._dealt.drop()
        pieces = rows.pieces if any(each.rejects for each in read) else range(1)
        reasons = pl.concat(cluster.run("Collecting rejects", self._collect, pieces))
        return Sharded(
            Shards(self._frames, self._places, (0, *accumulate(each.records for each in read))),
            mapping,
            _merged(note for each in read for note in each.notes),
            list(map(self._rejects.path, pieces)),
            reasons.group_by("reason", maintain_order=True).agg(pl.col("line").first(), pl.col("count").sum()),
        )

    def _deal(self, piece: int, mapping: ColumnMapping) -> None:
        table = self._rows.table(piece)
        if mapping.id_column:
            ids = without_blanks(whole_numbers(table.text(mapping.id_column))).replace(UNNUMBERED, UNNUMBERED[0])
            lots = ids.fill_null(table.lines.cast(pl.String)).hash()
        else:
            lots = pl.DataFrame(map(table.text, mapping.content_columns)).hash_rows()
        marks = {"piece": piece, "row": pl.int_range(pl.len()), "line": table.lines, "fault": table.faults}
        dealt = table.cells.to_struct("cells").to_frame().with_columns(**marks)
        self._dealt.send(piece, dealt, (lots // 2).cast(pl.Int64).to_numpy())

    def _read(self, shard: int, mapping: ColumnMapping, options: ReadOptions) -> _Read:
        dealt = self._dealt.receive(shard)
        table = Table(self._rows.name, dealt["cells"].struct.unnest(), dealt["line"], dealt["fault"])
        file = read_records(without_truth(table, options, self._truth)[0], self._source, options, mapping)
        places = dealt.select("piece", "row", place=file.places)
        self._frames.put(shard, file.frame)
        self._places.put(
            shard, places.with_columns(truth=table.text(table.find(self._truth))) if self._truth else places
        )
        # Every row that has no place was rejected.
        refused = dealt.filter(file.places.is_null())
        self._refused.send(shard, file.rejects.with_columns(refused["row"]), refused["piece"].to_numpy())
        return _Read(file.frame.height, file.rejects.height, file.notes)

    def _collect(self, piece: int) -> pl.DataFrame:
        rejects = self._refused.receive(piece).sort("row")
        self._rejects.put(piece, rejected_rows(rejects))
        return reasons_of(rejects)


def _merged(notes: Iterable[str]) -> list[str]:
    """Shards say the same things, each with its own count."""
    merged: dict[tuple[str, str], tuple[int, str]] = {}
    for note in notes:
        if found := _COUNTED.fullmatch(note):
            count, example = merged.get((found[1], found[3]), (0, found[4]))
            merged[found[1], found[3]] = count + int(found[2].replace(",", "")), example
        else:
            merged[note, ""] = 0, ""
    return [f"{start}{count:,}{end}{example}" if count else start for (start, end), (count, example) in merged.items()]
