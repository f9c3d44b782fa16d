"""Salesforce Data 360's Agentic Memory and Context API."""

from typing import Any

from ..rest.openapi import describe, published
from ..rest.operations import routes_of
from . import agents, context, memory, reading, tokens, writing

_OPERATIONS = [each for part in (context, writing, reading, memory, agents) for each in part.api.operations]


def _document() -> dict[str, Any]:
    document = describe("kithgraph: Data 360 Agentic Memory", _OPERATIONS)
    return document | {"paths": tokens.paths() | document["paths"]}


routes = [*routes_of(_OPERATIONS), *tokens.routes, published("/openapi/data-360.json", _document)]
