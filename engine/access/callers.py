"""Finds whose a secret is, and trusts the answer for a moment."""

import asyncio
import hashlib
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import TTLCache

from ...graph import keys, spaces, tokens
from ...graph.database import Database
from ...model.access import DEFAULT_SPACE, LOCAL, AccessRole, Caller
from ...model.policies import Policy
from ..catalogs import Catalogs
from ..settings import Settings
from .jwts import Jwts
from .secrets import KEY_PREFIX, LINK_PREFIX, SESSION_PREFIX, TOKEN_PREFIX, hash_of

# How long another worker may go on accepting a revoked credential.
TRUST_SECONDS = 2
ADMIN = "admin"


def _both(one: tuple[str, ...] | None, other: tuple[str, ...] | None) -> tuple[str, ...] | None:
    if one is None or other is None:
        return other if one is None else one
    return tuple(each for each in one if each in other)


def _stricter(one: Policy, other: Policy) -> Policy:
    """Hides whatever either does."""
    return one.model_copy(
        update={
            "hidden_objects": (*one.hidden_objects, *other.hidden_objects),
            "hidden_fields": (*one.hidden_fields, *other.hidden_fields),
            "hidden_engagements": (*one.hidden_engagements, *other.hidden_engagements),
            "hidden_calculations": (*one.hidden_calculations, *other.hidden_calculations),
            "records_with": (*one.records_with, *other.records_with),
            "sources": _both(one.sources, other.sources),
            "stores": _both(one.stores, other.stores),
            "participation": one.participation or other.participation,
        }
    )


class Callers:
    def __init__(self, database: Database, catalogs: Catalogs, settings: Settings) -> None:
        self._database = database
        self._catalogs = catalogs
        catalogs.on_new_policies.append(self.refresh)
        self._jwts = Jwts(database)
        self._trusted = TTLCache[tuple[str, str | None], Caller](10_000, TRUST_SECONDS)
        self._finding = WeakValueDictionary[str, asyncio.Lock]()
        self._admin_hash = hash_of(settings.admin_key.get_secret_value()) if settings.admin_key else None
        # Ties tokens to the environment's key. A person chose that key, so its stored trace is a slow hash.
        self._admin_origin = (
            hashlib.pbkdf2_hmac("sha256", self._admin_hash.encode(), b"kithgraph", 20_000).hex()[:8]
            if self._admin_hash
            else LOCAL
        )

    def trusted(self, secret: str, space_name: str | None) -> Caller | None:
        return self._trusted.get((hash_of(secret), space_name))

    async def find(self, secret: str, space_name: str | None) -> Caller | None:
        """When trust runs out under load, one request asks the database and the others use its answer."""
        async with self._finding.setdefault(hash_of(secret), asyncio.Lock()):
            return self.trusted(secret, space_name) or await self._find(secret, space_name)

    def forget(self) -> None:
        self._trusted.clear()

    async def refresh(self) -> None:
        self.forget()

    async def _find(self, secret: str, space_name: str | None) -> Caller | None:
        found = await self._look_up(secret, space_name or DEFAULT_SPACE)
        if found is None or space_name not in (None, found[0].space.name):
            return None
        caller, maker_role = found
        catalog = await self._catalogs.current(caller.space.id)
        policy = catalog.policy(caller.role)
        # Otherwise a key could read what is hidden from it by making itself a user's token.
        if maker_role is not caller.role:
            policy = _stricter(policy, catalog.policy(maker_role))
        caller = self._trusted[hash_of(secret), space_name] = replace(caller, policy=policy)
        return caller

    async def _look_up(self, secret: str, space_name: str) -> tuple[Caller, AccessRole] | None:
        hashed, caller = hash_of(secret), None
        if hashed == self._admin_hash:
            space = await spaces.find_space(self._database, DEFAULT_SPACE)
            caller = space and Caller(space, ADMIN, ADMIN, origin=self._admin_origin)
        elif secret.startswith((TOKEN_PREFIX, SESSION_PREFIX, LINK_PREFIX)):
            return await tokens.find_token(self._database, hashed, (LOCAL, self._admin_origin))
        elif not secret.startswith(KEY_PREFIX):
            caller = await self._jwts.caller(secret, space_name)
        elif found := await keys.find_key(self._database, hashed):
            api_key, space = found
            caller = Caller.holding(api_key.grant, space, api_key.name, api_key.id, api_key.id)
        return caller and (caller, caller.role)
