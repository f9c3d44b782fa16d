"""Making, rotating and revoking API keys."""

from dataclasses import replace
from datetime import timedelta

from ...graph import keys
from ...graph.database import Database, Runner
from ...model.access import ApiKey, Caller, DataSpace, Grant, Scope
from ...model.base import now, parse_id
from ...model.credentials import KeyRequest, Limit, Rotation
from ...model.errors import NotFound
from ..catalogs import Catalogs
from ..guard import after_commit, note, reads, verbatim, writes
from .callers import Callers
from .grants import inherited, is_admin, require_key, require_within
from .secrets import KEY_PREFIX, hash_of, new_secret


async def issue_key(runner: Runner, space: DataSpace, name: str, grant: Grant) -> tuple[ApiKey, str]:
    secret = new_secret(KEY_PREFIX)
    api_key = await keys.create_key(runner, space, name, grant, hash_of(secret))
    note(key=api_key.id, role=grant.role.value, scopes=[each.value for each in sorted(grant.scopes)])
    return api_key, secret


class Keys:
    def __init__(self, database: Database, catalogs: Catalogs, callers: Callers) -> None:
        self._database = database
        self._catalogs = catalogs
        self._callers = callers

    @reads(Scope.ADMINISTER)
    async def all(self, caller: Caller) -> list[ApiKey]:
        return await keys.list_keys(self._database, caller.space)

    @writes(Scope.ADMINISTER)
    async def create(self, caller: Caller, wanted: KeyRequest) -> tuple[ApiKey, str]:
        grant = inherited(caller, await self._catalogs.current(caller.space.id), wanted)
        grant = replace(
            grant,
            expires_at=wanted.expires_at or grant.expires_at,
            addresses=wanted.addresses or grant.addresses,
            rate_limit=wanted.rate_limit or grant.rate_limit,
        )
        require_key(caller, grant)
        return await issue_key(self._database, caller.space, wanted.name, grant)

    @writes(Scope.ADMINISTER)
    async def rotate(self, caller: Caller, id: str, rotation: Rotation) -> tuple[ApiKey, str]:
        """A new key with the old one's rights. The old one, with its tokens, ends when the grace period does."""
        old = await self._existing(caller, id)
        grant = replace(old.grant, expires_at=rotation.expires_at or old.grant.expires_at)
        require_key(caller, grant)
        if rotation.grace_seconds:
            end = now() + timedelta(seconds=rotation.grace_seconds)
            await keys.change_key(self._database, old, replace(grant, expires_at=min(end, old.grant.expires_at or end)))
        else:
            await keys.revoke_key(self._database, old)
        note(replaces=old.id)
        return await issue_key(self._database, caller.space, old.name, grant)

    @writes(Scope.ADMINISTER)
    async def limit(self, caller: Caller, id: str, limit: Limit) -> ApiKey:
        api_key = await self._existing(caller, id)
        grant = replace(api_key.grant, rate_limit=limit.rate_limit)
        require_within(caller, grant)
        note(key=api_key.id, rate_limit=limit.rate_limit)
        return await keys.change_key(self._database, api_key, grant)

    @writes(Scope.ADMINISTER, replay=verbatim())
    async def revoke(self, caller: Caller, id: str) -> bool:
        if api_key := await self._changing(caller, id):
            # Any admin can stop any key: in an emergency it must not matter which of them lasts longer.
            if not is_admin(caller):
                require_within(caller, api_key.grant)
            await keys.revoke_key(self._database, api_key)
            note(key=api_key.id)
        return api_key is not None

    async def _changing(self, caller: Caller, id: str) -> ApiKey | None:
        after_commit(self._callers.refresh)
        return await keys.lock_key(self._database, caller.space, parse_id(id, "id"))

    async def _existing(self, caller: Caller, id: str) -> ApiKey:
        if api_key := await self._changing(caller, id):
            return api_key
        raise NotFound("No key has this id.", "`apiKeys` and `kithgraph keys list` show them.", "id")
