"""A data graph's values one by one, each with its source and age, for an agent's context."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from ...model.data_graphs import DataGraph, Fact
from ...model.objects import Origin
from ...model.walk import MESSAGE, STEP
from .plan import Level
from .tree import Node, Tree, picked

_Found = tuple[str, JsonValue, Origin]


def without_transcripts(level: Level) -> Level:
    """Only recall knows which turns an agent may be shown: none that drew on a record that has since split off."""
    kept = [each for each in level.lists if each.level.kind not in (MESSAGE, STEP)]
    return replace(level, lists=tuple(replace(each, level=without_transcripts(each.level)) for each in kept))


def _paths(level: Level, at: str) -> Iterator[str]:
    for name, keys in level.picks.items():
        yield from (f"{at}{name}.{key}" for key in keys or (["*"] if name == "attributes" else [""]))
    for branch in level.lists:
        yield f"{at}{branch.count_key}."
        yield from _paths(branch.level, f"{at}{branch.key}.")


def has_path(graph: DataGraph, level: Level, path: str) -> bool:
    """Whether a fact can have this path, or one below it. List positions are left out."""
    known = [*_paths(without_transcripts(level), ""), *(f"segments.{name}" for name in graph.segments)]
    known += (f"calculated.{name}.{part}" for name in graph.calculated for part in ("value", "band", "groups"))
    return any(
        f"{each}.".startswith(f"{path}.") or (each.endswith(".*") and path.startswith(each[:-1])) for each in known
    )


def _own(level: Level, thing: Any) -> Iterator[_Found]:
    origin = level.kind.origin
    for name, value in picked(level, thing).items():
        if isinstance(value, list):
            yield from ((f"{name}.{n}", each, origin(thing, name, each)) for n, each in enumerate(value))
        elif isinstance(value, dict) and (level.picks[name] or name == "attributes"):
            yield from ((f"{name}.{key}", each, origin(thing, f"{name}.{key}", each)) for key, each in value.items())
        else:
            yield name, value, origin(thing, name, value)


def _below(level: Level, node: Node) -> Iterator[_Found]:
    for branch, page in zip(level.lists, node.lists, strict=True):
        found = [
            (f"{branch.key}.{n}.{path}", value, origin)
            for n, child in enumerate(page.nodes)
            for path, value, origin in (*_own(branch.level, child.thing), *_below(branch.level, child))
        ]
        newest = max((at for _, _, (_, at) in found if at), default=None)
        yield branch.count_key, page.total_count, (None, newest)
        yield from found


def _derived(tree: Tree) -> Iterator[_Found]:
    for name, each in tree.calculated.items():
        origin = ", ".join(each.sources) or None, each.changed_at
        yield f"calculated.{name}.value", each.value, origin
        yield f"calculated.{name}.band", each.band, origin
        for n, group in enumerate(each.groups):
            yield f"calculated.{name}.groups.{n}", {"dimensions": group.dimensions, "value": group.value}, origin
    for name, is_member in tree.segments.items():
        yield f"segments.{name}", is_member, (None, tree.read_at)


def facts(graph: DataGraph, level: Level, tree: Tree) -> list[Fact]:
    found = (*_own(level, tree.root.thing), *_derived(tree), *_below(level, tree.root))
    return [Fact(graph.name, path, value, *origin) for path, value, origin in found if value not in (None, "", {}, [])]
