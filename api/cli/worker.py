"""`kithgraph worker`."""

from .running import console


def worker() -> None:
    """Do the background work and serve nothing. Any number can run, beside `serve --no-background`."""
    import asyncio
    import logging.config
    from contextlib import suppress

    from ...engine.engine import open_engine
    from ...engine.settings import load_settings
    from ..http import logs

    settings = load_settings()
    logging.config.dictConfig(logs.configuration(settings.log_level))

    async def work() -> None:
        async with open_engine(settings) as engine, engine.working():
            console.print("Working. Stop with Ctrl-C.")
            await asyncio.Future()

    with suppress(KeyboardInterrupt):
        asyncio.run(work())
