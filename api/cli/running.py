"""Runs a command's use case against the database."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from rich.console import Console

if TYPE_CHECKING:
    from ...engine.engine import Engine
    from ...model.access import Caller

T = TypeVar("T")

Space = Annotated[str, typer.Option(envvar="KITHGRAPH_SPACE", help="The data space to work in.")]

# Names and messages are printed as they are, never read as markup.
console = Console(markup=False, emoji=False, highlight=False)


def run(space: str, work: Callable[["Engine", "Caller"], Awaitable[T]]) -> T:
    import asyncio

    from ...engine.engine import open_engine
    from ...engine.settings import load_settings

    async def session() -> T:
        async with open_engine(load_settings()) as engine:
            return await work(engine, await engine.access.local_caller(space))

    return asyncio.run(session())
