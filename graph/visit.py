"""Lets a command that blocks use the database for one thing."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from .address import Address
from .database import Database

T = TypeVar("T")


def visit(address: Address, work: Callable[[Database], Awaitable[T]]) -> T:
    async def visiting() -> T:
        database = Database(address)
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(visiting())
