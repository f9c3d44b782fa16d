"""One request with its retries, as steps that a sync or an async client carries out."""

import json
import random
import secrets
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx

from ..model import errors
from ..model.errors import InvalidInput, KithgraphError, RateLimited, Unavailable

T = TypeVar("T")

# Yields a request to send or a number of seconds to wait, and is given what came of it.
Steps = Generator[httpx.Request | float, httpx.Response | httpx.RequestError | None, T]

_KINDS = {
    kind.code: kind for kind in vars(errors).values() if isinstance(kind, type) and issubclass(kind, KithgraphError)
}


@dataclass(frozen=True, slots=True)
class Retry:
    attempts: int = 4
    # In seconds. It doubles each time, unless the server says how long to wait.
    first_wait: float = 0.25
    # If the server asks for more than this, the call fails at once.
    longest_wait: float = 60

    def wait(self, attempt: int, asked: float | None) -> float | None:
        """After that many attempts; None to give up."""
        if attempt >= self.attempts or (asked or 0) > self.longest_wait:
            return None
        backoff = min(self.first_wait * 2 ** (attempt - 1), self.longest_wait)
        # Clients that failed together should not all come back together.
        return backoff * random.uniform(0.5, 1) if asked is None else asked + backoff * random.uniform(0, 0.5)


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def encode(value: object) -> bytes:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidInput(f"A value cannot be sent: {error}.", "Give only what JSON can hold.") from None


def _retry_after(response: httpx.Response) -> float | None:
    """It is a number of seconds or a date."""
    text: str = response.headers.get("retry-after", "")
    try:
        return max(
            0, int(text) if text.isdecimal() else (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
        )
    except (TypeError, ValueError):
        return None


def _reported(fault: Mapping[str, Any]) -> KithgraphError:
    facts = fault["extensions"]
    code, remedy = facts["code"], facts["remedy"]
    kind = _KINDS.get(code, InvalidInput if code.startswith("INVALID") else KithgraphError)
    error = kind(fault["message"].removesuffix(remedy).rstrip(), remedy, facts.get("field"))
    # A newer server may have codes that this client has no class for.
    vars(error).update(code=code, retryable=facts["retryable"])
    return error


def _data(outcome: httpx.Response | httpx.RequestError, url: httpx.URL) -> dict[str, Any]:
    where = url.netloc.decode()
    if isinstance(outcome, httpx.RequestError):
        cause = f"{where} did not answer ({type(outcome).__name__})."
        raise Unavailable(cause, "Check the URL, and that `kithgraph serve` is running.") from outcome
    try:
        answer = outcome.json()
        if "errors" in answer:
            raise _reported(answer["errors"][0])
        return answer["data"]
    except (ValueError, LookupError, TypeError, AttributeError):
        # A proxy's page, or another server's.
        kind = {429: RateLimited, 502: Unavailable, 503: Unavailable, 504: Unavailable}.get(outcome.status_code)
        cause = f"{where} answered HTTP {outcome.status_code}, and not as kithgraph does."
        raise (kind or KithgraphError)(cause, "Check the URL, and any proxy in front of the server.") from None


def exchange(request: httpx.Request, retry: Retry, *, writes: bool) -> Steps[dict[str, Any]]:
    """Every attempt at a write has the same idempotency key, so it is done once even if an answer is lost."""
    if writes:
        request.headers.setdefault("idempotency-key", secrets.token_hex(16))
    attempt = 0
    while True:
        attempt += 1
        outcome = yield request
        assert outcome is not None
        try:
            return _data(outcome, request.url)
        except KithgraphError as error:
            asked = _retry_after(outcome) if isinstance(outcome, httpx.Response) else None
            if asked is not None:
                vars(error)["retry_after"] = asked
            if not error.retryable or (seconds := retry.wait(attempt, asked)) is None:
                raise
        yield seconds
