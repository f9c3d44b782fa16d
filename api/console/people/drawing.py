"""Lays a profile's links out as a tree from left to right, so that no two labels ever overlap."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import wrap

from ....model.matching import Outcome
from ....model.stewardship import Doubt, Match, ProfileExplanation
from ..wording import counted, plain

WIDTH, HEIGHT, GAP, ROW = 172, 46, 200, 58
# Past this many records, a whole branch is drawn as one box.
FEW = 12
BRANCHES = 6
OUTSIDERS = 6


@dataclass
class Node:
    # One record's, or those of a folded group.
    ids: list[str]
    # What ties it to its parent, and how that is drawn: `link`, `weak`, `refused` or `doubt`.
    match: Match | None = None
    kind: str = "link"
    children: list["Node"] = field(default_factory=list["Node"])
    x: float = 0
    y: float = 0

    @property
    def is_outside(self) -> bool:
        return self.kind in ("refused", "doubt")

    @property
    def sources(self) -> str:
        return ", ".join(
            f"{name} {count}" for name, count in sorted(Counter(id.partition(":")[0] for id in self.ids).items())
        )

    @property
    def words(self) -> list[str]:
        """Its edge's label, in one or two lines."""
        assert self.match
        code, _, subject = (self.match.reason or "").partition(":")
        heading = {"weak": "Weak bridge", "refused": "Refused", "doubt": "Possible match"}.get(self.kind)
        text = self.match.rule if self.kind != "refused" else f"{plain(subject)} differs" if code == "veto" else code
        lines = wrap(text.replace("_", " "), 22, max_lines=1 if heading else 2, placeholder="…")
        return [heading, *lines] if heading else lines


@dataclass(frozen=True, slots=True)
class Drawing:
    nodes: list[Node]
    width: float
    height: float
    is_folded: bool
    # Refusals and doubts that had no room.
    left_out: str | None


def _in_order(roots: list[Node]) -> list[Node]:
    """Parents before their children. A chain of records can be too long for recursion."""
    ordered, waiting = list[Node](), roots[::-1]
    while waiting:
        ordered.append(node := waiting.pop())
        waiting += node.children[::-1]
    return ordered


def _fold(roots: list[Node]) -> None:
    """Leaves only the way to each weak bridge and outsider. Every other branch becomes one box."""
    for node in reversed(_in_order(roots)):
        ordinary = [child for child in node.children if child.kind == "link" and not child.children]
        if node.kind == "link" and node.match and len(ordinary) == len(node.children):
            node.ids, node.children = [*node.ids, *(id for child in ordinary for id in child.ids)], []
            continue
        # The largest branches keep a box each, and the rest share one for each rule.
        ordinary.sort(key=lambda child: -len(child.ids))
        boxes = dict[int | str, Node]()
        for rank, child in enumerate(ordinary):
            assert child.match
            box = boxes.setdefault(rank if rank < BRANCHES and child.ids[1:] else child.match.rule, child)
            box.ids += () if box is child else child.ids
        node.children = [*(child for child in node.children if child.kind != "link" or child.children), *boxes.values()]


def _trees(explained: ProfileExplanation) -> tuple[list[Node], dict[str, Node]]:
    import networkx as nx  # Slow to import, and a server may never be asked.

    nodes = {id: Node([id]) for id in explained.profile.individual_ids}
    links = {frozenset((each.left_id, each.right_id)): each for each in explained.links}
    links = {pair: link for pair, link in links.items() if pair <= nodes.keys()}
    weak = {frozenset((it.match.left_id, it.match.right_id)) for it in explained.doubts if it.kind is Doubt.WEAK_BRIDGE}
    graph: nx.Graph[str] = nx.Graph((each.left_id, each.right_id) for each in links.values())
    graph.add_nodes_from(nodes)
    roots: list[Node] = []
    for part in nx.connected_components(graph):
        # The middle of the longest path makes the tree as shallow as it can be.
        end = [*nx.single_source_shortest_path_length(graph, min(part))][-1]
        longest: list[str] = max(nx.single_source_shortest_path(graph, end).values(), key=len)
        roots.append(nodes[root := longest[len(longest) // 2]])
        for parent, child in nx.bfs_edges(graph, root):
            pair = frozenset((parent, child))
            nodes[child].match, nodes[child].kind = links[pair], "weak" if pair in weak else "link"
            nodes[parent].children.append(nodes[child])
    return roots, nodes


def draw(explained: ProfileExplanation, whole: bool = False) -> Drawing:
    roots, members = _trees(explained)
    doubts = [each.match for each in explained.doubts if each.match.outcome is Outcome.NEAR_MISS]
    # A pair that the learnt rule left open is both a refusal and a doubt.
    pairs = {(each.left_id, each.right_id): each for each in (*explained.refusals, *doubts)}
    outside = [match for pair, match in pairs.items() if sum(id in members for id in pair) == 1]
    for match in outside if whole else outside[:OUTSIDERS]:
        own, other = sorted((match.left_id, match.right_id), key=lambda id: id not in members)
        members[own].children.append(Node([other], match, "refused" if match.outcome is Outcome.REFUSED else "doubt"))
    if len(members) > FEW and not whole:
        _fold(roots)
    nodes = _in_order(roots)
    for row, leaf in enumerate(node for node in nodes if not node.children):
        leaf.y = row * ROW
    for node in nodes:
        for child in node.children:
            child.x = node.x + WIDTH + GAP
    for node in reversed(nodes):
        if node.children:
            # A very tall tree starts at the top, where it can be seen without scrolling.
            node.y = min((node.children[0].y + node.children[-1].y) / 2, node.children[0].y + 4 * ROW)
    left_out = counted(len(outside) - OUTSIDERS, "more outsider") if len(outside) > OUTSIDERS and not whole else None
    width, height = max(node.x for node in nodes) + WIDTH, max(node.y for node in nodes) + HEIGHT
    return Drawing(nodes, width, height, any(len(node.ids) > 1 for node in nodes), left_out)
