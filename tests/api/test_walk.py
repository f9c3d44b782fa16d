import pytest

from tests.people import agent, new_key, protect, refusal, remember, upsert, user

pytestmark = pytest.mark.usefixtures("helper")

PAGE = "totalCount nodes { id } pageInfo { hasNextPage endCursor }"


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


def test_a_filtered_list_counts_and_pages_only_what_passes(api):
    said = [(user if n % 3 else agent)("Hi", id=f"m{n}", metadata={"rank": n}) for n in range(12)]
    remember(api, "1", *said, conversation="c", session="s", wait=False)
    where = '{all: [{field: "role", value: "USER"}, {field: "metadata.rank", operator: GT, value: 1}]}'
    messages = f'messages(first: 3, after: $after, where: {where}, orderBy: [{{field: "timestamp", descending: true}}])'
    query = f'query($after: String) {{ session(conversationId: "c", sessionId: "s") {{ {messages} {{ {PAGE} }} }} }}'
    found = list(pages(api, query))
    assert [node["id"] for page in found for node in page["nodes"]] == ["m11", "m10", "m8", "m7", "m5", "m4", "m2"]
    assert {page["totalCount"] for page in found} == {7}


def test_each_list_of_a_profile_can_be_filtered_and_ordered(api):
    upsert(api, "crm:1"), upsert(api, "web:1")
    remember(api, "crm:1", "I love sailing.", "I live in Oslo.", conversation="a", session="s")
    remember(api, "web:1", "Hi", conversation="b", wait=False)
    found = api("""{ unifiedIndividual(id: "crm:1") {
      individuals(orderBy: [{field: "source", descending: true}]) { nodes { id } }
      insights(where: {field: "text", operator: CONTAINS, value: "OSLO"}) { totalCount }
      conversations(orderBy: [{field: "activeAt", descending: true}]) { nodes {
        id sessions(where: {field: "id", value: "s"}) { nodes {
          interactions(where: {field: "startedAt", operator: WITHIN_LAST, value: 1}) { totalCount }
        } }
      } }
    } }""")
    assert [node["id"] for node in found["individuals"]["nodes"]] == ["web:1", "crm:1"]
    assert found["insights"]["totalCount"] == 1
    sessions = [(node["id"], node["sessions"]["nodes"]) for node in found["conversations"]["nodes"]]
    assert sessions == [("b", []), ("a", [{"interactions": {"totalCount": 2}}])]


def test_a_filter_cannot_probe_a_hidden_value(api):
    upsert(api, "crm:1")
    remember(api, "crm:1", "Write to ada@example.com", conversation="c", session="s", wait=False)
    protect(api, reader={"hiddenFields": ["emails"]})
    query = """{
      unifiedIndividual(id: "crm:1") {
        individuals(where: {field: "emails", operator: STARTS_WITH, value: "ada@"}) { totalCount }
      }
      session(conversationId: "c", sessionId: "s") {
        messages(where: {field: "content", operator: CONTAINS, value: "ada@"}) { totalCount }
      }
    }"""
    for client, count in ((api, 1), (new_key(api, "READER"), 0)):
        assert [each["totalCount"] for root in client(query).values() for each in root.values()] == [count] * 2


def test_an_unknown_field_in_a_filter_lists_the_known_ones(api):
    upsert(api, "crm:1")
    query = '{ unifiedIndividual(id: "crm:1") { conversations(where: {field: "colour", value: 1}) { totalCount } } }'
    assert "channel.type" in refusal(api, query).message
