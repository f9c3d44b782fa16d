"""The door that every request comes through."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from cachetools import TTLCache

from ...graph import keys
from ...graph.database import Database, Transaction
from ...model.access import DEFAULT_SCOPES, DEFAULT_SPACE, AccessRole, Caller, Grant, Scope
from ...model.base import now, parse_id
from ...model.errors import Forbidden, Unauthenticated
from ..catalogs import Catalogs
from ..settings import Settings
from .callers import ADMIN, Callers
from .issuers import Issuers
from .keys import Keys, issue_key
from .rates import MINUTE, Buckets
from .secrets import LINK_PREFIX, SESSION_PREFIX, TOKEN_PREFIX
from .sessions import Sessions
from .spaces import Spaces, named_space
from .tokens import Tokens

FAILURES_A_MINUTE = 120
_REMEDY = "Send `Authorization: Bearer KEY`. `kithgraph keys create` makes a key."


@lru_cache(4_096)
def _parsed(address: str | None) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address or "")
    except ValueError:
        return None
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def _neighbourhood(address: str | None) -> bytes:
    """An IPv4 address, or the /64 that one IPv6 subscriber holds."""
    return parsed.packed[:8] if (parsed := _parsed(address)) else b""


class Access:
    def __init__(self, database: Database, settings: Settings, catalogs: Catalogs) -> None:
        self._database = database
        self._settings = settings
        self._callers = Callers(database, catalogs, settings)
        self._requests = Buckets("requests")
        self._failures = Buckets("failed authentications")
        self._slow_lane = asyncio.Lock()
        self._lately_used = TTLCache[str, bool](10_000, MINUTE)
        self.refresh = self._callers.refresh
        self.keys = Keys(database, catalogs, self._callers)
        self.spaces = Spaces(database, self._callers)
        self.tokens = Tokens(database, catalogs, self._callers)
        self.sessions = Sessions(database, self._callers)
        self.issuers = Issuers(database, catalogs, self._callers)

    async def authenticate(
        self,
        secret: str | None,
        *,
        address: str | None = None,
        on_behalf_of: str | None = None,
        idempotency_key: str | None = None,
        space: str | None = None,
        counted: bool = True,
    ) -> Caller:
        """Counts one request against the credential's limit. A JWT needs `space` unless it is for the default one."""
        if secret and secret.startswith((SESSION_PREFIX, LINK_PREFIX)):
            raise self._failure(address, "This opens only the console.")
        caller = await self._holder(secret, address, space if space is None else parse_id(space, "Kithgraph-Space"))
        if counted:
            self._count(caller)
        if on_behalf_of is not None:
            caller = await self._confined(caller, on_behalf_of, address)
        if idempotency_key is not None:
            caller = replace(caller, idempotency_key=parse_id(idempotency_key, "Idempotency-Key"))
        return caller

    async def authenticate_client(self, id: str, secret: str, *, address: str | None = None) -> Caller:
        """An OAuth client is a key with its id. A token is none, or it could renew itself for ever."""
        caller = await self.authenticate(secret, address=address)
        if caller.id != id or secret.startswith(TOKEN_PREFIX) or caller.id not in (caller.origin, ADMIN):
            raise self._failure(address, "The client's id and secret are not those of one key.")
        return caller

    async def authenticate_browser(self, secret: str, *, address: str | None = None, link: bool = False) -> Caller:
        """By a console's session, or by a one-time link."""
        prefix, what = (LINK_PREFIX, "link") if link else (SESSION_PREFIX, "session")
        caller = await self._holder(secret if secret.startswith(prefix) else None, address, None, what)
        self._count(caller)
        return caller

    async def local_caller(self, space_name: str = DEFAULT_SPACE, name: str = "command line") -> Caller:
        """Whoever can reach the database itself needs no key."""
        return Caller(await named_space(self._database, space_name), name)

    async def first_key(self) -> str | None:
        """Makes the admin key on a database's first run, unless the environment gives one."""
        if self._settings.admin_key:
            return None
        space = await named_space(self._database, DEFAULT_SPACE)
        grant = Grant(AccessRole.ADMIN, DEFAULT_SCOPES[AccessRole.ADMIN])

        async def claim(transaction: Transaction) -> str | None:
            is_first = await keys.claim_first_key(transaction)
            return (await issue_key(transaction, space, ADMIN, grant))[1] if is_first else None

        return await self._database.transact(claim)

    async def _holder(self, secret: str | None, address: str | None, space: str | None, what: str = "key") -> Caller:
        if not secret:
            raise Unauthenticated(f"No {what} was sent.", _REMEDY)
        caller = self._callers.trusted(secret, space)
        if caller is None:
            # Addresses that keep failing take turns at the database. A valid key among them still gets through.
            is_failing = self._failures.is_empty(_neighbourhood(address), FAILURES_A_MINUTE)
            async with self._slow_lane if is_failing else nullcontext():
                caller = await self._callers.find(secret, space)
        if caller is None:
            raise self._failure(address, f"The {what} is not known.")
        if caller.expires_at and caller.expires_at <= now():
            raise self._failure(address, f"The {what} has expired.")
        if caller.addresses and not ((ip := _parsed(address)) and any(ip in each for each in caller.addresses)):
            raise self._failure(address, f"The {what} cannot be used from this address.")
        return caller

    def _count(self, caller: Caller) -> None:
        if caller.person:
            self._requests.take((caller.space.id, caller.person), self._settings.user_rate_limit)
        else:
            self._requests.take(caller.id, caller.rate_limit or self._settings.rate_limit)
        if caller.id == caller.origin and caller.id not in self._lately_used:
            self._lately_used[caller.id] = True
            keys.touch_key(self._database, caller.id)

    async def _confined(self, caller: Caller, token: str, address: str | None) -> Caller:
        if caller.person:
            raise Forbidden("An end user cannot act on behalf of anyone.", "Send an agent's key.")
        user = await self._holder(token, address, caller.space.name, "user's token")
        if not user.person or user.space.id != caller.space.id:
            raise self._failure(address, "The user's token does not name a person.")
        # One who acts for a person neither makes credentials nor sees them.
        return replace(caller, person=user.person, scopes=caller.scopes - {Scope.ADMINISTER, Scope.TOKENS})

    def _failure(self, address: str | None, cause: str) -> Unauthenticated:
        self._failures.take(_neighbourhood(address), FAILURES_A_MINUTE)
        return Unauthenticated(cause, _REMEDY)
