"""Puts the unified ids back beside the file's rows, and scores them against the truth."""

from pathlib import Path

import polars as pl

from ...resolution.evaluation import Scores, pairwise
from ...resolution.partitions import RECORD
from .cluster import Cluster
from .clustering import Clustered
from .rows import Rows
from .scratch import Parts, Shuffle
from .shards import Shards


class Output:
    def __init__(self, rows: Rows, shards: Shards, clustered: Clustered, folder: Path) -> None:
        self._rows, self._shards, self._profiles = rows, shards, clustered.profiles
        self._added = Shuffle(folder / "added", shards.count, len(rows.pieces))
        self._by_label, self._by_truth = (
            Shuffle(folder / name, shards.count, shards.count) for name in ("by label", "by truth")
        )
        self._written = Parts(folder / "output")

    def write(self, cluster: Cluster) -> list[Path]:
        cluster.run("Sending ids to their rows", self._send_ids, range(self._shards.count))
        cluster.run("Joining ids to rows", self._join, self._rows.pieces)
        return list(map(self._written.path, self._rows.pieces))

    def scores(self, cluster: Cluster) -> Scores:
        cluster.run("Sorting by the truth", self._send_truths, range(self._shards.count))
        counts = cluster.run("Counting pairs", self._count_pairs, range(self._shards.count))
        return Scores(*map(sum, zip(*counts, strict=True)))

    def _resolved(self, shard: int) -> pl.DataFrame:
        places = self._shards.places.get(shard)
        profiles = self._profiles.receive(shard).sort(RECORD).drop(RECORD)
        return places.drop("place").with_columns(ids.gather(places["place"]) for ids in profiles)

    def _send_ids(self, shard: int) -> None:
        rows = self._resolved(shard)
        self._added.send(shard, rows.drop("piece", "label", "truth", strict=False), rows["piece"].to_numpy())

    def _join(self, piece: int) -> None:
        added = self._added.receive(piece).sort("row").drop("row")
        self._written.put(piece, self._rows.table(piece).rows.with_columns(added))

    def _send_truths(self, shard: int) -> None:
        # A rejected row is linked to nobody, and that counts against recall.
        alone = -1 - pl.int_range(pl.len()) * self._shards.count - shard
        known = self._resolved(shard).select(pl.col("label").fill_null(alone), "truth").drop_nulls()
        self._by_label.send(shard, known, known["label"].to_numpy())
        self._by_truth.send(shard, known, (known["truth"].hash() // 2).cast(pl.Int64).to_numpy())

    def _count_pairs(self, part: int) -> tuple[int, int, int]:
        found, true = (pairwise(*each.receive(part).get_columns()) for each in (self._by_label, self._by_truth))
        return found.predicted_pairs, true.true_pairs, true.correct_pairs
