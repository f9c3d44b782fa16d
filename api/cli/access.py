"""`kithgraph keys` and `kithgraph spaces`."""

from typing import Annotated

import typer

from .running import Space, console, run

keys = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True)
spaces = typer.Typer(help="Create, list and delete data spaces.", no_args_is_help=True)


@keys.command("create")
def create_key(
    name: Annotated[str, typer.Argument(help="Who will use it.")] = "admin", space: Space = "default"
) -> None:
    """Make a key and print it, this once."""
    print(run(space, lambda engine, caller: engine.access.create_key(caller, name))[1])


@keys.command("list")
def list_keys(space: Space = "default") -> None:
    """List the keys' ids and names."""
    for key in run(space, lambda engine, caller: engine.access.keys(caller)):
        console.print(f"{key.id}  {key.created_at:%Y-%m-%d}  {key.name}")


@keys.command("revoke")
def revoke_key(id: str, space: Space = "default") -> None:
    """Revoke a key by its id."""
    if not run(space, lambda engine, caller: engine.access.revoke_key(caller, id)):
        raise typer.BadParameter("no key has this id; `kithgraph keys list` shows them")


@spaces.command("create")
def create_space(name: str) -> None:
    """Create a data space and print its first key, this once."""
    print(run("default", lambda engine, caller: engine.access.create_space(caller, name))[1])


@spaces.command("list")
def list_spaces() -> None:
    """List the data spaces."""
    for space in run("default", lambda engine, caller: engine.access.spaces(caller)):
        console.print(space.name)


@spaces.command("delete")
def delete_space(name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete a data space with all that it holds."""
    if not yes:
        typer.confirm(f"Delete the data space {name!r} and everything in it?", abort=True)
    if not run("default", lambda engine, caller: engine.access.delete_space(caller, name)):
        raise typer.BadParameter("no data space has this name; `kithgraph spaces list` shows them")
