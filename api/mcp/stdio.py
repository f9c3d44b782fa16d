"""Standard input and output, for a host that starts its servers as commands."""

import logging.config
from dataclasses import replace

from mcp.server.stdio import stdio_server

from ...engine.engine import Engine, open_engine
from ...engine.settings import Settings
from ...model.access import DEFAULT_SCOPES, DEFAULT_SPACE, AccessRole, Caller
from ..http import logs
from ..tools.binding import Binding, Pins
from .server import Context, create_server


async def _caller(engine: Engine, key: str | None, space: str, agent: str | None) -> Caller:
    if key is not None:
        # A key names its own data space.
        return await engine.access.authenticate(key, space=None if space == DEFAULT_SPACE else space)
    # Other commands run as an admin, but here it is a model that decides what is called.
    local, role = await engine.access.local_caller(space, "MCP"), AccessRole.AGENT
    catalog = await engine.catalogs.current(local.space.id)
    bound = agent and catalog.agent(agent).name
    return replace(local, role=role, scopes=DEFAULT_SCOPES[role], agent=bound, policy=catalog.policy(role))


async def serve(settings: Settings, key: str | None, space: str, pins: Pins) -> None:
    """Ends when its input does. It does the background work too, as there may be no server to do it."""
    logging.config.dictConfig(logs.configuration(settings.log_level))
    async with open_engine(settings) as engine:

        async def bind(_: Context | None = None) -> Binding:
            return Binding.of(engine, await _caller(engine, key, space, pins.agent), pins)

        # A wrong key or agent ends the command now, and not at the first call.
        await bind()
        server = create_server(bind)
        async with engine.serving(), stdio_server() as (received, sent):
            await server.run(received, sent, server.create_initialization_options())
