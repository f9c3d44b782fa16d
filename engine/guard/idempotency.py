"""Does a write once, however often it is sent with the same key."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from joserfc import jwe
from joserfc.jwk import OctKey
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from ...graph import receipts
from ...graph.database import Database
from ...model.access import Caller
from ...model.audit import pseudonym
from ...model.errors import Conflict


@dataclass(frozen=True, slots=True)
class Replay:
    """What to keep of a result, which must be ids and counts alone, and how to answer from that again."""

    keep: Callable[[Any], object]
    # Takes what was kept, and then the call's own arguments, `self` first.
    again: Callable[..., Awaitable[Any]]


def verbatim(build: Any = None) -> Replay:
    """For a result with no content in it: a number or a flag, or a `build` type of ids and counts."""

    async def again(kept: object, *_: object, **__: object) -> Any:
        return TypeAdapter[Any](build).validate_python(kept) if build else kept

    return Replay(to_jsonable_python, again)


def by_id(method: str, arguments: int = 0) -> Replay:
    """Keeps the result's id, and reads it again with `self.method(caller, *its first arguments, id)`."""

    async def again(id: str | None, use_cases: object, caller: Caller, *given: object, **_: object) -> Any:
        return id and await getattr(use_cases, method)(caller, *given[:arguments], id)

    return Replay(lambda result: result and result.id, again)


def _plain(value: object) -> object:
    """Leaves out defaults, some of which are random."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_unset=True)
    return None if callable(value) else repr(value)


class Ticket:
    """The key itself is never stored, and without it nothing in a receipt can be read or guessed at."""

    def __init__(self, caller: Caller, action: str, arguments: Sequence[object], options: Mapping[str, object]) -> None:
        secret = pseudonym(caller.id, caller.person or "", caller.idempotency_key or "", str(next(caller.writes)))
        self._space_id = caller.space.id
        self._id = pseudonym(secret, "id")
        self._request = pseudonym(secret, action, json.dumps([arguments, options], default=_plain, sort_keys=True))
        self._cipher = OctKey.import_key(hashlib.sha256(secret.encode()).digest())

    async def redeem(self, database: Database) -> tuple[object] | None:
        """What was kept of the first result, if the write has been done."""
        request, result = await receipts.claim(database, self._space_id, self._id, self._request)
        if request != self._request:
            raise Conflict(
                "This idempotency key came with a different request before.", "Use a new key for each write."
            )
        if result is None:
            return None
        return (json.loads(cast(bytes, jwe.decrypt_compact(result, self._cipher, registry=_ANY_SIZE).plaintext)),)

    async def keep(self, database: Database, kept: object) -> None:
        sealed = jwe.encrypt_compact({"alg": "dir", "enc": "A256GCM"}, json.dumps(kept), self._cipher)
        await receipts.save(database, self._space_id, self._id, sealed)


_ANY_SIZE = jwe.JWERegistry()
_ANY_SIZE.max_ciphertext_length = 2**24
