"""`kithgraph demo`."""

from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from ..running import console, run
from ..serve import Host

if TYPE_CHECKING:
    from ....engine.engine import Engine
    from ....model.access import Caller

SPACE = "demo"
QUERY = """{
  context(agent: "phone-line", ownerId: "caller-7731", query: "Which hotel?") { text }
  unifiedIndividual(id: "crm:1001") { firstName individuals { nodes { id } } insights { nodes { type text } } }
}"""


def demo(
    host: Host = "127.0.0.1",
    port: Annotated[int | None, typer.Option(ge=0, le=65535, help="By default 8000, or else a free one.")] = None,
    exit: Annotated[bool, typer.Option("--exit", help="Stop after the story, instead of serving.")] = False,
) -> None:
    """Load made-up customers into the data space `demo`, tell their story, and serve the console."""
    from ....engine.downloads import Downloads
    from ....engine.neo4j import neo4j_address
    from ....engine.settings import load_settings
    from ....model.errors import InvalidInput
    from ...server import address_of, listen, run_server

    settings = load_settings()
    # A line for each request would scroll the story away.
    settings = settings.model_copy(
        update={"allowed_hosts": (*settings.allowed_hosts, host.lower()), "log_level": "warning"}
    )
    try:
        listener = listen(host, 8000 if port is None else port)
    except InvalidInput:
        if port is not None:
            raise
        listener = listen(host, 0)
    Downloads(settings).everything()
    console.print("Starting Neo4j...", style="dim")
    with listener, neo4j_address(settings):
        run("default", _tell)
        if not exit:
            _invite(address_of(listener, settings), *run(SPACE, _new_key))
            run_server(listener, settings=settings)


async def _tell(engine: "Engine", operator: "Caller") -> None:
    from .story import tell

    if all(space.name != SPACE for space in await engine.access.spaces.all(operator)):
        await engine.access.spaces.create(operator, SPACE)
    await tell(engine, await engine.access.local_caller(SPACE))


async def _new_key(engine: "Engine", caller: "Caller") -> tuple[str, str]:
    """With a one-time link that signs in as it. Only its hash is kept, so each run replaces the last run's key."""
    from ....model.access import AccessRole
    from ....model.credentials import KeyRequest

    for old in await engine.access.keys.all(caller):
        if old.name == SPACE:
            await engine.access.keys.revoke(caller, old.id)
    _, key = await engine.access.keys.create(caller, KeyRequest(name=SPACE, role=AccessRole.ADMIN))
    return key, await engine.access.sessions.link(await engine.access.authenticate(key))


def _invite(address: str, key: str, link: str) -> None:
    import json
    import shlex

    url = f"{address}/graphql"
    headers = ["-H", f"Authorization: Bearer {key}", "-H", "Content-Type: application/json"]
    curl = shlex.join(["curl", url, *headers, "-d", json.dumps({"query": " ".join(QUERY.split())})])
    console.rule("Your turn")
    for paragraph in (
        f"A key to the demo's data space: {key}",
        f"GraphQL is at {url}, until Ctrl-C.",
        f"In a terminal:\n{curl}",
        f"In the GraphQL explorer:\n{url}#key={key}&query={quote(QUERY)}",
        f"Open the console, and look up Gabrielle. This link signs you in once:\n{address}/console/sign-in#link={link}",
    ):
        console.print(f"{paragraph}\n", soft_wrap=True)
