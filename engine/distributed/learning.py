"""Learns from the very sample that one process would draw."""

from pathlib import Path

import numpy as np
import polars as pl

from ...model.rules import Ruleset
from ...resolution.arrays import NONE
from ...resolution.frames import FrameInput
from ...resolution.learning import learn
from ...resolution.learning.sample import lots_of, sample_size
from .cluster import Cluster
from .scratch import Parts
from .shards import Shards


def learn_from(cluster: Cluster, shards: Shards, base: Ruleset, folder: Path) -> Ruleset:
    lots, samples, parts = Parts(folder / "lots"), Parts(folder / "sample"), range(shards.count)

    def draw(shard: int) -> None:
        lots.put(shard, pl.DataFrame({"lot": lots_of(FrameInput(shards.frames.get(shard)).ids())}))

    def highest_drawn() -> int:
        lowest = NONE
        for shard in parts:
            lowest = np.concatenate((lowest, lots.get(shard)["lot"].to_numpy()))
            lowest = np.sort(lowest)[: sample_size(shards.records) + 1]
        return int(lowest[-1])

    def keep(shard: int) -> None:
        samples.put(shard, shards.frames.get(shard).filter(lots.get(shard)["lot"] <= highest))

    def fit() -> Ruleset:
        return learn(pl.concat(map(samples.get, parts), how="diagonal", rechunk=True), base, total=shards.records)

    cluster.run("Drawing lots", draw, parts)
    highest = cluster.run_once("Drawing a sample", highest_drawn)
    cluster.run("Collecting the sample", keep, parts)
    return cluster.run_once("Learning", fit)
