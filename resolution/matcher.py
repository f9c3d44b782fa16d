"""The one matcher, for a file of millions and for a single live write."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from ..model.decisions import Decision
from ..model.matching import Comparison, Edge
from ..model.records import Record
from ..model.rules import Ruleset
from .arrays import NONE, Ints
from .blocking import Blocks, plan
from .clustering import cluster_in_turn
from .conflicts import checks_of, last_resort_vetoes
from .decisions import UNDECIDED, Decided, decided, hide_invalid
from .explanation import comparison, describe, describe_key
from .fixed import FixedRules
from .households import households
from .inputs import Records, input_of
from .keys import Keys, Recipe, recipes_of
from .links import NO_LINKS, Links
from .profiles import join_profiles
from .result import Resolution
from .scoring import NOTHING_SCORED, Scored, Scorer
from .table import Table
from .thinning import score_enough
from .weights import Weigher

__all__ = ["Matcher", "Records", "Resolution", "describe", "describe_key"]


class Matcher:
    """Holds nothing between calls, so threads may share one."""

    describe = staticmethod(describe)

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.recipes = plan(ruleset)
        self._rules = FixedRules(ruleset.rules)
        self._last_resorts = [rule.name for rule in ruleset.rules if rule.last_resort]
        self._against = last_resort_vetoes(ruleset)
        self._weigher = Weigher(ruleset.learnt) if ruleset.learnt else None

    def keys(self, records: "Records | Table") -> list[set[str]]:
        """Each record's blocking keys. Two records can only be given an edge by a rule if they share one."""
        return self._keys(records, self.recipes)

    def key_columns(self, records: Records) -> Iterator[tuple[Ints, list[str]]]:
        """The same keys in bulk, a recipe at a time: rows, and a key for each."""
        return self._key_columns(self.table(records), self.recipes)

    def overused(self, records: Records) -> dict[str, int]:
        """The overused keys among these records, with their numbers of holders."""
        return Blocks(self.table(records), self.recipes).overused

    def resolve(
        self,
        records: "Records | Table",
        decisions: Sequence[Decision] = (),
        overused: Collection[str] = (),
        every_pair: bool = False,
    ) -> Resolution:
        """`overused` names keys that are known to be overused among more records than these."""
        table = self.table(records)
        if not table.size:
            return Resolution(table, NONE, {}, NO_LINKS, NO_LINKS, NO_LINKS)
        blocks = Blocks(table, self.recipes, overused)
        hide_invalid(table, decisions)
        made, (left, right) = decided(table, decisions), blocks.pairs()
        if every_pair or not len(left):
            scored = self.score(table, left, right)
        else:
            scorer = Scorer(table, self._rules, self._weigher)
            scored = score_enough(table, scorer, left, right, self._last_resorts, made)
        return self.cluster(table, scored, blocks.overused, made)

    def score(self, table: Table, left: Ints, right: Ints) -> Scored:
        """A pair's score depends on its two records and on what is overused, so pairs may be scored anywhere."""
        return Scorer(table, self._rules, self._weigher).score(left, right) if len(left) else NOTHING_SCORED

    def cluster(self, table: Table, scored: Scored, overused: dict[str, int], made: Decided = UNDECIDED) -> Resolution:
        """Takes any number of whole components: the records that firm links, weak links and decisions connect."""
        joined, refused, apart = made
        links = Links.join([joined, scored.firm])
        checks = checks_of(table) if len(links.left) or len(scored.weak.left) else []
        last_resort = np.isin(links.rule, self._last_resorts)
        labels, links = cluster_in_turn(table, np.arange(table.size), links, last_resort, self._against, apart, checks)
        if self._weigher:
            labels, tried = join_profiles(
                table, self._weigher, labels, Links.join([scored.firm, scored.weak]), apart, checks
            )
            links = Links.join([links, tried])
        refused = Links.join([refused, scored.vetoed, scored.weak]).across(labels)
        return Resolution(table, labels, overused, links, refused, scored.near)

    def explain(
        self, records: Records, decisions: Sequence[Decision] = (), overused: Collection[str] = ()
    ) -> list[Edge]:
        """Every edge among a few records, where `resolve` keeps only enough to hold each profile together."""
        return self.resolve(records, decisions, overused, every_pair=True).all_edges

    def compare(
        self, left: Record, right: Record, overused: Collection[str] = (), decisions: Sequence[Decision] = ()
    ) -> Comparison:
        table = self.table([left, right])
        candidates, _ = Blocks(table, self.recipes, overused).pairs()
        hide_invalid(table, decisions)
        return comparison(table, self._weigher, share_a_key=len(candidates) > 0)

    def households(self, records: Records, resolution: Resolution) -> list[list[int]]:
        """The labels of the people in each household of two or more."""
        if not self.ruleset.household or not len(records):
            return []
        return households(self.table(records), self.ruleset.household, resolution.labels, resolution.overused)

    def household_keys(self, records: Records) -> list[set[str]]:
        """The keys through which housemates are found."""
        return self._keys(records, recipes_of(self.ruleset.household) if self.ruleset.household else ())

    def junk(self, records: Records) -> dict[str, int]:
        """The placeholders that matching ignores, as "field=value", commonest first."""
        return self.table(records).junk()

    def table(self, records: "Records | Table") -> Table:
        """Given first to `keys` and then to `resolve`, it normalises its records once. Resolving uses it up."""
        return records if isinstance(records, Table) else Table(input_of(records), self.ruleset)

    def _keys(self, records: "Records | Table", recipes: Iterable[Recipe]) -> list[set[str]]:
        table = self.table(records)
        found = [set[str]() for _ in range(table.size)]
        for rows, keys in self._key_columns(table, recipes):
            for row, key in zip(rows.tolist(), keys, strict=True):
                found[int(row)].add(key)
        return found

    @staticmethod
    def _key_columns(table: Table, recipes: Iterable[Recipe]) -> Iterator[tuple[Ints, list[str]]]:
        for recipe in recipes if table.size else ():
            keys = Keys(table, recipe)
            held = np.arange(len(keys.rows)) if (once := keys.held_once()) is None else once
            yield keys.rows[held], keys.text(held)
