"""API keys, of which only the hash is stored."""

from ipaddress import ip_network
from typing import Any

from ..model.access import DEFAULT_SCOPES, AccessRole, ApiKey, DataSpace, Grant, Scope
from ..model.base import now
from .database import Database, Runner
from .spaces import space_of
from .values import micros, moment, new_stamp


def grant_properties(grant: Grant) -> dict[str, object]:
    return {
        "role": grant.role.value,
        # A role's defaults are not spelt out, so that they follow the release.
        "scopes": None if grant.scopes == DEFAULT_SCOPES[grant.role] else sorted(each.value for each in grant.scopes),
        "agent": grant.agent,
        "expiresAt": grant.expires_at and micros(grant.expires_at),
        "addresses": [str(each) for each in grant.addresses],
        "rateLimit": grant.rate_limit,
    }


def grant_of(node: Any) -> Grant:
    role = AccessRole(node["role"])
    return Grant(
        role,
        DEFAULT_SCOPES[role] if node["scopes"] is None else frozenset(map(Scope, node["scopes"])),
        node["agent"],
        node["expiresAt"] and moment(node["expiresAt"]),
        tuple(map(ip_network, node["addresses"])),
        node["rateLimit"],
    )


def _api_key(row: Any) -> ApiKey:
    node = row["apiKey"]
    last_used_at = node["lastUsedAt"] and moment(node["lastUsedAt"])
    return ApiKey(node["id"], node["name"], moment(node["createdAt"]), grant_of(node), last_used_at)


async def create_key(runner: Runner, space: DataSpace, name: str, grant: Grant, hash: str) -> ApiKey:
    properties = {"id": new_stamp(), "name": name, "hash": hash, "createdAt": micros(now()), **grant_properties(grant)}
    return _api_key((await runner.run("access/create_key", space=space.id, properties=properties))[0])


async def claim_first_key(runner: Runner) -> bool:
    return bool(await runner.run("access/claim_first_key"))


async def find_key(runner: Runner, hash: str) -> tuple[ApiKey, DataSpace] | None:
    rows = await runner.run("access/find_key", hash=hash)
    return next(((_api_key(row), space_of(row["space"])) for row in rows), None)


async def list_keys(runner: Runner, space: DataSpace) -> list[ApiKey]:
    return [_api_key(row) for row in await runner.run("access/list_keys", space=space.id)]


async def lock_key(runner: Runner, space: DataSpace, id: str) -> ApiKey | None:
    return next(map(_api_key, await runner.run("access/lock_key", space=space.id, id=id)), None)


async def change_key(runner: Runner, api_key: ApiKey, grant: Grant) -> ApiKey:
    return _api_key((await runner.run("access/change_key", id=api_key.id, properties=grant_properties(grant)))[0])


async def revoke_key(runner: Runner, api_key: ApiKey) -> None:
    await runner.run("access/revoke_key", id=api_key.id)


def touch_key(database: Database, id: str) -> None:
    row = {"id": id, "at": micros(now())}
    database.defer("access/touch_keys", lambda: row)
