"""Loads a slow library on the first request that needs it."""

import asyncio
from importlib import import_module

_loaded: set[str] = set()


async def load(module: str) -> None:
    """Off the event loop, so that other requests go on. Importing the module afterwards costs nothing."""
    if module not in _loaded:
        await asyncio.to_thread(import_module, module)
        _loaded.add(module)
