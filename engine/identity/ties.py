"""The edges that are stored: links, refusals, and the doubts that fill the review queue."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from ...graph.identity.rows import MATCHES, REFUSED, SUGGESTED, Tie
from ...model.decisions import Decision, Verdict
from ...model.matching import Edge, Outcome
from ...model.stewardship import Doubt, Match
from ...resolution.links import STEWARD, VERIFIED, Reason
from ...resolution.matcher import Resolution, describe

# The probability from which a pair that the learnt rule turned down is worth a steward's time.
PLAUSIBLE = 0.1


def match_of(edge: Edge) -> Match:
    return Match(*edge, description=describe(edge))


def edge_of(tie: Tie) -> Edge:
    if tie.type == MATCHES or tie.kind == Doubt.WEAK_BRIDGE:
        outcome = Outcome.LINKED
    else:
        outcome = Outcome.NEAR_MISS if tie.kind == Doubt.NEAR_MISS else Outcome.REFUSED
    return Edge(tie.left, tie.right, outcome, tie.rule, tie.reason, tie.score)


def _tie(type: str, edge: Edge, kind: Doubt | None = None, priority: float | None = None) -> Tie:
    reason = edge.reason and str(edge.reason)
    return Tie(type, edge.left, edge.right, edge.rule, reason, edge.score, kind and kind.value, priority)


def _priority(chance: float, left_size: int, right_size: int) -> float:
    """How likely a review is to change something, weighed by how many pairs of records that would move."""
    pairs = left_size * right_size
    return round(chance * pairs / (pairs + 1), 4)


def _doubt(edge: Edge) -> Doubt | None:
    if edge.reason == Reason.AMBIGUOUS:
        return Doubt.AMBIGUOUS
    if edge.outcome is Outcome.NEAR_MISS or (edge.reason == Reason.WEAK_EVIDENCE and edge.score >= PLAUSIBLE):
        return Doubt.NEAR_MISS
    return None


def ties_of(resolution: Resolution, decisions: Sequence[Decision]) -> set[Tie]:
    if not resolution.edges:
        return set()
    labels: dict[str, int] = dict(zip(resolution.ids, resolution.labels.tolist(), strict=True))
    sizes = Counter(labels.values())
    parted = {
        frozenset(map(labels.get, made.individual_ids)) for made in decisions if made.verdict is Verdict.DIFFERENT
    }
    ties: set[Tie] = set()
    for edge in resolution.edges:
        left, right = labels[edge.left], labels[edge.right]
        if edge.outcome is not Outcome.NEAR_MISS:
            ties.add(_tie(MATCHES if edge.outcome is Outcome.LINKED else REFUSED, edge))
        if (doubt := _doubt(edge)) and frozenset((left, right)) not in parted:
            ties.add(_tie(SUGGESTED, edge, doubt, _priority(edge.score, sizes[left], sizes[right])))
    for edge, one_side in _weak_bridges(resolution.edges, lambda: resolution.all_edges):
        priority = _priority(1 - edge.score / 2, one_side, sizes[labels[edge.left]] - one_side)
        ties.add(_tie(SUGGESTED, edge, Doubt.WEAK_BRIDGE, priority))
    return ties


def _weak_bridges(forest: list[Edge], all_edges: Callable[[], list[Edge]]) -> Iterator[tuple[Edge, int]]:
    """A rule's links that alone hold together two groups of several records, each with the size of one group."""
    links = [edge for edge in forest if edge.outcome is Outcome.LINKED]
    degrees = Counter(id for edge in links for id in edge[:2])
    inner = [edge for edge in links if min(degrees[edge.left], degrees[edge.right]) > 1]
    if not (inner := [edge for edge in inner if edge.rule not in (STEWARD, VERIFIED)]):
        return
    neighbours: defaultdict[str, set[str]] = defaultdict(set)
    for edge in all_edges():
        if edge.outcome is Outcome.LINKED:
            neighbours[edge.left].add(edge.right)
            neighbours[edge.right].add(edge.left)
    for edge in inner:
        # Nearly every other link is in a triangle, which settles it without a search.
        if neighbours[edge.left].isdisjoint(neighbours[edge.right]):
            side, frontier = {edge.left}, neighbours[edge.left] - {edge.right}
            while frontier and edge.right not in frontier:
                side |= frontier
                frontier = set[str]().union(*(neighbours[id] for id in frontier)) - side
            if not frontier:
                yield edge, len(side)
