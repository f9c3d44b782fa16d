"""The HTTP status and headers that go with each error."""

from ...model.errors import (
    Conflict,
    Forbidden,
    InvalidInput,
    KithgraphError,
    NotFound,
    RateLimited,
    Unauthenticated,
    Unavailable,
    WrongOwner,
)

_STATUSES: dict[type[KithgraphError], int] = {
    InvalidInput: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    # Not 409, which clients take to mean that their own create has already succeeded.
    WrongOwner: 403,
    NotFound: 404,
    Conflict: 409,
    RateLimited: 429,
    Unavailable: 503,
}
REFUSALS = sorted({*_STATUSES.values(), 500})


def status_of(error: KithgraphError) -> int:
    unlisted = 500 if type(error) is KithgraphError else 400
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), unlisted)


def headers_of(error: KithgraphError) -> dict[str, str]:
    if isinstance(error, Unauthenticated):
        return {"WWW-Authenticate": "Bearer"}
    return {"Retry-After": str(error.retry_after if isinstance(error, RateLimited) else 1)} if error.retryable else {}
