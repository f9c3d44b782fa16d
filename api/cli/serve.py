"""`kithgraph serve`."""

from typing import Annotated

import typer

from .running import console

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(ge=0, le=65535, help="The port to listen on; 0 takes a free one.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(ge=1, help="How many processes answer requests.")] = 1,
) -> None:
    """Serve GraphQL at /graphql. /health answers 200 once it is ready."""
    import asyncio

    from ...engine.downloads import Downloads
    from ...engine.engine import open_engine
    from ...engine.neo4j import neo4j_address
    from ...engine.settings import load_settings
    from ..server import address_of, listen, run_server

    settings = load_settings()

    async def first_key() -> str | None:
        async with open_engine(settings) as engine:
            return await engine.access.first_key()

    with listen(host, port) as listener, neo4j_address(settings):
        Downloads(settings).everything()
        if key := asyncio.run(first_key()):
            console.print(f"Your admin key, shown only this once: {key}", style="bold", soft_wrap=True)
        console.print(f"GraphQL is at {address_of(listener)}/graphql")
        run_server(listener, workers)
