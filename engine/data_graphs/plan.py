"""Checks a data graph against a catalog, and works out what reading it takes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ...model.agents import Catalog
from ...model.calculations import CalculatedInsight
from ...model.data_graphs import EVERYTHING, DataGraph, Related, Root, Shape
from ...model.definitions import Definition
from ...model.engagements import EngagementType
from ...model.errors import InvalidInput
from ...model.filters import compile_condition
from ...model.objects import Object
from ...model.ordering import Ordering
from ...model.paging import UNCUT, Paging
from ...model.segments import Segment
from ...model.walk import CONVERSATION, DECISION, INDIVIDUAL, INSIGHT, PROFILE
from .engagements import ENGAGEMENT, typed

_PERSON = replace(PROFILE, related={**PROFILE.related, "engagements": ENGAGEMENT})
_EXPORTED = replace(_PERSON, related={**_PERSON.related, "decisions": DECISION, "history": INSIGHT})
_FAULTS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Level:
    """One kind of object in the document."""

    kind: Object
    # Each field by name, with the keys to take from inside it, or None for all of it.
    picks: dict[str, tuple[str, ...] | None]
    lists: tuple["Branch", ...]

    def branches(self) -> Iterator["Branch"]:
        for branch in self.lists:
            yield branch
            yield from branch.level.branches()


@dataclass(frozen=True, slots=True)
class Branch:
    key: str
    wanted: Related
    paging: Paging
    level: Level

    @property
    def count_key(self) -> str:
        return f"{self.key}Count"


def plan(graph: DataGraph, catalog: Catalog) -> Level:
    """Raises one InvalidInput with all the faults."""
    planner = _Planner(graph, catalog)
    level = planner.root()
    if faults := planner.faults[:_FAULTS_SHOWN]:
        cause = " ".join(f"{place}: {fault}" for place, fault in faults)
        raise InvalidInput(f"In the data graph {graph.name!r}, {cause}", "Correct the data graph first.", faults[0][0])
    return level


class _Planner:
    def __init__(self, graph: DataGraph, catalog: Catalog) -> None:
        self._graph = graph
        self._catalog = catalog
        self._types = catalog.all(EngagementType)
        self.faults: list[tuple[str, str]] = []

    def root(self) -> Level:
        graph = self._graph
        self._check_names("calculated", graph.calculated, CalculatedInsight)
        self._check_names("segments", graph.segments, Segment)
        kind = CONVERSATION if graph.root is Root.CONVERSATION else _EXPORTED if graph is EVERYTHING else _PERSON
        taken = [name for name in ("calculated", "segments") if getattr(graph, name)]
        return self._level(kind, graph, "", taken)

    def _check_names(self, place: str, names: tuple[str, ...], kind: type[Definition]) -> None:
        if names and self._graph.root is Root.CONVERSATION:
            self.faults.append((place, f"a conversation has no {kind.noun}."))
        known = self._catalog.all(kind)
        self.faults += [
            (f"{place}.{n}", f"no {kind.noun} is named {name!r}.") for n, name in enumerate(names) if name not in known
        ]

    def _level(self, kind: Object, shape: Shape, at: str, taken: list[str]) -> Level:
        picks = self._picks(kind, shape, at)
        found = (self._branch(kind, each, f"{at}related.{n}") for n, each in enumerate(shape.related))
        lists = tuple(filter(None, found))
        keys = Counter([*picks, *taken, *(key for each in lists for key in (each.key, each.count_key))])
        if repeated := [key for key, times in keys.items() if times > 1]:
            self.faults.append((f"{at}related", f"{repeated[0]!r} would come twice; give the list another name."))
        return Level(kind, picks, lists)

    def _picks(self, kind: Object, shape: Shape, at: str) -> dict[str, tuple[str, ...] | None]:
        if shape.fields is None:
            # A record's `record` only repeats its other fields.
            return {name: None for name in kind.fields if not (kind is INDIVIDUAL and name == "record")}
        picks: dict[str, tuple[str, ...] | None] = {}
        for n, path in enumerate(shape.fields):
            name, dot, key = path.partition(".")
            if name not in kind.fields or (dot and not (key and "*" in kind.fields[name].form.parts)):
                fault = f"{kind.noun} has no field {path!r}; it has {', '.join(kind.fields)}."
                self.faults.append((f"{at}fields.{n}", fault))
            else:
                keys = picks.get(name, ())
                picks[name] = (*keys, key) if key and keys is not None else None
        return picks

    def _branch(self, parent: Object, wanted: Related, at: str) -> Branch | None:
        if (kind := self._kind(parent, wanted, at)) is None:
            return None
        self._try(partial(compile_condition, wanted.where, kind.types, f"{at}.where"))
        self._try(partial(Ordering, wanted.order_by, kind.types, f"{at}.orderBy"))
        paging = UNCUT if self._graph is EVERYTHING else Paging(wanted.limit)
        return Branch(wanted.name or wanted.relation, wanted, paging, self._level(kind, wanted, f"{at}.", []))

    def _kind(self, parent: Object, wanted: Related, at: str) -> Object | None:
        if (kind := parent.related.get(wanted.relation)) is None:
            fault = f"{parent.noun} has no relation {wanted.relation!r}; it has {', '.join(parent.related) or 'none'}."
            self.faults.append((f"{at}.relation", fault))
        elif wanted.type is None:
            return kind
        elif kind is not ENGAGEMENT:
            self.faults.append((f"{at}.type", "only a person's engagements have a type."))
        elif declared := self._types.get(wanted.type):
            return typed(declared, self._types)
        else:
            self.faults.append((f"{at}.type", f"no engagement type is named {wanted.type!r}."))
        return None

    def _try(self, check: Callable[[], object]) -> None:
        try:
            check()
        except InvalidInput as error:
            self.faults.append((error.field or "", str(error).removeprefix(f"{error.field}: ")))
