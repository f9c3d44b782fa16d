"""Compares today's profiles with those that a draft would give."""

from collections.abc import Sequence

import polars as pl

from ...model.stewardship import Consolidation, Example, Preview
from .survey import Survey

EXAMPLES = 10
LISTED = 20

_COUNTS = pl.len(), pl.col("before").n_unique(), pl.col("after").n_unique()


def preview_of(found: Survey, groups: Sequence[Sequence[str]]) -> Preview:
    label = {id: number for number, group in enumerate(groups) for id in group}
    rows = pl.DataFrame(
        {
            "id": pl.Series(list(found.placements), dtype=pl.String),
            "source": found.frame["source"],
            "before": pl.Series([placement.profile for placement in found.placements.values()], dtype=pl.String),
            "after": pl.Series([label[id] for id in found.placements], dtype=pl.Int64),
            "memory": pl.Series([id in found.with_memory for id in found.placements], dtype=pl.Boolean),
        }
    )
    merged, split = _divided(rows, "after", "before"), _divided(rows, "before", "after")
    sharing = _divided(rows.filter("memory"), "after", "before")
    return Preview(
        version=found.version,
        merges=merged["after"].n_unique(),
        splits=split["before"].n_unique(),
        shared_memories=sharing["after"].n_unique(),
        overall=Consolidation(None, *rows.select(_COUNTS).row(0)),
        sources=[Consolidation(*row) for row in rows.group_by("source").agg(_COUNTS).sort("source").iter_rows()],
        largest=_examples(rows, "after", "before"),
        merge_examples=_examples(merged, "after", "before"),
        split_examples=_examples(split, "before", "after"),
        shared_memory_examples=_examples(sharing, "after", "before"),
    )


def _divided(rows: pl.DataFrame, whole: str, part: str) -> pl.DataFrame:
    """The rows of each `whole` that has several parts."""
    divided = rows.group_by(whole).agg(pl.col(part).n_unique()).filter(pl.col(part) > 1)
    return rows.join(divided, on=whole, how="semi", maintain_order="left")


def _examples(rows: pl.DataFrame, whole: str, part: str) -> list[Example]:
    """The largest wholes."""
    sizes = rows.group_by(whole, maintain_order=True).len().sort("len", descending=True, maintain_order=True)
    examples: list[Example] = []
    for name, size in sizes.head(EXAMPLES).iter_rows():
        parts = rows.filter(pl.col(whole) == name).group_by(part, maintain_order=True).agg(pl.col("id").head(LISTED))
        examples.append(Example(size, parts["id"].head(LISTED).to_list()))
    return examples
