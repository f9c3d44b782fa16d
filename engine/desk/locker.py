"""What one session keeps in the graph, so that any worker can serve its next page."""

import hmac
import secrets
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from ...graph import desk
from ...graph.database import Database
from ...model.base import now
from ..access.sessions import SESSION_LIFE

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

M = TypeVar("M", bound=BaseModel)

PERSONAL_LIFE = timedelta(hours=1)
_NONCE_BYTES = 12


class Locker:
    """Its key comes from the session's secret, which only the browser has.

    So neither a backup nor Neo4j's own logs hold a readable copy of an upload."""

    def __init__(self, database: Database, space_id: str, secret: str) -> None:
        self._database = database
        self._space_id = space_id
        self._secret = secret.encode()
        self._shelf = hmac.digest(self._secret, b"shelf", "sha256")[:16].hex()

    async def put(self, name: str, content: bytes | BaseModel, *, personal: bool = True) -> None:
        """What may be personal goes within the hour, and with any erasure in the data space."""
        plain = content if isinstance(content, bytes) else content.model_dump_json().encode()
        nonce, end = secrets.token_bytes(_NONCE_BYTES), now() + (PERSONAL_LIFE if personal else SESSION_LIFE)
        locked = nonce + self._cipher.encrypt(nonce, plain, name.encode())
        await desk.put(self._database, self._space_id, f"{self._shelf}/{name}", locked, end, personal)

    async def content(self, name: str) -> bytes | None:
        locked = await desk.get(self._database, self._space_id, f"{self._shelf}/{name}")
        return locked and self._cipher.decrypt(locked[:_NONCE_BYTES], locked[_NONCE_BYTES:], name.encode())

    async def get(self, name: str, kind: type[M]) -> M | None:
        return kind.model_validate_json(content) if (content := await self.content(name)) else None

    async def drop(self, prefix: str = "") -> None:
        await desk.drop(self._database, self._space_id, f"{self._shelf}/{prefix}")

    @cached_property
    def _cipher(self) -> "AESGCM":
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(hmac.digest(self._secret, b"locker", "sha256"))
