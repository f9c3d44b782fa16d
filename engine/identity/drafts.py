"""Tries rules on a whole data space, and writes nothing."""

import asyncio
from collections.abc import Hashable, Iterable

import polars as pl

from ...graph.database import Database
from ...model.access import Caller, Scope
from ...model.decisions import Verdict
from ...model.errors import InvalidInput
from ...model.frame import ATTRIBUTE
from ...model.rules import Ruleset
from ...model.stewardship import Evaluation, IgnoredValue, Preview, Progress, ScoreBand
from ...resolution.evaluation import Scores, pairwise
from ...resolution.learning import learn
from ...resolution.learning.distribution import distribution
from ..guard import reads
from .preview import preview_of
from .rulesets import Rulesets
from .survey import Report, silent, survey


def score(predicted: Iterable[Hashable], truth: list[Hashable]) -> Evaluation:
    return _evaluation(pairwise(predicted, truth), sum(label is not None for label in truth))


def _evaluation(scores: Scores, cases: int) -> Evaluation:
    return Evaluation(scores.precision, scores.recall, scores.f1, cases)


class Drafts:
    def __init__(self, database: Database, rulesets: Rulesets) -> None:
        self._database = database
        self._rulesets = rulesets

    @reads(Scope.STEWARD, everyone=True)
    async def preview(self, caller: Caller, draft: Ruleset, report: Report = silent) -> Preview:
        matcher = await self._rulesets.matcher_for(caller, draft)
        found = await survey(self._database, caller.space.id, report)
        report(Progress("Matching", 0, 0))
        return await asyncio.to_thread(lambda: preview_of(found, matcher.resolve(found.frame, found.decisions).groups))

    @reads(Scope.STEWARD, everyone=True)
    async def learn(
        self,
        caller: Caller,
        base: Ruleset | None = None,
        ignore: Iterable[str] = (),
        arriving: pl.DataFrame | None = None,
        report: Report = silent,
    ) -> Ruleset:
        """A draft with a rule learnt from the stored records and those arriving, less the attributes to `ignore`."""
        base = (await self._rulesets.matcher_for(caller, base)).ruleset
        found = await survey(self._database, caller.space.id, report)
        frame = found.frame
        if arriving is not None:
            kept = frame.join(arriving.select("source", "source_id"), ["source", "source_id"], how="anti")
            frame = pl.concat([kept, arriving], how="diagonal_relaxed") if kept.height else arriving
        frame = frame.drop((ATTRIBUTE + name for name in ignore), strict=False)
        return await asyncio.to_thread(learn, frame, base, found.decisions)

    @reads(Scope.STEWARD, everyone=True)
    async def study(self, caller: Caller, base: Ruleset, report: Report = silent) -> tuple[Ruleset, list[ScoreBand]]:
        """Learns from the stored records, and also tells how the new rule scores them."""
        found = await survey(self._database, caller.space.id, report)
        report(Progress("Learning", 0, 0))
        learnt = await asyncio.to_thread(learn, found.frame, base, found.decisions)
        return learnt, await asyncio.to_thread(distribution, found.frame, learnt, found.decisions)

    @reads(Scope.STEWARD, everyone=True)
    async def evaluate(self, caller: Caller, truth: str | None = None, draft: Ruleset | None = None) -> Evaluation:
        """Against an attribute that names each record's person, or else against the stewards' decisions."""
        matcher = await self._rulesets.matcher_for(caller, draft)
        found = await survey(self._database, caller.space.id)
        if truth is not None:
            if ATTRIBUTE + truth not in found.frame.columns:
                raise InvalidInput(f"No record has the attribute {truth!r}.", "Name one that they have.", "truth")
            resolution = await asyncio.to_thread(matcher.resolve, found.frame, found.decisions)
            return score(resolution.labels.tolist(), found.frame[ATTRIBUTE + truth].to_list())

        judged = [made for made in found.decisions if made.verdict in (Verdict.SAME, Verdict.DIFFERENT)]
        if not judged:
            raise InvalidInput("No steward has decided on a pair yet.", "Name a truth attribute instead.", "truth")
        # The rules must find the answers without being told them.
        others = [made for made in found.decisions if made.verdict not in (Verdict.SAME, Verdict.DIFFERENT)]
        resolution = await asyncio.to_thread(matcher.resolve, found.frame, others)
        labels = dict(zip(resolution.ids, resolution.labels.tolist(), strict=True))
        joined = [made for made in judged if len({labels.get(id, id) for id in made.individual_ids}) == 1]
        scores = Scores(len(joined), sum(made.joins for made in judged), sum(made.joins for made in joined))
        return _evaluation(scores, len(judged))

    @reads(Scope.STEWARD, everyone=True)
    async def junk(self, caller: Caller) -> list[IgnoredValue]:
        """The placeholders that matching ignores, commonest first."""
        matcher = await self._rulesets.matcher_for(caller)
        found = await asyncio.to_thread(matcher.junk, (await survey(self._database, caller.space.id)).frame)
        return [IgnoredValue.of(key, records) for key, records in found.items()]
