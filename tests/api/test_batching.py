"""The number of statements follows a query's depth, and never its rows."""

import pytest

from kithgraph.api.graphql.request import Request
from kithgraph.api.graphql.schema import schema
from kithgraph.graph.database import Database
from tests.engine.data_graphs.store import ACCOUNT, declare, engage, item, order, save
from tests.inside import inside
from tests.people import agent, new_key, protect, register, remember, upsert

FILTER = '(where: {field: "id", operator: EXISTS}, orderBy: [{field: "id"}])'
PATHS = (
    "individuals { nodes { unifiedIndividual { optedOut } } }",
    "individuals { nodes { unifiedIndividual { calculated { value } } } }",
    "individuals { nodes { engagements { nodes { related { nodes { id } } } } } }",
    "insights { nodes { evidence { id } } }",
    "timeline { nodes { conversation { owner { id } } } }",
    "conversations { nodes { sessions { nodes { summary } } } }",
    "conversations { nodes { sessions { nodes { participants { id } } } } }",
    "conversations { nodes { sessions { nodes { interactions { edges { node { steps { nodes { id } } } } } } } } }",
    f"conversations{FILTER} {{ nodes {{ sessions{FILTER} {{ nodes {{ messages{FILTER} {{ totalCount }} }} }} }} }}",
)
QUERIES = (
    *(f'{{ unifiedIndividual(id: "NAME:0") {{ {path} }} }}' for path in PATHS),
    '{ dataGraph(name: "Account", id: "NAME:0") }',
    '{ dataGraph(name: "AgenticIndividual", id: "NAME:0") }',
    '{ exportPerson(individualId: "NAME:0") }',
    '{ inbox(agents: ["NAME"]) { nodes { sessions { nodes { messages { totalCount } } } } } }',
    '{ searchProfiles(text: "NAME") { nodes { unifiedIndividual { timeline { totalCount } } } } }',
)


@pytest.fixture(scope="module")
def filled(server):
    api = server.new_space()
    declare(api), save(api, ACCOUNT), protect(api, steward={"hiddenFields": ["phones"]})
    for name, size in (("small", 1), ("large", 5)):
        register(api, name)
        for n in range(size):
            upsert(api, id := f"{name}:{n}", email=f"{name}@example.com")
            upsert(api, f"other:{id}", name, "Stone", f"{n}.{name}@example.org")
            remember(api, id, *[f"I love board game {n}.", agent("Noted.")] * size, agent=name)
            engage(api, order(id, id), *(item(f"{id}.{m}", id) for m in range(size)))
    return api


@pytest.mark.parametrize("role", ["ADMIN", "STEWARD"])
def test_the_number_of_statements_does_not_grow_with_the_rows(filled, address, role):
    sent = []

    class Counting(Database):
        async def run(self, name, /, **parameters):
            sent.append(name)
            return await super().run(name, **parameters)

        async def together(self, read, space_id, ids):
            """Which reads share a statement depends on their timing."""
            return await read(self, space_id, ids)

    async def counts(engine, caller):
        async def count(query):
            sent.clear()
            assert not (await schema.execute(query, None, Request(engine, caller))).errors
            return len(sent)

        # Fills the caches of the catalog and the ruleset.
        await count(QUERIES[-3].replace("NAME", "small"))
        return [{each: await count(each.replace("NAME", name)) for each in QUERIES} for name in ("small", "large")]

    small, large = inside(address, new_key(filled, role).key, counts, Counting)
    assert small == large and min(small.values()) > 1
