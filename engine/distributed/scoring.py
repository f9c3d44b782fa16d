"""From shards to links: keys are counted by key, and pairs are scored by blocking partition."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from ...model.rules import Ruleset
from ...resolution.arrays import Ints
from ...resolution.matcher import Matcher
from ...resolution.partitions import RECORD, Partition, count_holders
from .cluster import Cluster
from .scratch import Parts, Shuffle
from .shards import Shards

# A record is scored in about this many partitions, so there are that many more of them than shards.
COPIES = 2


@dataclass(frozen=True)
class Scored:
    links: Parts
    vetoed: Parts
    count: int
    # One part: the `key` of each that is overused, in order.
    overused: Parts

    def overused_hashes(self) -> Ints:
        return self.overused.get(0)["key"].to_numpy()


class Scoring:
    def __init__(self, shards: Shards, ruleset: Ruleset, folder: Path) -> None:
        self._shards, self._ruleset = shards, ruleset
        count, partitions = shards.count, shards.count * COPIES
        self._holders = Shuffle(folder / "holders", count, count)
        self._crowds = Shuffle(folder / "crowds", count, count)
        self._blocks = Shuffle(folder / "blocks", count, partitions)
        self._wanted = Shuffle(folder / "wanted", count, count)
        self._shipped = Shuffle(folder / "shipped", count, partitions)
        self._scored = Scored(Parts(folder / "links"), Parts(folder / "vetoed"), partitions, Parts(folder / "overused"))

    def run(self, cluster: Cluster) -> tuple[Scored, Counter[str], Counter[str]]:
        """Also returns the counts of overused keys and of junk values."""
        shards = range(self._shards.count)
        junk = cluster.run("Making keys", self._make_keys, shards)
        cluster.run("Counting keys", self._count, shards)
        self._holders.drop()
        cluster.run_once("Listing overused keys", self._list_overused)
        overused = cluster.run("Sending records to their blocks", self._ship, shards)
        cluster.run("Scoring", self._score, range(self._scored.count))
        for done in (self._blocks, self._wanted, self._shipped):
            done.drop()
        return self._scored, total(overused), total(junk)

    def _make_keys(self, shard: int) -> dict[str, int]:
        partition = Partition(Matcher(self._ruleset), self._shards.get(shard))
        holders = partition.holders()
        self._holders.send(shard, holders, holders["key"].to_numpy())
        return partition.junk()

    def _count(self, bucket: int) -> None:
        overused, blocks = count_holders(self._holders.receive(bucket), self._ruleset.guards)
        self._crowds.send(bucket, overused, self._shards.holding(overused[RECORD]))
        blocks = blocks.select("key", RECORD, partition=(pl.col("anchor") % self._scored.count).cast(pl.Int32))
        self._blocks.send(bucket, blocks.drop("partition"), blocks["partition"].to_numpy())
        self._wanted.send(bucket, blocks.drop("key"), self._shards.holding(blocks[RECORD]))

    def _list_overused(self) -> None:
        keys = [self._crowds.receive(shard)["key"].to_numpy() for shard in range(self._shards.count)]
        self._scored.overused.put(0, pl.DataFrame({"key": np.sort(np.concatenate(keys))}))

    def _ship(self, shard: int) -> dict[str, int]:
        wanted, crowds = self._wanted.receive(shard).unique().sort(RECORD), self._crowds.receive(shard)
        self._shipped.send(shard, self._shards.take(shard, wanted[RECORD]), wanted["partition"].to_numpy())
        if crowds.is_empty():
            return {}
        holders = self._shards.take(shard, crowds[RECORD].unique().sort())
        texts = Partition(Matcher(self._ruleset), holders, crowds["key"].sort().to_numpy()).overused_keys()
        return {texts[key]: count for key, count in crowds.select("key", "holders").iter_rows()}

    def _score(self, part: int) -> None:
        partition = Partition(Matcher(self._ruleset), self._shipped.receive(part), self._scored.overused_hashes())
        links, vetoed = partition.score(self._blocks.receive(part))
        self._scored.links.put(part, links)
        self._scored.vetoed.put(part, vetoed.select("left", "right", "reason"))


def total(counts: list[dict[str, int]]) -> Counter[str]:
    summed = Counter[str]()
    for each in counts:
        summed.update(each)
    return summed
