"""Where a client sends its requests, and as whom."""

import os
from collections.abc import Mapping
from copy import copy
from typing import Any, Self

import httpx
from pydantic.alias_generators import to_camel

from ..model.errors import InvalidInput, Unauthenticated
from .exchange import Retry, Steps, encode, exchange
from .results import reader, selection

DEFAULT_URL = "http://127.0.0.1:8000"

# Each argument's GraphQL type and value.
Arguments = Mapping[str, tuple[str, object]]


class Connection:
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        agent: str | None = None,
        space: str | None = None,
        timeout: float = 70,
        retry: Retry = Retry(),  # noqa: B008
    ) -> None:
        """`url` and `key` default to KITHGRAPH_URL and KITHGRAPH_KEY. Only a JWT needs its `space` named."""
        url = url or os.environ.get("KITHGRAPH_URL") or DEFAULT_URL
        key = os.environ.get("KITHGRAPH_KEY") if key is None else key
        if not url.startswith(("http://", "https://")):
            raise InvalidInput("The URL has no scheme.", f"Write it like {DEFAULT_URL}.", "url")
        if not (key and key.strip()):
            raise Unauthenticated("No key was given.", "Pass `key`, or set KITHGRAPH_KEY.", "key")
        self._url = httpx.URL(f"{url.rstrip('/').removesuffix('/graphql')}/graphql")
        self._headers = {"authorization": f"Bearer {key.strip()}", "content-type": "application/json"}
        self._headers |= {"kithgraph-space": space} if space else {}
        self._timeout = httpx.Timeout(timeout, connect=min(timeout, 5)).as_dict()
        self._retry = retry
        self._agent = agent
        self._owner_kind: str | None = None

    def using(
        self,
        *,
        agent: str | None = None,
        owner_kind: str | None = None,
        on_behalf_of: str | None = None,
        idempotency_key: str | None = None,
    ) -> Self:
        """A copy that shares this client's connections. `on_behalf_of` is an end user's token, and confines it."""
        other = copy(self)
        other._agent, other._owner_kind = agent or self._agent, owner_kind or self._owner_kind
        headers = {"kithgraph-on-behalf-of": on_behalf_of, "idempotency-key": idempotency_key}
        other._headers = self._headers | {name: value for name, value in headers.items() if value is not None}
        return other

    def _acting(self) -> Arguments:
        if self._agent is None:
            raise InvalidInput("This call is made as an agent.", "Give the client `agent`.", "agent")
        return {"agent": ("String!", self._agent)}

    def _owner(self, owner_id: str) -> Arguments:
        return {**self._acting(), "owner_id": ("ID!", owner_id), "owner_kind": ("Kind", self._owner_kind)}

    def _send(self, document: str, variables: Mapping[str, object], *, writes: bool) -> Steps[dict[str, Any]]:
        body = encode({"query": document, "variables": variables})
        extensions = {"timeout": self._timeout}
        request = httpx.Request("POST", self._url, headers=self._headers, content=body, extensions=extensions)
        return exchange(request, self._retry, writes=writes)

    def _call(self, operation: str, result: Any, /, **arguments: tuple[str, object]) -> Steps[Any]:
        """`operation` is `query name` or `mutation name`. Arguments that are None are left out."""
        root, name = operation.split()
        given = {to_camel(name): pair for name, pair in arguments.items() if pair[1] is not None}
        declared = ", ".join(f"${name}: {kind}" for name, (kind, _) in given.items())
        passed = ", ".join(f"{name}: ${name}" for name in given)
        document = f"{root}({declared}) {{ {name}({passed}) {selection(result)} }}"
        variables = {name: value for name, (_, value) in given.items()}
        data = yield from self._send(document, variables, writes=root == "mutation")
        return reader(result)(data[name])
