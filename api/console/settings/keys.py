"""API keys. A secret is in one answer only, and never in an address."""

from datetime import timedelta
from typing import Annotated, cast

from pydantic import Field
from starlette.responses import Response

from ....model.access import DEFAULT_SCOPES, AccessRole, Scope
from ....model.base import now, parse
from ....model.credentials import KeyRequest, Rotation
from ..visit import Visit, action, page

Days = cast(type[float], Annotated[float, Field(gt=0, le=36_500)])


async def keys(visit: Visit) -> Response:
    return visit.show(
        "settings/keys.html",
        keys=await visit.engine.access.keys.all(visit.caller),
        agents=await visit.engine.catalogs.agents(visit.caller),
        roles=[role for role in AccessRole if role is not AccessRole.END_USER],
        scopes=list(Scope),
        defaults=DEFAULT_SCOPES,
    )


async def create(visit: Visit) -> Response:
    days = visit.value("days", Days, 0)
    wanted = {name: visit.optional(name) for name in ("name", "role", "agent", "rate_limit")} | {
        "scopes": visit.all("scopes") or None,
        "addresses": visit.items("addresses") or None,
        "expires_at": now() + timedelta(days) if days else None,
    }
    _, secret = await visit.engine.access.keys.create(visit.caller, parse(KeyRequest, wanted))
    return visit.show("settings/secret.html", secret=secret, what="key", back="/settings/keys")


async def rotate(visit: Visit) -> Response:
    rotation = parse(Rotation, {"grace_seconds": visit.text("grace_seconds") or 0})
    _, secret = await visit.engine.access.keys.rotate(visit.caller, visit.raw("id"), rotation)
    return visit.show("settings/secret.html", secret=secret, what="key", back="/settings/keys")


async def revoke(visit: Visit) -> Response:
    await visit.engine.access.keys.revoke(visit.caller, visit.raw("id"))
    return visit.back("The key is revoked, with its tokens and sessions.")


routes = [
    page("/settings/keys", keys),
    action("/settings/keys/create", create),
    action("/settings/keys/rotate", rotate),
    action("/settings/keys/revoke", revoke),
]
