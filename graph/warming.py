"""Has Neo4j plan the statements that every agent needs, so that the first requests after a start do not wait for it."""

from ..model.agents import Agent, Catalog
from .database import Database


async def warm_up(database: Database) -> None:
    pass
