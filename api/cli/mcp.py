"""`kithgraph mcp`."""

import os
from typing import Annotated

import typer

from .running import Space


def mcp(
    agent: Annotated[str | None, typer.Option(help="The agent to act as. A model cannot choose another.")] = None,
    owner: Annotated[str | None, typer.Option(help="The one person to work on, as that agent names them.")] = None,
    employee: Annotated[bool, typer.Option("--employee", help="That person is an employee.")] = False,
    conversation: Annotated[str | None, typer.Option(help="The conversation in hand.")] = None,
    space: Space = "default",
) -> None:
    """Serve the MCP tools over standard input and output.

    With a key in KITHGRAPH_KEY, it may do what that key may. Without one, it has the rights of an agent's key.
    """
    import asyncio

    from ...engine.settings import load_settings
    from ...model.base import parse
    from ..mcp.stdio import serve
    from ..tools.binding import Pins

    kind = "EMPLOYEE" if employee else None
    pins = parse(Pins, {"agent": agent, "owner_id": owner, "owner_kind": kind, "conversation_id": conversation})
    asyncio.run(serve(load_settings(), os.environ.get("KITHGRAPH_KEY"), space, pins))
