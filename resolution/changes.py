"""Whom a change of rules can concern, judged from the two rulesets alone where that is possible."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ..model.decisions import Decision
from ..model.rules import Blank, Criterion, MatchRule
from .arrays import NONE, Ints, among, distinct, mix, pack, unpack
from .blocking import Blocks
from .comparisons.levels import ACCEPTS
from .conflicts import last_resort_vetoes
from .decisions import hide_invalid
from .fixed import FixedRules
from .forms import Reading
from .frames import FrameInput
from .keys import Keys
from .links import Links
from .matcher import Matcher
from .pairs import Pairs
from .scoring import CHUNK
from .table import Table

# They only decide between links that conflict.
_REFEREEING = {"refuse_ambiguous", "max_profile_size"}


class Concerned(NamedTuple):
    # With the profiles and refusals that they lead to, these rows are all that the change can affect.
    rows: Ints
    # Under the new rules.
    overused: set[str]


class RuleChange:
    def __init__(self, before: Matcher, after: Matcher) -> None:
        self._before, self._after = before, after
        self._old, self._new = old, new = before.ruleset, after.ruleset
        self._same_values = all(
            one == other
            for one, other in (
                (old.filters, new.filters),
                (old.phone_region, new.phone_region),
                (old.guards.junk, new.guards.junk),
            )
        )
        self._same_keys = self._same_values and before.recipes == after.recipes
        self._dropped = tuple(rule for rule in old.rules if rule not in new.rules)
        self._added = tuple(rule for rule in new.rules if rule not in old.rules)
        was, now = ([rule.name for rule in each.rules] for each in (old, new))
        self._same_order = [name for name in was if name in now] == [name for name in now if name in was]

    @property
    def moves_nobody(self) -> bool:
        """As when only reconciliation changes."""
        old, new = self._old, self._new
        return self._same_keys and (old.rules, old.guards, old.learnt) == (new.rules, new.guards, new.learnt)

    def weakened(self) -> set[str] | None:
        """If no pair can gain a match, the rules whose stored edges are to be looked at again, with every refusal.

        Any other profile is spanned by rules that still hold, and has no conflict that the order of edges could decide.
        """
        old, new = self._old, self._new
        was = {rule.name: rule for rule in self._dropped}
        if (
            self._same_keys
            and self._same_order
            and not (old.learnt or new.learnt)
            and old.guards.model_dump(exclude=_REFEREEING) == new.guards.model_dump(exclude=_REFEREEING)
            and old.guards.max_profile_size <= new.guards.max_profile_size
            and all(rule.name in was and _is_tighter(rule, was[rule.name]) for rule in self._added)
        ):
            return {*was, *(rule.name for rule in old.rules if rule.last_resort)}
        return None

    def concerned(self, records: pl.DataFrame, decisions: Sequence[Decision], marked: Collection[str]) -> Concerned:
        """`marked` are the keys that the stored profiles take to be overused."""
        found = self._by_changed_rules(records, decisions) or self._by_outcome(records, decisions)
        rows, was_overused, overused = found
        # An interrupted import leaves marks that the stored records do not bear out.
        return Concerned(distinct(rows) if was_overused == set(marked) else np.arange(len(records)), overused)

    def gained_keys(self, records: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """`row` and `key`, a recipe at a time."""
        return self._only_keys(records, self._after, self._before)

    def lost_keys(self, records: pl.DataFrame) -> Iterator[pl.DataFrame]:
        return self._only_keys(records, self._before, self._after)

    def _only_keys(self, records: pl.DataFrame, ours: Matcher, theirs: Matcher) -> Iterator[pl.DataFrame]:
        own, other = (Table(FrameInput(records), each.ruleset) for each in (ours, theirs))
        for recipe in ours.recipes:
            if recipe in theirs.recipes and self._same_values:
                continue
            keys = Keys(own, recipe)
            some = np.arange(len(keys.rows))
            if recipe in theirs.recipes:
                both = Keys(other, recipe)
                some = (~among(mix(keys.hashes, keys.rows), np.sort(mix(both.hashes, both.rows)))).nonzero()[0]
            yield pl.DataFrame({"row": keys.rows[some], "key": pl.Series(keys.text(some), dtype=pl.String)})

    def _by_changed_rules(
        self, records: pl.DataFrame, decisions: Sequence[Decision]
    ) -> tuple[Ints, set[str], set[str]] | None:
        """Where only rules change, only they are put to the candidates. Nothing is clustered."""
        old, new, before, after = self._old, self._new, self._before, self._after
        resorts = {rule.name: rule.last_resort for rule in self._dropped}
        if not (
            self._same_values
            and self._same_order
            and (old.guards, old.learnt, last_resort_vetoes(old)) == (new.guards, new.learnt, last_resort_vetoes(new))
            and all(resorts.get(rule.name, rule.last_resort) == rule.last_resort for rule in self._added)
        ):
            return None
        table = Table(FrameInput(records), new)
        was, now = before.recipes.items(), after.recipes.items()
        shared, lost, gained = (Blocks(table, dict(recipes)) for recipes in (was & now, was - now, now - was))
        if lost.hides or gained.hides:
            return None
        hide_invalid(table, decisions)
        kept, had, has = (pack(*blocks.pairs()) for blocks in (shared, lost, gained))
        had, has = distinct(np.concatenate((kept, had))), distinct(np.concatenate((kept, has)))
        rows = [self._judged_differently(table, *unpack(has[among(has, had)]))]
        for matcher, pairs in ((before, had[~among(had, has)]), (after, has[~among(has, had)])):
            rows += (end for links in matcher.score(table, *unpack(pairs)) for end in links[:2])
        return np.concatenate(rows), {*shared.overused, *lost.overused}, {*shared.overused, *gained.overused}

    def _judged_differently(self, table: Table, left: Ints, right: Ints) -> Ints:
        rows, rules = [NONE], (FixedRules(self._dropped), FixedRules(self._added))
        for at in range(0, len(left), CHUNK):
            pairs = Pairs(table, left[at : at + CHUNK], right[at : at + CHUNK])
            differ = np.logical_or.reduce([*map(np.not_equal, *(each.apply(pairs) for each in rules))])
            rows += pairs.left[differ], pairs.right[differ]
        return np.concatenate(rows)

    def _by_outcome(self, records: pl.DataFrame, decisions: Sequence[Decision]) -> tuple[Ints, set[str], set[str]]:
        old, new = (_Outcome.of(matcher, records, decisions) for matcher in (self._before, self._after))
        rows = [(old.labels != new.labels).nonzero()[0], *old.ends_not_in(new), *new.ends_not_in(old)]
        return np.concatenate(rows), old.overused, new.overused


class _Outcome(NamedTuple):
    """A resolution without its table, which is too large to keep twice."""

    labels: Ints
    overused: set[str]
    pairs: Ints
    signatures: Ints

    @classmethod
    def of(cls, matcher: Matcher, records: pl.DataFrame, decisions: Sequence[Decision]) -> "_Outcome":
        resolution = matcher.resolve(records, decisions)
        links = Links.join(resolution.links)
        pairs = pack(links.left, links.right)
        words = np.fromiter(map(hash, zip(links.rule, links.reason, strict=True)), np.int64, len(pairs))
        signatures = mix(mix(pairs, links.strength.astype(np.float64).view(np.int64)), words)
        return cls(resolution.labels, set(resolution.overused), pairs, signatures)

    def ends_not_in(self, other: "_Outcome") -> tuple[Ints, Ints]:
        return unpack(self.pairs[~among(self.signatures, np.sort(other.signatures))])


def _is_tighter(new: MatchRule, old: MatchRule) -> bool:
    """Whether every pair that passes or nearly passes the new rule did the same for the old."""
    return (
        (new.action == old.action or new.action == "suggest")
        and new.last_resort == old.last_resort
        and set(old.filters) <= set(new.filters)
        # A rule of one criterion has no near misses.
        and (len(old.criteria) > 1 or len(new.criteria) == 1)
        and all(any(_implies(ours, theirs) for ours in new.criteria) for theirs in old.criteria)
    )


def _implies(new: Criterion, old: Criterion) -> bool:
    return (
        Reading.of(new) == Reading.of(old)
        and not (ACCEPTS[new.method] & ~ACCEPTS[old.method]).any()
        and new.match_on_blank in (Blank.NEVER, old.match_on_blank)
    )
