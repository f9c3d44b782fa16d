"""Microsoft Foundry's memory store API."""

from functools import partial

from ..rest.openapi import describe, published
from ..rest.operations import routes_of
from . import items, search, stores, updates

PROJECT = "/api/projects/{project}"

# The stores come last, since their {name} would also match "name:verb".
_OPERATIONS = [each for part in (search, updates, items, stores) for each in part.api.operations]
_POLLS = [each for each in _OPERATIONS if each.handler is updates.get_update]

routes = [
    *routes_of(_OPERATIONS),
    *routes_of(_OPERATIONS, PROJECT),
    # The stock client doubles the slash in a poll when its endpoint ends in one.
    *routes_of(_POLLS, "/"),
    *routes_of(_POLLS, f"{PROJECT}/"),
    published("/openapi/foundry.json", partial(describe, "kithgraph: Foundry memory stores", _OPERATIONS)),
]
