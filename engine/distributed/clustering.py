"""From links to profiles, by candidate component."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from ...model.rules import Ruleset
from ...resolution.arrays import Ints, connect, pack
from ...resolution.matcher import Matcher
from ...resolution.partitions import RECORD, Partition
from ..batch import unified_ids
from .cluster import Cluster
from .scoring import Scored, total
from .scratch import Labels, Parts, Shuffle
from .shards import Shards

# Each pass over the labels takes links of at least this share of their number, which keeps the time linear.
LINKS_PER_PASS = 0.25


@dataclass(frozen=True)
class Clustered:
    # For each shard: `record`, its profile's `label`, and the columns that resolving adds.
    profiles: Shuffle
    count: int
    largest: int
    refusals: Counter[str]


class Clustering:
    def __init__(self, shards: Shards, scored: Scored, ruleset: Ruleset, folder: Path) -> None:
        self._shards, self._scored, self._ruleset = shards, scored, ruleset
        count = shards.count
        self._components, self._labels = Labels(folder / "components"), Labels(folder / "labels")
        self._links = Shuffle(folder / "component links", scored.count, count)
        self._records = Shuffle(folder / "component records", count, count)
        self._profiles = Shuffle(folder / "profiles", count, count)
        self._refused = Parts(folder / "refused links")
        self._refusals = Shuffle(folder / "refusals", scored.count, count)

    def run(self, cluster: Cluster) -> Clustered:
        shards, partitions = range(self._shards.count), range(self._scored.count)
        cluster.run_once("Finding components", self._connect)
        cluster.run("Sending links to their components", self._send_links, partitions)
        cluster.run("Sending records to their components", self._send_records, shards)
        counts, largest = zip(*cluster.run("Clustering", self._cluster, shards), strict=True)
        for done in (self._scored.links, self._links, self._records):
            done.drop()
        cluster.run_once("Labelling", self._label)
        cluster.run("Sorting refusals", self._send_refusals, partitions)
        refusals = cluster.run("Counting refusals", self._count_refusals, shards)
        return Clustered(self._profiles, sum(counts), max(largest), total(refusals))

    def _connect(self) -> None:
        """Links stream past one number for each record."""
        labels, waiting = self._blank_labels(), list[pl.DataFrame]()
        for part in range(self._scored.count):
            waiting.append(self._scored.links.get(part, [0, 1]))
            if sum(map(len, waiting)) >= len(labels) * LINKS_PER_PASS or part == self._scored.count - 1:
                links, waiting = pl.concat(waiting), []
                labels = connect(labels, links["left"].to_numpy(), links["right"].to_numpy())
        self._components.put(labels)

    def _send_links(self, part: int) -> None:
        links = self._scored.links.get(part)
        self._links.send(part, links, self._components.of(links["left"]))

    def _send_records(self, shard: int) -> None:
        records = self._shards.get(shard)
        self._records.send(shard, records, self._components.of(records[RECORD]))

    def _cluster(self, part: int) -> tuple[int, int]:
        records = self._records.receive(part)
        partition = Partition(Matcher(self._ruleset), records, self._scored.overused_hashes())
        resolution, households = partition.cluster(self._links.receive(part))
        labels, numbers = pl.Series(resolution.labels), records[RECORD]
        profiles = unified_ids(records, labels, households).with_columns(numbers, label=numbers.gather(labels))
        self._profiles.send(part, profiles, self._shards.holding(numbers))
        self._refused.put(part, partition.numbered(resolution.refused).select("left", "right", "reason"))
        sizes = labels.unique_counts()
        return len(sizes), max(sizes.top_k(1), default=0)

    def _label(self) -> None:
        labels = self._blank_labels()
        for shard in range(self._shards.count):
            profiles = self._profiles.receive(shard)
            labels[profiles[RECORD].to_numpy()] = profiles["label"].to_numpy()
        self._labels.put(labels)

    def _send_refusals(self, part: int) -> None:
        own = [self._refused.get(part)] if part < self._shards.count else []
        refused = pl.concat([self._scored.vetoed.get(part), *own])
        left, right = self._labels.of(refused["left"]), self._labels.of(refused["right"])
        pairs = refused.select("reason", profiles=pl.Series(pack(left, right)))
        self._refusals.send(part, pairs.filter(left != right), (left + right)[left != right])

    def _count_refusals(self, part: int) -> dict[str, int]:
        return dict(self._refusals.receive(part).drop_nulls().unique()["reason"].value_counts().iter_rows())

    def _blank_labels(self) -> Ints:
        return np.arange(self._shards.records, dtype=np.int32)
