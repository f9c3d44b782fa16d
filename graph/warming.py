"""Has Neo4j plan the statements that every agent needs, so that the first requests do not wait for it."""

from contextlib import suppress

from ..model.agents import Agent, Catalog
from ..model.audit import AuditEntry
from ..model.base import now
from ..model.errors import Unavailable
from ..model.policies import Protection
from ..model.stores import DEFAULT_STORE, Store
from ..model.turns import Role
from ..model.writing import NewMessage, Writing
from .catalogs import StaleCatalog
from .database import Database
from .identity.profiles import find_groups
from .memory.appending import Append, append
from .memory.standing import Member, Standing, load_changes, load_standing

# No data space has this id, so nothing is found or written.
NOWHERE = "warming-up"


async def warm_up(database: Database) -> None:
    """Plans are kept by their parameters' types, so these are real calls."""
    catalog = Catalog(NOWHERE, {}, {DEFAULT_STORE: Store(name=DEFAULT_STORE)}, Protection(), [])
    agent = Agent(name=NOWHERE, label=None, source=None, store=DEFAULT_STORE, parent=None, private_source=NOWHERE)
    nobody, messages = agent.individual_id(NOWHERE), (NewMessage(role=Role.USER, content=NOWHERE),)
    writing = Writing(agent=NOWHERE, owner_id=NOWHERE, conversation_id=NOWHERE, messages=messages)
    standing = Standing(NOWHERE, catalog, 1, [Member(nobody, NOWHERE, 1, False, False)], [], None, [], None)
    entry = AuditEntry(NOWHERE, now(), NOWHERE, NOWHERE, NOWHERE, NOWHERE, None, {})
    for call in (
        lambda: load_standing(database, NOWHERE, catalog, nobody, None),
        lambda: append(database, NOWHERE, catalog, [Append(writing, agent, nobody)], [entry]),
        lambda: load_changes(database, standing, DEFAULT_STORE, {nobody: 0}, NOWHERE, now()),
        lambda: find_groups(database, NOWHERE, [nobody]),
    ):
        with suppress(StaleCatalog, Unavailable):
            await call()
