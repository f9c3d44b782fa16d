"""`kithgraph demo`."""

from typing import Annotated
from urllib.parse import quote

import typer

from ..running import console, run
from ..serve import Host

SPACE = "demo"
QUERY = (
    '{ context(agent: "phone-line", ownerId: "caller-7731", query: "Which hotel?") { text } '
    'unifiedIndividual(id: "crm:1001") { firstName individuals { nodes { id } } insights { nodes { type text } } } }'
)


def demo(
    host: Host = "127.0.0.1",
    port: Annotated[int | None, typer.Option(ge=0, le=65535, help="By default 8000, or else a free one.")] = None,
    exit: Annotated[bool, typer.Option("--exit", help="Stop after the story, instead of serving.")] = False,
) -> None:
    """Load made-up customers into the data space `demo`, tell their story, and keep serving."""
    import json
    import shlex

    from ....engine.downloads import Downloads
    from ....engine.neo4j import neo4j_address
    from ....engine.settings import load_settings
    from ....model.errors import InvalidInput
    from ...server import address_of, listen, run_server
    from .story import tell

    settings = load_settings()
    try:
        listener = listen(host, 8000 if port is None else port)
    except InvalidInput:
        if port is not None:
            raise
        listener = listen(host, 0)
    Downloads(settings).everything()
    console.print("Starting Neo4j...", style="dim")
    with listener, neo4j_address(settings):
        key = run("default", lambda engine, operator: tell(engine, operator, SPACE))
        if exit:
            return
        url = f"{address_of(listener)}/graphql"
        headers = ["-H", f"Authorization: Bearer {key}", "-H", "Content-Type: application/json"]
        curl = shlex.join(["curl", url, *headers, "-d", json.dumps({"query": QUERY})])
        console.rule("Your turn")
        for line in (
            f"The demo space's key: {key}",
            f"\nIn a terminal:\n{curl}",
            f"\nIn a browser:\n{url}#key={key}&query={quote(QUERY)}",
            "\nServing until Ctrl-C.",
        ):
            console.print(line, soft_wrap=True)
        run_server(listener)
