import asyncio

import pytest

from kithgraph.api.graphql.request import Request
from kithgraph.api.graphql.schema import schema
from kithgraph.engine.engine import Engine
from kithgraph.engine.settings import Settings
from kithgraph.graph.database import Database
from tests.people import agent, refusal, remember, upsert, user

pytestmark = pytest.mark.usefixtures("helper")

WALK = """query($id: ID!) { unifiedIndividual(id: $id) {
  individuals { nodes { id unifiedIndividual { id } } }
  insights { nodes { text evidence { id } } }
  conversations { nodes { summary owner { id } sessions { nodes {
    summary participants { id } messages { nodes { id } }
    interactions { edges { node { messages { nodes { content } } steps { nodes { id } } } } }
  } } } }
} }"""
PAGE = "totalCount nodes { id } pageInfo { hasNextPage endCursor }"


def statements_sent(address, key, query, **variables):
    class Counting(Database):
        sent = 0

        async def run(self, *arguments, **parameters):
            self.sent += 1
            return await super().run(*arguments, **parameters)

    async def count():
        database = Counting(address)
        engine = Engine(database, Settings())
        request = Request(engine, await engine.access.authenticate(key))
        assert not (await schema.execute(query, variables, request)).errors
        await engine.close()
        return database.sent

    return asyncio.run(count())


def pages(api, query):
    after = None
    while True:
        page = api(query, after=after)
        while "nodes" not in page:
            (page,) = page.values()
        yield page
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def test_the_number_of_statements_does_not_grow_with_the_rows(api, address):
    for name, size in (("small", 1), ("large", 6)):
        for n in range(size):
            upsert(api, f"{name}:{n}", email=f"{name}@example.com")
            remember(api, f"{name}:{n}", *[f"I love board game {n}.", agent("Noted.")] * size)
    small, large = (statements_sent(address, api.key, WALK, id=id) for id in ("small:0", "large:0"))
    # Two levels that are ready together may share a statement, so the count can differ a little.
    assert large <= small + 3


def test_messages_page_in_order(api):
    ids = [f"m{n}" for n in range(11)]
    remember(api, "1", *(user("Hi", id=id) for id in ids), conversation="c", session="s", wait=False)
    query = 'query($after: String) { session(conversationId: "c", sessionId: "s") { messages(first: 4, after: $after)'
    found = list(pages(api, f"{query} {{ {PAGE} }} }} }}"))
    assert [[node["id"] for node in page["nodes"]] for page in found] == [ids[:4], ids[4:8], ids[8:]]
    assert {page["totalCount"] for page in found} == {11}


def test_conversations_that_begin_together_page_without_loss(api):
    for id in "cab":
        remember(api, "crm:1", user("Hi", timestamp="2024-01-01T00:00:00Z"), conversation=id, wait=False)
    query = 'query($after: String) { unifiedIndividual(id: "crm:1") { conversations(first: 2, after: $after)'
    assert [node["id"] for page in pages(api, f"{query} {{ {PAGE} }} }} }}") for node in page["nodes"]] == list("abc")


@pytest.mark.parametrize(
    ("arguments", "field"), [("first: -1", "first"), ("first: 1001", "first"), ('after: "x"', "after")]
)
def test_bad_paging_names_the_argument(api, arguments, field):
    remember(api, "1", "Hi", conversation="c", wait=False)
    assert refusal(api, f'{{ conversation(id: "c") {{ sessions({arguments}) {{ totalCount }} }} }}').field == field


def test_a_query_that_circles_the_graph_is_cut_short(api):
    for n in range(12):
        remember(api, "1", "Hi", conversation="c", session=str(n), wait=False)
    circling = '{ conversation(id: "c") {' + "sessions { nodes { conversation {" * 6 + "id" + "}" * 20
    assert refusal(api, circling).code == "LIMIT_EXCEEDED"


def test_the_individual_data_graph_holds_the_profile_and_its_memory(api):
    unified_id = upsert(api, "crm:1")
    remember(api, "crm:1", "I love sailing.", conversation="c")
    document = api('{ dataGraph(name: "AgenticIndividual", id: "crm:1") }')
    assert (document["id"], document["firstName"], document["emails"]) == (unified_id, "Ada", ["ada@example.com"])
    assert "sailing" in document["insights"][0]["text"] and document["conversations"][0]["id"] == "c"


def test_the_user_data_graph_is_for_employees_alone(api):
    remember(api, "hr:1", "I love sailing.", kind="EMPLOYEE")
    found = api('{ a: dataGraph(name: "AgenticUser", id: "hr:1") b: dataGraph(name: "AgenticIndividual", id: "hr:1") }')
    assert (found["a"]["insightsCount"], found["b"]) == (1, None)


def test_the_conversation_data_graph_goes_down_to_messages(api):
    remember(api, "1", "Hi", agent("Hello"), conversation="c", wait=False)
    (session,) = api('{ dataGraph(name: "AgenticConversation", id: "c") }')["sessions"]
    assert [message["content"] for message in session["interactions"][0]["messages"]] == ["Hi", "Hello"]


def test_an_unknown_data_graph_lists_the_known_ones(api):
    assert "AgenticUser" in refusal(api, '{ dataGraph(name: "Other", id: "c") }').message
