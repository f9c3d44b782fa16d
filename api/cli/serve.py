"""`kithgraph serve`."""

from pathlib import Path
from typing import Annotated

import typer

from .running import console

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(ge=0, le=65535, help="The port to listen on; 0 takes a free one.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, typer.Option(ge=1, help="How many processes answer requests.")] = 1,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name by which clients reach the server. Can be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A site whose pages may call it, as https://shop.example. Can be repeated.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None, typer.Option(help="An address or range whose X-Forwarded-For is believed. Can be repeated.")
    ] = None,
    tls_certificate: Annotated[Path | None, typer.Option(help="A PEM certificate chain, to serve HTTPS.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its key, unless the certificate's file holds it.")] = None,
    background: Annotated[
        bool | None, typer.Option(help="With --no-background, extraction and the like are left to `kithgraph worker`.")
    ] = None,
) -> None:
    """Serve the console, GraphQL and the other interfaces. /health answers 200 once it is ready."""
    import asyncio

    from ...engine.downloads import Downloads
    from ...engine.neo4j import neo4j_address
    from ...engine.operations.tls import check_certificate
    from ...engine.settings import load_settings
    from ..server import address_of, listen, load_application, run_server

    settings = load_settings(
        allowed_hosts=allow_host,
        allowed_origins=allow_origin,
        trusted_proxies=trusted_proxy,
        tls_certificate=tls_certificate,
        tls_key=tls_key,
        background=background,
    )
    settings = settings.model_copy(update={"allowed_hosts": (*settings.allowed_hosts, host.lower())})
    check_certificate(settings)

    async def first_key() -> str | None:
        from ...engine.engine import open_engine

        async with open_engine(settings) as engine:
            return await engine.access.first_key()

    def load() -> None:
        if workers == 1:
            load_application()
        Downloads(settings).everything()

    with listen(host, port) as listener, neo4j_address(settings, meanwhile=load):
        if key := asyncio.run(first_key()):
            console.print(f"Your admin key, shown only this once: {key}", style="bold", soft_wrap=True)
        console.print(f"GraphQL is at {address_of(listener, settings)}/graphql")
        console.print(f"The console is at {address_of(listener, settings)}/console")
        run_server(listener, workers, settings)
