"""Cuts a file into batches that hold whole profiles, so that no batch undoes what an earlier one linked."""

from collections.abc import Collection

import numpy as np
import polars as pl

from ...model.matching import Outcome
from ...resolution.arrays import Ints, connect
from ...resolution.matcher import Matcher

BATCH_SIZE = 5_000


def _sharing_keys(frame: pl.DataFrame, matcher: Matcher, overused: Collection[str]) -> Ints:
    labels = np.arange(frame.height)
    for rows, keys in matcher.key_columns(frame):
        held = pl.DataFrame({"row": rows, "key": pl.Series(keys, dtype=pl.String)})
        held = held.filter(~pl.col("key").is_in(list(overused))).select("row", first=pl.first("row").over("key"))
        labels = connect(labels, held["row"].to_numpy(), held["first"].to_numpy())
    return labels


def _sharing_edges(frame: pl.DataFrame, matcher: Matcher, overused: Collection[str]) -> Ints:
    resolution = matcher.resolve(frame, overused=overused)
    rows = {id: row for row, id in enumerate(resolution.ids)}
    refused = [(rows[edge.left], rows[edge.right]) for edge in resolution.edges if edge.outcome is Outcome.REFUSED]
    left, right = np.array(refused, np.int64).reshape(-1, 2).T
    return connect(resolution.labels, left, right)


def batches(frame: pl.DataFrame, matcher: Matcher, overused: Collection[str]) -> list[Ints]:
    """Each batch's rows. Records that share a key stay together where they fit, which saves reading them back."""
    labels = _sharing_keys(frame, matcher, overused)
    sprawling = (np.bincount(labels)[labels] > BATCH_SIZE).nonzero()[0]
    if len(sprawling):
        labels[sprawling] = sprawling[_sharing_edges(frame[sprawling], matcher, overused)]
    order = labels.argsort(kind="stable")
    ordered = labels[order]
    # Each cut moves back to where its component starts.
    cuts = np.unique(ordered.searchsorted(ordered[BATCH_SIZE::BATCH_SIZE]))
    return [rows for rows in np.split(order, cuts) if len(rows)]
