"""Ids made from content, and what becomes of rows that share an id."""

from collections.abc import Iterable
from hashlib import blake2b

import polars as pl

from .headers import key

BATCH_ROWS = 50_000
# What exports write for a missing value. Taken for an id, it would make one person of many.
BLANK = r"(?i)^(null|none|nil|nan|n/a|undefined|unknown|\\N|#N/A|#REF!|#VALUE!|-+|\?+)$"
UNNUMBERED = ["0", "-1"]


def without_blanks(cells: pl.Series) -> pl.Series:
    return cells.set(cells.str.contains(BLANK).fill_null(False), None)


def without_unnumbered(ids: pl.Series) -> pl.Series:
    """One row may be number 0. Several are waiting for their numbers, and are not versions of one record."""
    unnumbered = ids.is_in(UNNUMBERED).fill_null(False)
    return ids.set(unnumbered, None) if unnumbered.sum() > 1 else ids


def digests(columns: Iterable[pl.Series]) -> pl.Series:
    """A hash of each row's values under their column names. Stored ids depend on it: it must never change."""
    ordered = sorted(columns, key=lambda cells: (key(cells.name), cells.name))
    frame = pl.DataFrame({str(place): cells for place, cells in enumerate(ordered)})
    labelled = [pl.lit(f"\x1e{key(cells.name)}\x1f") + pl.col(str(place)) for place, cells in enumerate(ordered)]
    text = pl.concat_str(labelled, ignore_nulls=True).cast(pl.Binary)
    batches = (batch.select(text).to_series().to_list() for batch in frame.iter_slices(BATCH_ROWS))
    hashed = (pl.Series([blake2b(row, digest_size=12).hexdigest() for row in batch]) for batch in batches)
    return pl.concat([pl.Series(dtype=pl.String), *hashed], rechunk=True)


def choose_rows(ids: pl.Series, content: Iterable[pl.Series], updated: pl.Series | None = None) -> pl.Series:
    """For each row, the row that stands for its id: the newest, or any of several equal ones.

    It is null where the id is, and where the newest rows differ, since the order of a file proves nothing.
    """
    chosen = pl.int_range(len(ids), dtype=pl.UInt32, eager=True).set(ids.is_null(), None)
    if ids.drop_nulls().n_unique() == ids.count():
        return chosen
    rows = (ids.is_duplicated() & ids.is_not_null()).arg_true()
    rivals = pl.DataFrame({"row": rows, "id": ids[rows], "content": digests(cells[rows] for cells in content)})
    rivals = rivals.with_columns(updated=pl.lit(0) if updated is None else updated[rows])
    newest = rivals.filter(pl.col("updated").eq_missing(pl.col("updated").max().over("id")))
    winners = newest.group_by("id").agg(winner=pl.when(pl.col("content").n_unique() == 1).then(pl.col("row").min()))
    return chosen.scatter(rows, rivals.join(winners, on="id", how="left", maintain_order="left")["winner"])
