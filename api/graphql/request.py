"""What resolvers share during one request."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

import strawberry
from strawberry.dataloader import DataLoader

from ...engine.engine import Engine
from ...model.access import Caller
from ...model.errors import LimitExceeded
from ...model.paging import Page, Paging

MAX_NODES = 100_000

T = TypeVar("T")


class Request:
    def __init__(self, engine: Engine, caller: Caller) -> None:
        self.engine = engine
        self.caller = caller
        self._loaders: dict[Hashable, DataLoader[Any, Any]] = {}
        self._nodes = 0

    def load(self, use_case: Callable[..., Awaitable[Sequence[T]]], parent: Hashable, *options: object) -> Awaitable[T]:
        """Joins the rows of one level into a single `use_case(caller, parents, *options)`, which answers in order."""
        # A row that waits for its level takes far more memory than a node that has arrived.
        self.spend(2)
        if (use_case, options) not in self._loaders:

            async def load_level(parents: list[Hashable]) -> list[T]:
                distinct = list(dict.fromkeys(parents))
                found: dict[Hashable, T] = {}
                # A level whose pages could add up to more than the limit is read in parts, to stop in time.
                part = MAX_NODES // max([1, *(each.first for each in options if isinstance(each, Paging))])
                for start in range(0, len(distinct), part):
                    some = distinct[start : start + part]
                    found.update(zip(some, await use_case(self.caller, some, *options), strict=True))
                    _within_limit(sum(len(each.places) for each in found.values() if isinstance(each, Page)))
                return [found[parent] for parent in parents]

            # No cache: a later mutation in the same request must not see an earlier one's answers.
            self._loaders[use_case, options] = DataLoader(load_level, cache=False)
        return self._loaders[use_case, options].load(parent)

    def spend(self, nodes: int) -> None:
        """The walk has cycles, so a shallow query can still ask for a huge answer."""
        self._nodes += nodes
        _within_limit(self._nodes)


def _within_limit(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise LimitExceeded(f"The answer would hold over {MAX_NODES:,} nodes.", "Ask for smaller pages.")


Info = strawberry.Info[Request, None]
