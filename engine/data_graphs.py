"""Builds a data graph's document, a level at a time."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_camel
from pydantic_core import to_jsonable_python

from ..graph.database import Database
from ..model.access import Caller, Scope
from ..model.conversations import Conversation
from ..model.data_graphs import BUILT_IN, Root, Shape
from ..model.editing import InsightFilter
from ..model.errors import NotFound
from ..model.insights import Insight
from ..model.paging import Page, Paging
from ..model.profiles import Profile
from .guard import reads, require
from .identity import Identity
from .memory.insights import Insights
from .memory.walk import Walk

Document = dict[str, Any]


def _value(node: object, field: str) -> object:
    if hasattr(node, field):
        return getattr(node, field)
    if isinstance(node, Insight):
        return getattr(node.statement, field)
    assert isinstance(node, Profile), f"{type(node).__name__} has no {field}"
    if chosen := node.reconciled.fields.get(field):
        return chosen.value
    return getattr(node.reconciled, field, None)


def _json(value: object) -> object:
    """Our own names are spelt as in GraphQL. A caller's, in metadata for instance, stay as they are."""
    if isinstance(value, BaseModel):
        return {to_camel(name): _json(inner) for name, inner in value}
    if isinstance(value, list | tuple):
        return [_json(inner) for inner in value]  # pyright: ignore[reportUnknownVariableType, reportUnknownArgumentType]
    return to_jsonable_python(value)


class DataGraphs:
    def __init__(self, database: Database, identity: Identity, walk: Walk, insights: Insights) -> None:
        self._database = database
        self._identity = identity
        self._walk = walk
        self._insights = insights

    @reads(Scope.MEMORY_READ)
    async def read(self, caller: Caller, name: str, id: str) -> Document | None:
        if name not in BUILT_IN:
            raise NotFound(f"No data graph is named {name!r}.", f"Use one of {', '.join(BUILT_IN)}.", "name")
        graph = BUILT_IN[name]
        if graph.root is Root.CONVERSATION:
            (root,) = await self._walk.conversation(caller, [(id, None)])
        else:
            require(caller, Scope.PROFILES_READ)
            (profile,) = await self._identity.profiles.unified(caller, [id])
            root = profile if profile and profile.kind.value == graph.root.value else None
        return root and await self.document(caller, root, graph.shape)

    @reads(Scope.MEMORY_READ)
    async def document(self, caller: Caller, root: Profile | Conversation, shape: Shape) -> Document:
        return (await self._documents(caller, [root], shape))[0]

    async def _documents(self, caller: Caller, nodes: Sequence[Any], shape: Shape) -> list[Document]:
        documents = [{to_camel(field): _json(_value(node, field)) for field in shape.fields} for node in nodes]
        for relation, inner in shape.related.items() if nodes else ():
            pages = await self._related(caller, relation, nodes, Paging(inner.limit))
            children = iter(await self._documents(caller, [node for page in pages for node in page.nodes], inner))
            for document, page in zip(documents, pages, strict=True):
                document[relation] = [next(children) for _ in page.nodes]
                # Tells a list that was cut at its limit from a whole one.
                document[f"{relation}Count"] = page.total_count
        return documents

    async def _related(self, caller: Caller, relation: str, nodes: Sequence[Any], paging: Paging) -> list[Page[Any]]:
        walk = self._walk
        match relation:
            case "individuals" | "decisions":
                return [paging.cut(getattr(node, relation), lambda each: each.id) for node in nodes]
            case "insights" | "history":
                wanted = InsightFilter(history=relation == "history", everything=relation == "history")
                return await self._insights.of(caller, [node.individual_ids for node in nodes], wanted, paging)
            case "conversations":
                return await walk.conversations(caller, [node.individual_ids for node in nodes], paging)
            case "sessions":
                return await walk.sessions(caller, [(node.key, node.individual_ids) for node in nodes], paging)
            case "participants":
                everyone = await walk.participants(caller, nodes)
                return [paging.page(some, lambda each: each.id, len(some)) for some in everyone]
            case "interactions":
                return await walk.interactions(caller, [node.key for node in nodes], paging)
            case "messages":
                return await walk.interaction_messages(caller, [node.key for node in nodes], paging)
            case _:
                return await walk.steps(caller, [node.key for node in nodes], paging)
