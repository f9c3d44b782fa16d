"""Why records are one person, or are not."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...graph.database import Database
from ...graph.identity.profiles import surroundings
from ...graph.identity.review import doubts_about
from ...model.access import Caller, Scope
from ...model.decisions import Verdict
from ...model.matching import Comparison, Edge, Outcome
from ...model.records import Record
from ...model.rules import Ruleset
from ...model.stewardship import Doubt, Match, MatchExplanation, ProfileExplanation, Suggestion
from ...resolution.matcher import describe_key
from ..guard import reads
from .profiles import Profiles, require_record_id
from .rulesets import Rulesets
from .settlement import compute
from .ties import edge_of, match_of


def _matches(edges: Iterable[Edge], outcome: Outcome) -> list[Match]:
    return [match_of(edge) for edge in sorted(edges, key=lambda edge: edge[:2]) if edge.outcome is outcome]


def _path(edges: Iterable[Edge], start: str, end: str) -> list[Match]:
    """The fewest hops, each turned to face the way that it is walked."""
    import networkx as nx  # Slow to import, and a server may never be asked.

    links = {frozenset(edge[:2]): edge for edge in edges if edge.outcome is Outcome.LINKED}
    graph: nx.Graph[str] = nx.Graph(sorted(edge[:2] for edge in links.values()))
    graph.add_nodes_from((start, end))
    # A write may have come between the reads.
    ids: list[str] = nx.single_source_shortest_path(graph, start).get(end, [])
    return [match_of(links[frozenset(hop)]._replace(left=hop[0], right=hop[1])) for hop in pairwise(ids)]


def _why_apart(comparison: Comparison, refusals: list[Match], parted: bool) -> str:
    if parted:
        return "Different people: a steward decided so."
    if refusals or comparison.vetoes:
        return " ".join(["Different profiles.", *(match.description for match in refusals[:1]), *comparison.vetoes])
    failed = {rule.rule: [check.field for check in rule.criteria if not check.passed] for rule in comparison.rules}
    passed = {rule.rule: sum(check.passed for check in rule.criteria) for rule in comparison.rules}
    nearest = min(failed, key=lambda rule: (not passed[rule], len(failed[rule]), -passed[rule]))
    return f"Different profiles: no rule links them. The nearest, '{nearest}', fails on {', '.join(failed[nearest])}."


class Explaining:
    def __init__(self, database: Database, rulesets: Rulesets, profiles: Profiles) -> None:
        self._database = database
        self._rulesets = rulesets
        self._profiles = profiles

    @reads(Scope.STEWARD, everyone=True)
    async def profile(self, caller: Caller, id: str) -> ProfileExplanation | None:
        """The links that hold it together, and the records that were kept out."""
        if (profile := (await self._profiles.unified(caller, [id]))[0]) is None:
            return None
        edges, overused = await self._surroundings(caller, profile.individual_ids)
        doubts = await doubts_about(self._database, caller.space.id, profile.individual_ids)
        return ProfileExplanation(
            profile,
            _matches(edges, Outcome.LINKED),
            _matches(edges, Outcome.REFUSED),
            sorted(map(describe_key, overused)),
            [Suggestion(Doubt(tie.kind), tie.priority or 0, match_of(edge_of(tie))) for tie in doubts],
        )

    @reads(Scope.STEWARD, everyone=True)
    async def match(self, caller: Caller, id: str, other_id: str) -> MatchExplanation | None:
        """The path between two records, or what keeps them apart."""
        require_record_id(id, "individualId")
        require_record_id(other_id, "otherId")
        one, other = await self._profiles.unified(caller, [id, other_id])
        if one is None or other is None:
            return None
        matcher = await self._rulesets.matcher(caller.space.id, one.version)
        ids = {*one.individual_ids, *other.individual_ids}
        edges, overused = await self._surroundings(caller, ids)
        edges = [edge for edge in edges if ids.issuperset(edge[:2])]
        decisions = list({made.id: made for made in (*one.decisions, *other.decisions)}.values())
        comparison = matcher.compare(one.member(id).record, other.member(other_id).record, overused, decisions)
        between = [made for made in decisions if made.other_id and ids.issuperset(made.individual_ids)]
        path, refusals = [], _matches(edges, Outcome.REFUSED)
        if one.id == other.id:
            # Only a spanning forest is stored, which can be the long way round.
            members = [individual.record for individual in one.individuals]
            every = await compute(len(members), lambda: matcher.explain(members, decisions, overused))
            path = _path([*every, *edges], id, other_id)
            summary = " ".join(
                ["One person.", *(f"{hop.left_id} to {hop.right_id}: {hop.description}" for hop in path)]
            )
        else:
            summary = _why_apart(comparison, refusals, any(made.verdict is Verdict.DIFFERENT for made in between))
        shown = sorted(map(describe_key, overused))
        return MatchExplanation(one.id == other.id, summary, path, comparison, refusals, between, shown)

    @reads(Scope.STEWARD, everyone=True)
    async def comparisons(self, caller: Caller, pairs: Sequence[tuple[str, str]]) -> list[Comparison | None]:
        """Stored records under the published rules."""
        ids = list({id for pair in pairs for id in pair})
        profiles = {
            id: found for id, found in zip(ids, await self._profiles.unified(caller, ids), strict=True) if found
        }
        matcher = await self._rulesets.matcher_for(caller)
        _, overused = await self._surroundings(caller, ids)

        def compare(left: str, right: str) -> Comparison | None:
            if left not in profiles or right not in profiles:
                return None
            one, other = profiles[left], profiles[right]
            decisions = one.decisions + other.decisions
            return matcher.compare(one.member(left).record, other.member(right).record, overused, decisions)

        # Each pair costs as much as a small neighbourhood.
        return await compute(50 * len(pairs), lambda: [compare(*pair) for pair in pairs])

    @reads(Scope.STEWARD)
    async def try_records(self, caller: Caller, left: Record, right: Record, draft: Ruleset | None) -> Comparison:
        """Two records that need not be stored, under the published rules or a draft."""
        return (await self._rulesets.matcher_for(caller, draft)).compare(left, right)

    async def _surroundings(self, caller: Caller, ids: Iterable[str]) -> tuple[list[Edge], set[str]]:
        ties, overused = await surroundings(self._database, caller.space.id, ids)
        return [edge_of(tie) for tie in ties], overused
