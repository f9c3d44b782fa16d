"""What was read for a data graph, and the document that it makes."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import JsonValue

from ...model.base import now
from ...model.calculations import Calculated
from ...model.data_graphs import DataGraph, Document
from ...model.objects import as_json, dig
from ...model.paging import Page
from .engagements import calculated_json
from .plan import Level


@dataclass(slots=True)
class Node:
    thing: Any
    # One for each list of its level.
    lists: tuple[Page["Node"], ...] = ()


@dataclass(frozen=True, slots=True)
class Tree:
    root: Node
    # Without those that the caller may not see.
    calculated: dict[str, Calculated]
    segments: dict[str, bool]
    read_at: datetime = field(default_factory=now)


def picked(level: Level, thing: object) -> dict[str, JsonValue]:
    fields, found = level.kind.fields, dict[str, JsonValue]()
    for name, keys in level.picks.items():
        value = as_json(fields[name].read(thing))
        found[name] = value if keys is None else {key: dig(value, key) for key in keys}
    return found


def _document(level: Level, node: Node) -> Document:
    document: Document = picked(level, node.thing)
    for branch, page in zip(level.lists, node.lists, strict=True):
        document[branch.key] = [_document(branch.level, child) for child in page.nodes]
        # Tells a list that was cut at its limit from a whole one.
        document[branch.count_key] = page.total_count
    return document


def document(graph: DataGraph, level: Level, tree: Tree) -> Document:
    found = _document(level, tree.root)
    if graph.calculated:
        shown = {name: calculated_json(each) for name, each in tree.calculated.items()}
        found["calculated"] = {name: shown.get(name) for name in graph.calculated}
    if graph.segments:
        found["segments"] = {name: tree.segments.get(name) for name in graph.segments}
    return found
