"""`kithgraph` without authentication, rate limits, scope checks, the audit of reads or request logs, to price them."""

import os

from kithgraph.api.cli.main import main
from kithgraph.engine.access import Access
from kithgraph.engine.guard import decorators
from kithgraph.graph.database import Database

callers = []


async def anyone(access, *_, **__):
    if not callers:
        callers.append(await access.local_caller())
    return callers[0]


if __name__ == "__main__":
    os.environ["KITHGRAPH_LOG_LEVEL"] = "warning"
    Access.authenticate = anyone
    decorators.require = Database.defer = lambda *_, **__: None
    main()
