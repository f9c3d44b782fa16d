"""A resolved file, in parts that have no edge between them."""

import numpy as np
import polars as pl

from .arrays import Ints, Mask, connect, distinct, spans
from .frames import FrameInput
from .links import Links
from .matcher import Matcher
from .result import Resolution
from .table import Table


class Components:
    """Near misses hold a component together only up to `largest` records. Those cut off are `loose` at both ends."""

    def __init__(self, matcher: Matcher, records: pl.DataFrame, largest: int) -> None:
        self._ruleset, self._records = matcher.ruleset, records
        resolution = matcher.resolve(records)
        self.overused, self._profiles = resolution.overused, resolution.labels
        links, refused, _ = resolution.links
        near, firm = resolution.near_misses, Links.join([links, refused])
        tight = connect(self._profiles, firm.left, firm.right)
        wide = connect(tight, near.left, near.right)
        self.labels: Ints = np.where(np.bincount(wide)[wide] > largest, tight, wide)
        cut = near.across(self.labels)
        self.loose: Mask = self.reached_from(np.concatenate((cut.left, cut.right)))
        self._links = [self._sorted(each) for each in (links, refused, near)]

    def reached_from(self, rows: Ints) -> Mask:
        """The rows that share a component with any of these."""
        reached = np.zeros(len(self.labels), np.bool_)
        reached[self.labels[rows]] = True
        return reached[self.labels]

    def batches(self, rows: Ints, size: int) -> list[Ints]:
        """Whole components, each batch in the order of the file."""
        rows = rows[self.labels[rows].argsort(kind="stable")]
        ordered = self.labels[rows]
        # Each cut moves back to where its component starts.
        cuts = np.unique(ordered.searchsorted(ordered[size::size]))
        return [np.sort(batch) for batch in np.split(rows, cuts) if len(batch)]

    def resolution(self, rows: Ints) -> Resolution:
        """Of a batch, as if it had been resolved by itself."""
        wanted, parts = distinct(self.labels[rows]), list[Links]()
        for labels, links in self._links:
            starts = labels.searchsorted(wanted)
            own = links.take(spans(starts, labels.searchsorted(wanted, "right") - starts))
            parts.append(own._replace(left=rows.searchsorted(own.left), right=rows.searchsorted(own.right)))
        table = Table(FrameInput(self._records[rows]), self._ruleset)
        return Resolution(table, rows.searchsorted(self._profiles[rows]), {}, *parts)

    def _sorted(self, links: Links) -> tuple[Ints, Links]:
        links = links.take(self.labels[links.left] == self.labels[links.right])
        links = links.take(self.labels[links.left].argsort(kind="stable"))
        return self.labels[links.left], links
