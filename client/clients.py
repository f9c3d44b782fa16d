"""The two clients. They differ only in how they send and wait."""

import time
from collections.abc import Mapping
from typing import Any, Self, TypedDict, TypeVar, Unpack

import httpx

from .calling import call
from .exchange import Retry, Steps
from .items import ItemCalls
from .memory import MemoryCalls
from .people import PeopleCalls

T = TypeVar("T")


class Options(TypedDict, total=False):
    agent: str | None
    space: str | None
    timeout: float
    retry: Retry


class Calls(MemoryCalls, PeopleCalls, ItemCalls):
    @call
    def execute(self, document: str, variables: Mapping[str, object] | None = None) -> Steps[dict[str, Any]]:
        """Any GraphQL operation, with the same retries and errors. Gives its `data`."""
        return self._send(document, variables or {}, writes=True)


class Kithgraph(Calls):
    """May be shared between threads. Give `http` for a proxy or a private certificate authority."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        http: httpx.Client | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(url, key, **options)
        self._http = http or httpx.Client()

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, steps: Steps[T]) -> T:
        outcome = None
        while True:
            try:
                step = steps.send(outcome)
                outcome = self._http.send(step) if isinstance(step, httpx.Request) else time.sleep(step)
            except httpx.RequestError as error:
                outcome = error
            except StopIteration as end:
                return end.value


class AsyncKithgraph(Calls):
    """The same calls, each to be awaited."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        http: httpx.AsyncClient | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(url, key, **options)
        self._http = http or httpx.AsyncClient()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _run(self, steps: Steps[T]) -> T:
        from anyio import sleep  # Comes with httpx, and a sync caller need not wait for it to load.

        outcome = None
        while True:
            try:
                step = steps.send(outcome)
                outcome = await (self._http.send(step) if isinstance(step, httpx.Request) else sleep(step))
            except httpx.RequestError as error:
                outcome = error
            except StopIteration as end:
                return end.value
