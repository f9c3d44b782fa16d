"""Data spaces, and the keys that open them."""

import hashlib
import secrets

from cachetools import TTLCache

from ..graph import spaces
from ..graph.database import Database, Runner, Transaction
from ..model.access import DEFAULT_SPACE, ApiKey, Caller, DataSpace
from ..model.base import parse_id
from ..model.errors import Conflict, Forbidden, InvalidInput, NotFound, Unauthenticated
from .settings import Settings

# How long another worker may go on accepting a revoked key.
TRUST_SECONDS = 2


def _hash(secret: str) -> str:
    # Keys are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


async def _issue(runner: Runner, space: DataSpace, name: str) -> tuple[ApiKey, str]:
    secret = f"kg_{secrets.token_urlsafe(32)}"
    return await spaces.create_key(runner, space, name, _hash(secret)), secret


def _require_operator(caller: Caller) -> None:
    if caller.space.name != DEFAULT_SPACE:
        raise Forbidden("This key cannot manage data spaces.", f"Use a key of the {DEFAULT_SPACE!r} space.")


class Access:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._admin_hash = _hash(settings.admin_key.get_secret_value()) if settings.admin_key else None
        self._callers = TTLCache[str, Caller](10_000, TRUST_SECONDS)

    async def authenticate(self, secret: str | None) -> Caller:
        hashed = _hash(secret or "")
        if caller := self._callers.get(hashed):
            return caller
        if hashed == self._admin_hash:
            caller = await self.local_caller(DEFAULT_SPACE, "admin")
        elif secret:
            caller = await spaces.find_caller(self._database, hashed)
        if caller is None:
            raise Unauthenticated(
                "The key is not known." if secret else "No key was sent.",
                "Send `Authorization: Bearer KEY`. `kithgraph keys create` makes a key.",
            )
        self._callers[hashed] = caller
        return caller

    async def local_caller(self, space_name: str = DEFAULT_SPACE, name: str = "command line") -> Caller:
        """Whoever can reach the database itself needs no key."""
        space = await spaces.find_space(self._database, space_name)
        if space is None:
            raise NotFound(f"No data space is named {space_name!r}.", "Create it with `kithgraph spaces create`.")
        return Caller(space, name)

    async def first_key(self) -> str | None:
        """Makes the admin key on a database's first run, unless the environment gives one."""
        if self._admin_hash:
            return None
        space = (await self.local_caller()).space

        async def claim(transaction: Transaction) -> str | None:
            return (await _issue(transaction, space, "admin"))[1] if await spaces.claim_first_key(transaction) else None

        return await self._database.transact(claim)

    async def create_key(self, caller: Caller, name: str) -> tuple[ApiKey, str]:
        return await _issue(self._database, caller.space, parse_id(name, "name"))

    async def keys(self, caller: Caller) -> list[ApiKey]:
        return await spaces.list_keys(self._database, caller.space)

    async def revoke_key(self, caller: Caller, id: str) -> bool:
        revoked = await spaces.revoke_key(self._database, caller.space, id)
        self._callers.clear()
        return revoked

    async def create_space(self, caller: Caller, name: str) -> tuple[DataSpace, str]:
        """The new space and its first key."""
        _require_operator(caller)

        async def create(transaction: Transaction) -> tuple[DataSpace, str]:
            space, is_new = await spaces.ensure_space(transaction, parse_id(name, "name"))
            if not is_new:
                raise Conflict(f"A data space is already named {name!r}.", "Choose another name.", "name")
            return space, (await _issue(transaction, space, "admin"))[1]

        return await self._database.transact(create)

    async def spaces(self, caller: Caller) -> list[DataSpace]:
        return await spaces.list_spaces(self._database) if caller.space.name == DEFAULT_SPACE else [caller.space]

    async def delete_space(self, caller: Caller, name: str) -> bool:
        _require_operator(caller)
        if name == DEFAULT_SPACE:
            raise InvalidInput("The default data space cannot be deleted.", "Name another space.", "name")
        existed = await spaces.retire_space(self._database, name)
        self._callers.clear()
        await spaces.purge_retired_spaces(self._database)
        return existed
