"""Short-lived tokens, of which only the hash is stored."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from ..model.access import AccessRole, Caller, Grant
from ..model.base import now
from .database import Runner
from .keys import grant_of, grant_properties
from .spaces import space_of
from .values import key, micros, moment, new_stamp


async def create_token(
    runner: Runner, maker: Caller, grant: Grant, hash: str, person: str | None = None, end: datetime | None = None
) -> str:
    """A person's token has an identity of its own. Any other stands for its maker, whose id is returned.

    One with an `end` lapses then, but passes on the grant's own expiry to what it makes."""
    id = new_stamp()
    properties = grant_properties(grant) | {
        "key": key(maker.space.id, id),
        "space": maker.space.id,
        "hash": hash,
        "origin": maker.origin,
        "makerRole": maker.role.value,
        "person": person,
        "callerId": id if person else maker.id,
        "name": "end user" if person else maker.name,
    }
    if end:
        properties |= {"expiresAt": micros(end), "grantExpiresAt": properties["expiresAt"], "passesOn": True}
    await runner.run("access/create_token", properties=properties)
    return id if person else maker.id


async def find_token(runner: Runner, hash: str, unstored: Collection[str]) -> tuple[Caller, AccessRole] | None:
    """Its caller and its maker's role. `unstored` are the origins that hold without a node."""
    for row in await runner.run("access/find_token", hash=hash, unstored=list(unstored)):
        token, space, api_key = row["token"], row["space"], row["apiKey"]
        grant = grant_of(token)
        if token["passesOn"]:
            if token["expiresAt"] <= micros(now()):
                return None
            grant = replace(grant, expires_at=token["grantExpiresAt"] and moment(token["grantExpiresAt"]))
        if api_key is not None:
            # The key may have been rotated or limited since.
            source = grant_of(api_key)
            grant = replace(
                grant,
                expires_at=min(filter(None, (grant.expires_at, source.expires_at)), default=None),
                rate_limit=None if token["person"] else source.rate_limit,
            )
        who = token["name"], token["callerId"], token["origin"], token["person"]
        return Caller.holding(grant, space_of(space), *who), AccessRole(token["makerRole"])
    return None


async def end_token(runner: Runner, hash: str) -> bool:
    return bool((await runner.run("console/end_token", hash=hash))[0]["deleted"])


async def revoke_person_tokens(runner: Runner, space_id: str, individual_ids: Collection[str]) -> int:
    rows = await runner.run("access/revoke_person_tokens", space=space_id, people=list(set(individual_ids)))
    return rows[0]["deleted"]


async def purge_expired_tokens(runner: Runner) -> int:
    purged = 0
    while deleted := (await runner.run("access/purge_tokens", now=micros(now())))[0]["deleted"]:
        purged += deleted
    return purged
