"""An issuer's public keys: given inline, or fetched from its JWKS address and kept for a while."""

import asyncio
import json
import logging
import time
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from joserfc.errors import JoseError
from joserfc.jwk import Key, KeySet, RSAKey

from ...model.errors import InvalidInput, LimitExceeded, Unavailable
from ...model.issuers import Issuer

FETCH_SECONDS = 5
MAX_BYTES = 256_000
# A token with an unknown key id prompts a fetch, but no more often than this.
RETRY_SECONDS = 5
FRESH_SECONDS = 5 * 60
# While the issuer cannot be reached, its last keys serve for this long.
STALE_SECONDS = 60 * 60
MIN_RSA_BITS = 2048
# A token without a key id is tried against each of them.
MAX_INLINE_KEYS = 20

# What a JOSE library raises for malformed keys and tokens.
MALFORMED = (JoseError, ValueError, TypeError, KeyError, AttributeError, RecursionError)

logger = logging.getLogger("kithgraph")


def _is_fit(key: Key) -> bool:
    return not key.is_private and not (isinstance(key, RSAKey) and key.public_key.key_size < MIN_RSA_BITS)


def _imported(document: Any) -> list[Key]:
    return KeySet.import_key_set(document).keys


def require_public_keys(document: object) -> None:
    try:
        keys = _imported(document)
    except MALFORMED:
        raise InvalidInput("This is not a JSON Web Key Set.", 'Send {"keys": [...]}.', "jwks") from None
    if len(keys) > MAX_INLINE_KEYS:
        raise LimitExceeded(f"The set holds over {MAX_INLINE_KEYS} keys.", "Send only those in use.", "jwks")
    if not all(map(_is_fit, keys)):
        raise InvalidInput(
            f"The set holds a private key, a shared secret or an RSA key under {MIN_RSA_BITS} bits.",
            "Send only the issuer's public keys.",
            "jwks",
        )


async def _fetch(url: str) -> list[Key] | None:
    import httpx

    body = b""
    try:
        async with (
            asyncio.timeout(FETCH_SECONDS),
            httpx.AsyncClient(headers={"Accept-Encoding": "identity"}, follow_redirects=False) as client,
            client.stream("GET", url) as response,
        ):
            async for chunk in response.raise_for_status().aiter_raw():
                if len(body := body + chunk) > MAX_BYTES:
                    raise ValueError(f"over {MAX_BYTES:,} bytes")
        return list(filter(_is_fit, _imported(json.loads(body))))
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, *MALFORMED) as error:
        logger.warning("Cannot fetch signing keys from %s: %r", url, error)
        return None


@dataclass(slots=True)
class _Copy:
    keys: list[Key] = field(default_factory=list[Key])
    fetched_at: float = -float("inf")
    tried_at: float = -float("inf")
    fetching: asyncio.Lock = field(default_factory=asyncio.Lock)


def _named(keys: list[Key], key_id: object) -> list[Key]:
    return [key for key in keys if key_id in (None, key.kid)]


class SigningKeys:
    def __init__(self) -> None:
        self._copies = LRUCache[str, _Copy](1_000)

    async def of(self, issuer: Issuer, key_id: object) -> list[Key]:
        """The keys that a token with this key id may have been signed with."""
        if issuer.jwks_url is None:
            return _named(_imported(issuer.jwks), key_id)
        copy = self._copies.setdefault(issuer.jwks_url, _Copy())
        age = time.monotonic() - copy.fetched_at
        # One request renews an ageing copy, while the others go on using it.
        if (keys := _named(copy.keys, key_id)) and age < (STALE_SECONDS if copy.fetching.locked() else FRESH_SECONDS):
            return keys
        async with copy.fetching:
            if time.monotonic() - copy.tried_at >= RETRY_SECONDS:
                fetched = await _fetch(issuer.jwks_url)
                copy.tried_at = time.monotonic()
                if fetched is not None:
                    copy.keys, copy.fetched_at = fetched, copy.tried_at
        if time.monotonic() - copy.fetched_at >= STALE_SECONDS:
            raise Unavailable("The issuer's keys cannot be fetched.", "Try again shortly; if it lasts, check jwksUrl.")
        return _named(copy.keys, key_id)
