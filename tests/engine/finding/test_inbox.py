import pytest
from neo4j import GraphDatabase

from kithgraph.cypher import statement
from tests.people import new_key, protect, register, remember, save_store, user

pytestmark = pytest.mark.usefixtures("helper")

SAY = """mutation($agent: String!, $owner: ID!, $id: ID!, $channel: ChannelInput, $messages: [MessageInput!]!) {
  remember(agent: $agent, ownerId: $owner, conversationId: $id, channel: $channel, messages: $messages) { id }
}"""


def say(api, id, day, channel=None, agent="helper", owner=None):
    message = user("Hi", timestamp=f"2024-01-{day:02d}T00:00:00Z")
    channel = channel and {"type": channel}
    return api(SAY, agent=agent, owner=owner or f"crm:{id}", id=id, channel=channel, messages=[message])["id"]


def inbox(api, arguments="first: 100"):
    page = api(f"{{ inbox({arguments}) {{ totalCount nodes {{ id }} }} }}")
    assert page["totalCount"] == len(page["nodes"])
    return "".join(node["id"] for node in page["nodes"])


@pytest.fixture
def busy(api):
    register(api, "billing")
    say(api, "a", 1, "WEB"), say(api, "b", 2, "VOICE"), say(api, "c", 3), say(api, "d", 4, "WEB", "billing")


def test_the_latest_written_in_comes_first(api, busy):
    say(api, "b", 9), say(api, "d", 1, agent="billing")
    assert inbox(api) == "bdca"


def test_it_is_filtered_by_status_channel_agent_and_time(api, busy):
    api('mutation { closeConversation(conversationId: "a") { id } }')
    expected = {
        "status: ACTIVE": "dcb",
        "status: COMPLETED": "a",
        "channels: [WEB, VOICE, WEB]": "dba",
        'agents: ["helper"], channels: [WEB]': "a",
        'since: "2024-01-02T00:00:00Z", until: "2024-01-04T00:00:00Z"': "cb",
    }
    assert {arguments: inbox(api, arguments) for arguments in expected} == expected


def test_a_handoff_moves_a_conversation_to_the_receiver(api, busy):
    hand_off = 'mutation($s: ID!) { handOff(conversationId: "a", sessionId: $s, toAgent: "billing") { id } }'
    api(hand_off, s=say(api, "a", 1))
    assert (inbox(api, 'agents: ["billing"]'), inbox(api, 'agents: ["helper"]')) == ("ad", "cb")


def test_conversations_of_one_moment_page_without_loss(api):
    for id, channel in zip("abcde", ("WEB", "SMS", None, "WEB", "SMS"), strict=True):
        say(api, id, 1, channel)
    query = "query($after: String) { inbox(first: 2, after: $after) { nodes { id } pageInfo { endCursor } } }"
    ids, after = "", None
    while (page := api(query, after=after))["nodes"]:
        ids, after = ids + "".join(node["id"] for node in page["nodes"]), page["pageInfo"]["endCursor"]
    assert ids == "edcba"


def test_it_holds_only_what_a_policy_shows(api):
    save_store(api, "clinic"), register(api, "nurse", store="clinic")
    say(api, "a", 1), say(api, "b", 2, agent="nurse"), say(api, "c", 3, owner="web:1")
    steward = new_key(api, "STEWARD")
    for policy, expected in (
        ({"stores": ["default"]}, "ca"),
        ({"sources": ["crm"]}, "ba"),
        ({"recordsWith": [{"attribute": "area", "values": ["north"]}]}, ""),
        ({"hiddenObjects": ["CONVERSATIONS"]}, ""),
        ({"participation": True}, ""),
    ):
        protect(api, steward=policy)
        assert inbox(steward) == expected


def test_a_page_reads_only_the_top_of_the_index(api, address):
    def read(plan):
        own = plan["rows"] if "IndexSeek" in plan["operatorType"] else 0
        return own + sum(map(read, plan.get("children", ())))

    for n in range(30):
        remember(api, "1", "Hi", wait=False, conversation=str(n))
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        (space,) = driver.execute_query("MATCH (s:DataSpace {name: $name}) RETURN s.id", name=api.space).records[0]
        given = {"space": space, "trays": [["ACTIVE", "NONE", "helper"]], "from": "", "before": ":", "limit": 3}
        given |= {"stores": None, "party": None, "sources": None, "marks": []}
        assert read(driver.execute_query(f"PROFILE {statement('finding/inbox')}", given).summary.profile) in (3, 4)
