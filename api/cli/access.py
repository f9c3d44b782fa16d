"""`kithgraph keys` and `kithgraph spaces`."""

import sys
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from .running import Space, console, run

if TYPE_CHECKING:
    from ...model.access import ApiKey

keys = typer.Typer(help="Make, list, rotate and revoke API keys.", no_args_is_help=True)
spaces = typer.Typer(help="Create, list and delete data spaces.", no_args_is_help=True)
issuers = typer.Typer(help="Choose the OIDC issuers that a data space trusts.", no_args_is_help=True)
spaces.add_typer(issuers, name="issuers")

Days = Annotated[float | None, typer.Option(ge=0, le=36_500, help="How many days the new key lasts.")]
_RATE_LIMIT = "Requests a minute on each worker; the server's default if left out."


def _expiry(days: float | None) -> datetime | None:
    return None if days is None else datetime.now(UTC) + timedelta(days=days)


def _line(key: "ApiKey") -> str:
    from ...model.access import DEFAULT_SCOPES

    grant = key.grant
    parts = (
        key.id,
        key.name,
        grant.role.lower(),
        grant.agent and f"as {grant.agent}",
        grant.scopes != DEFAULT_SCOPES[grant.role] and ",".join(sorted(grant.scopes)),
        grant.addresses and f"from {','.join(map(str, grant.addresses))}",
        grant.rate_limit and f"{grant.rate_limit} a minute",
        f"made {key.created_at:%Y-%m-%d}",
        grant.expires_at and f"expires {grant.expires_at:%Y-%m-%d %H:%M} UTC",
        key.last_used_at and f"last used {key.last_used_at:%Y-%m-%d %H:%M} UTC",
    )
    return "  ".join(part for part in parts if isinstance(part, str))


def _show(key: "ApiKey", secret: str) -> None:
    # The secret stands alone on standard output, for scripts.
    print(_line(key), file=sys.stderr)
    print(secret)


@keys.command("create")
def create_key(
    name: Annotated[str | None, typer.Argument(help="Who will use it. With no name or role, an admin.")] = None,
    role: Annotated[str | None, typer.Option(help="admin, steward, agent or reader (the default).")] = None,
    scope: Annotated[list[str] | None, typer.Option(help="Replaces the role's scopes. Repeat it for more.")] = None,
    agent: Annotated[str | None, typer.Option(help="The one agent that it may act as.")] = None,
    days: Days = None,
    address: Annotated[list[str] | None, typer.Option(help="A range to allow, such as 10.0.0.0/8.")] = None,
    rate_limit: Annotated[int | None, typer.Option(help=_RATE_LIMIT)] = None,
    space: Space = "default",
) -> None:
    """Make a key and print it, this once."""
    from ...model.base import parse
    from ...model.credentials import KeyRequest

    role = role or (None if name or agent else "admin")
    rights = {"role": role and role.upper(), "scopes": [each.upper() for each in scope or ()] or None, "agent": agent}
    bounds = {"expires_at": _expiry(days), "addresses": address or None, "rate_limit": rate_limit}
    wanted = parse(KeyRequest, {"name": name or agent or role, **rights, **bounds})
    _show(*run(space, lambda engine, caller: engine.access.keys.create(caller, wanted)))


@keys.command("list")
def list_keys(space: Space = "default") -> None:
    """List the keys, without their secrets."""
    for key in run(space, lambda engine, caller: engine.access.keys.all(caller)):
        console.print(_line(key), soft_wrap=True)


@keys.command("rotate")
def rotate_key(
    id: str,
    grace_seconds: Annotated[int, typer.Option(help="How long the old key goes on working.")] = 0,
    days: Days = None,
    space: Space = "default",
) -> None:
    """Replace a key with a new one that has the same rights, and print it, this once."""
    from ...model.base import parse
    from ...model.credentials import Rotation

    rotation = parse(Rotation, {"grace_seconds": grace_seconds, "expires_at": _expiry(days)})
    _show(*run(space, lambda engine, caller: engine.access.keys.rotate(caller, id, rotation)))


@keys.command("limit")
def limit_key(
    id: str, rate_limit: Annotated[int | None, typer.Argument(help=_RATE_LIMIT)] = None, space: Space = "default"
) -> None:
    """Set a key's rate limit."""
    from ...model.base import parse
    from ...model.credentials import Limit

    limit = parse(Limit, {"rate_limit": rate_limit})
    console.print(_line(run(space, lambda engine, caller: engine.access.keys.limit(caller, id, limit))), soft_wrap=True)


@keys.command("revoke")
def revoke_key(id: str, space: Space = "default") -> None:
    """Revoke a key, and the tokens made with it."""
    if not run(space, lambda engine, caller: engine.access.keys.revoke(caller, id)):
        raise typer.BadParameter("no key has this id; `kithgraph keys list` shows them")


@spaces.command("create")
def create_space(name: str) -> None:
    """Create a data space and print its first key, this once."""
    print(run("default", lambda engine, caller: engine.access.spaces.create(caller, name))[1])


@spaces.command("list")
def list_spaces() -> None:
    """List the data spaces."""
    for space in run("default", lambda engine, caller: engine.access.spaces.all(caller)):
        console.print(space.name)


@spaces.command("delete")
def delete_space(name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete a data space with all that it holds."""
    if not yes:
        typer.confirm(f"Delete the data space {name!r} and everything in it?", abort=True)
    if not run("default", lambda engine, caller: engine.access.spaces.delete(caller, name)):
        raise typer.BadParameter("no data space has this name; `kithgraph spaces list` shows them")


@issuers.command("save")
def save_issuer(file: typer.FileBinaryRead, space: Space = "default") -> None:
    """Trust the issuer that a JSON file describes, with saveOidcIssuer's arguments in snake_case."""
    from pydantic import ValidationError

    from ...model.errors import InvalidInput
    from ...model.issuers import Issuer

    try:
        issuer = Issuer.model_validate_json(file.read())
    except ValidationError as error:
        raise InvalidInput.of(error) from None
    run("default", lambda engine, caller: engine.access.issuers.save(caller, issuer, space))


@issuers.command("list")
def list_issuers(space: Space = "default") -> None:
    """Print each issuer as a line of JSON."""
    for issuer in run(space, lambda engine, caller: engine.access.issuers.all(caller)):
        print(issuer.model_dump_json(exclude_none=True))


@issuers.command("delete")
def delete_issuer(name: str, space: Space = "default") -> None:
    """Stop trusting an issuer."""
    if not run(space, lambda engine, caller: engine.access.issuers.delete(caller, name)):
        raise typer.BadParameter("no issuer has this name; `kithgraph spaces issuers list` shows them")
