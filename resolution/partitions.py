"""The matcher's steps for records that no one process holds. Each takes one part, in which records have numbers.

Hashes stand for keys here, so every process must run under the same PYTHONHASHSEED.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from ..model.rules import Guards
from .arrays import NONE, Ints, among, mix, pack, pairs_within, runs
from .blocking import Blocks, crowded, distinct_pairs, marks_of, people_limit
from .frames import FrameInput
from .households import households, housemates
from .keys import Keys
from .links import NO_LINKS, Links
from .matcher import Matcher
from .result import Resolution, by_a_guard
from .scoring import Scored
from .table import Table

RECORD = "record"
FIRM, WEAK, HOUSEMATES = range(3)


class Counted(NamedTuple):
    # `key`, its number of `holders`, and one `record` that holds it.
    overused: pl.DataFrame
    # The other shared keys: `key`, `record`, and an `anchor` that says where the key's pairs are to be scored.
    blocks: pl.DataFrame


def count_holders(holders: pl.DataFrame, guards: Guards) -> Counted:
    """Takes all the holders of some keys."""
    order = holders["key"].to_numpy().argsort()
    key, record, people = (holders[name].to_numpy()[order] for name in ("key", RECORD, "people"))
    starts, sizes = runs(key)
    marks = holders["coarse"].to_numpy(), holders["fine"].to_numpy()
    overused = crowded(guards, people[starts], order, sizes, lambda: marks)
    # One person's keys have much the same holders. Led by the same one, they meet, and their pairs are scored once.
    lots = mix(record.astype(np.int64), np.zeros_like(key))
    anchors = np.minimum.reduceat(lots, starts) & 0x7FFFFFFF if len(key) else NONE
    shared = ((sizes > 1) & ~overused).repeat(sizes)
    return Counted(
        pl.DataFrame({"key": key[starts], "holders": sizes, RECORD: record[starts]}).filter(overused),
        pl.DataFrame({"key": key, RECORD: record, "anchor": anchors.repeat(sizes)}).filter(shared),
    )


class Partition:
    """Some records, in the order of their numbers. `overused` holds the hashes of such keys among all the records."""

    def __init__(self, matcher: Matcher, records: pl.DataFrame, overused: Ints = NONE) -> None:
        self._matcher, self._overused = matcher, overused
        self._numbers: Ints = records[RECORD].to_numpy()
        self._table = Table(FrameInput(records), matcher.ruleset)

    def junk(self) -> dict[str, int]:
        return self._table.junk()

    def holders(self) -> pl.DataFrame:
        """A row for each key of each record, with all that it takes to judge the key."""
        coarse, fine = marks_of(self._table)
        parts: list[pl.DataFrame] = []
        for recipe, root in self._matcher.recipes.items():
            keys = Keys(self._table, recipe)
            once = keys.held_once()
            rows, hashes = (keys.rows, keys.hashes) if once is None else (keys.rows[once], keys.hashes[once])
            people = np.full(len(rows), people_limit(self._matcher.ruleset.guards, root), np.int32)
            columns = {"key": hashes, RECORD: self._numbers[rows], "coarse": coarse[rows], "fine": fine[rows]}
            parts.append(pl.DataFrame({**columns, "people": people}))
        return pl.concat(parts)

    def overused_keys(self) -> dict[int, str]:
        """The text of those that these records hold."""
        found: dict[int, str] = {}
        for recipe in self._matcher.recipes:
            keys = Keys(self._table, recipe)
            some = among(keys.hashes, self._overused).nonzero()[0]
            found.update(zip(keys.hashes[some].tolist(), keys.text(some), strict=True))
        return found

    def score(self, blocks: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The links that make components, each with its `kind`, and the matches that a veto refuses outright."""
        self._hide_overused()
        blocks = blocks.sort("key")
        rows = self._rows(blocks[RECORD])
        left, right = pairs_within(*runs(blocks["key"].to_numpy()))
        scored = self._matcher.score(self._table, *distinct_pairs(pack(rows[left], rows[right])))
        kinds = {FIRM: scored.firm, WEAK: scored.weak}
        if rule := self._matcher.ruleset.household:
            left, right = housemates(self._unhidden(), rule, self._overused)
            kinds[HOUSEMATES] = Links.of(left, right, np.zeros(len(left)), "")
        links = (self.numbered(links).with_columns(kind=pl.lit(kind, pl.Int8)) for kind, links in kinds.items())
        return pl.concat(links), self.numbered(by_a_guard(scored.vetoed))

    def cluster(self, links: pl.DataFrame) -> tuple[Resolution, list[list[int]] | None]:
        """Takes whole components, and returns their households too. A link may come more than once."""
        self._hide_overused()
        links = links.unique(["kind", "left", "right"]).sort("left", "right")
        firm, weak = (self._links(links.filter(kind=kind)) for kind in (FIRM, WEAK))
        resolution = self._matcher.cluster(self._table, Scored(firm, weak, NO_LINKS, NO_LINKS), {})
        rule = self._matcher.ruleset.household
        return resolution, households(self._unhidden(), rule, resolution.labels, self._overused) if rule else None

    def numbered(self, links: Links) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "left": self._numbers[links.left],
                "right": self._numbers[links.right],
                "strength": links.strength.astype(np.float64),
                "rule": pl.Series(links.rule.tolist(), dtype=pl.String),
                "reason": pl.Series(links.reason.tolist(), dtype=pl.String),
            }
        )

    def _links(self, links: pl.DataFrame) -> Links:
        rule, reason = (np.array(links[name].to_list(), object) for name in ("rule", "reason"))
        return Links(self._rows(links["left"]), self._rows(links["right"]), links["strength"].to_numpy(), rule, reason)

    def _rows(self, numbers: pl.Series) -> Ints:
        return self._numbers.searchsorted(numbers.to_numpy())

    def _hide_overused(self) -> None:
        Blocks(self._table, {recipe: root for recipe, root in self._matcher.recipes.items() if root}, self._overused)

    def _unhidden(self) -> Table:
        return Table(self._table.records, self._matcher.ruleset)
