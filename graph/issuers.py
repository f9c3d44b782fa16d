"""The OIDC issuers that each data space trusts."""

from ..model.issuers import Issuer
from .database import Runner
from .values import key, new_stamp


async def save_issuer(runner: Runner, space_id: str, issuer: Issuer) -> None:
    await runner.run(
        "access/save_issuer", key=key(space_id, issuer.name), stamp=new_stamp(), body=issuer.model_dump_json()
    )


async def list_issuers(runner: Runner, space_id: str) -> dict[str, Issuer]:
    """In order of name, each under a stamp that changes when it is saved."""
    rows = await runner.run("access/list_issuers", prefix=key(space_id, ""))
    return {row["stamp"]: Issuer.model_validate_json(row["body"]) for row in rows}


async def delete_issuer(runner: Runner, space_id: str, name: str) -> bool:
    return bool((await runner.run("access/delete_issuer", key=key(space_id, name)))[0]["deleted"])
