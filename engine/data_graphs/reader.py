"""Reads a data graph's objects, a level at a time."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from ...model import engagements
from ...model.access import Caller
from ...model.conversations import Conversation, Session
from ...model.data_graphs import DataGraph
from ...model.editing import InsightFilter
from ...model.errors import LimitExceeded
from ...model.paging import UNCUT, Page
from ...model.profiles import Profile
from ...model.selections import Selection
from ..engagements import Engagements
from ..memory.insights import Insights
from ..memory.walk import Walk
from .engagements import EngagementObject
from .plan import Branch, Level
from .tree import Node, Tree

MAX_OBJECTS = 100_000


@dataclass(slots=True)
class Reader:
    """Serves one document."""

    caller: Caller
    walk: Walk
    insights: Insights
    engagements: Engagements
    objects: int = 0

    async def tree(self, graph: DataGraph, level: Level, root: Profile | Conversation) -> Tree:
        tree = Tree(Node(root), {}, {})
        await self._fill(level, [tree.root])
        if isinstance(root, Profile) and graph.calculated:
            tree.calculated.update(*await self.engagements.calculations.values(self.caller, [root], graph.calculated))
        if isinstance(root, Profile) and graph.segments:
            tree.segments.update(*await self.engagements.segments.of(self.caller, [root], graph.segments))
        return tree

    async def _fill(self, level: Level, nodes: Sequence[Node]) -> None:
        if nodes and level.lists:
            things = [node.thing for node in nodes]
            columns = await asyncio.gather(*(self._branch(branch, things) for branch in level.lists))
            for node, lists in zip(nodes, zip(*columns, strict=True), strict=True):
                node.lists = lists

    async def _branch(self, branch: Branch, parents: Sequence[Any]) -> list[Page[Node]]:
        pages = [page.map(Node) for page in await self._pages(branch, parents)]
        children = [node for page in pages for node in page.nodes]
        self.objects += len(children)
        if self.objects > MAX_OBJECTS and branch.paging is not UNCUT:
            raise LimitExceeded(f"The document would hold over {MAX_OBJECTS:,} objects.", "Lower the graph's limits.")
        await self._fill(branch.level, children)
        return pages

    async def _pages(self, branch: Branch, parents: Sequence[Any]) -> list[Page[Any]]:
        caller, walk, paging, kind = self.caller, self.walk, branch.paging, branch.level.kind
        relation, where, order_by = branch.wanted.relation, branch.wanted.where, branch.wanted.order_by
        if isinstance(kind, EngagementObject):
            types = kind.declared and (kind.declared.name,)
            wanted, records = (
                engagements.Selection(types=types, where=where, order_by=order_by),
                self.engagements.records,
            )
            if isinstance(parents[0], Profile):
                return await records.of(caller, _members(parents), wanted, paging)
            return await records.related(caller, parents, None, wanted, paging)

        selection = Selection(where=where, order_by=order_by)
        match relation:
            case "individuals" | "decisions":
                return selection.cut(kind, map(attrgetter(relation), parents), attrgetter("id"), paging)
            case "insights" | "history":
                which = InsightFilter(history=relation == "history", everything=relation == "history")
                return await self.insights.of(caller, _members(parents), which, paging, selection)
            case "conversations":
                return await walk.conversations(caller, _members(parents), paging, selection)
            case "sessions":
                return await walk.sessions(
                    caller, [(each.key, each.individual_ids) for each in parents], paging, selection
                )
            case "participants":
                numbered = [[*enumerate(some)] for some in await walk.participants(caller, parents)]
                whole = [
                    UNCUT.page(some, lambda each: each[0], len(some)).map(lambda each: each[1]) for some in numbered
                ]
                return selection.sift(kind, whole, paging)
            case _:
                messages = walk.session_messages if isinstance(parents[0], Session) else walk.interaction_messages
                read = {"interactions": walk.interactions, "messages": messages, "steps": walk.steps}[relation]
                return [*await read(caller, [each.key for each in parents], paging, selection)]


def _members(profiles: Sequence[Profile]) -> list[tuple[str, ...]]:
    return [each.individual_ids for each in profiles]
