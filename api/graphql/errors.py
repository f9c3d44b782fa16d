"""Gives every error a stable code."""

import logging
from typing import Any

from graphql import GraphQLError
from strawberry.utils.str_converters import to_camel_case

from ...model.errors import InvalidInput, KithgraphError
from ..http.exchange import note_error

logger = logging.getLogger("kithgraph")


def describe(error: KithgraphError) -> dict[str, Any]:
    note_error(error.code)
    field = error.field and to_camel_case(error.field)
    return {
        "message": str(error),
        "extensions": {"code": error.code, "field": field, "remedy": error.remedy, "retryable": error.retryable},
    }


class InvalidQuery(InvalidInput):
    code = "INVALID_QUERY"


def format_error(error: GraphQLError) -> dict[str, Any]:
    cause = error.original_error
    if not isinstance(cause, KithgraphError):
        # An error without a path arose before any resolver ran, from the query or its variables.
        if error.path is None:
            cause = InvalidQuery(error.message, "Check the query and its variables against the schema.")
        else:
            # Not the path, whose aliases are the caller's text.
            logger.error("A field failed", exc_info=cause or error)
            cause = KithgraphError("kithgraph failed unexpectedly.", "The server's log has the details.")
    return {**error.formatted, **describe(cause)}
