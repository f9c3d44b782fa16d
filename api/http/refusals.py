"""Errors outside GraphQL, in the same shape as those inside it."""

from starlette.requests import Request
from starlette.responses import JSONResponse

from ...model.errors import Forbidden, KithgraphError, RateLimited, Unauthenticated, Unavailable
from ..graphql.errors import describe


def refusal(error: KithgraphError, status: int, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"errors": [describe(error)]}, status, headers)


async def refuse(_: Request, error: Exception) -> JSONResponse:
    """Answers for a route that raised."""
    assert isinstance(error, KithgraphError)
    if isinstance(error, Unauthenticated):
        return refusal(error, 401, {"WWW-Authenticate": "Bearer"})
    if isinstance(error, RateLimited):
        return refusal(error, 429, {"Retry-After": str(error.retry_after)})
    if isinstance(error, Unavailable):
        return refusal(error, 503, {"Retry-After": "1"})
    return refusal(error, 403 if isinstance(error, Forbidden) else 400)
