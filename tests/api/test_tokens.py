import pytest

from tests.credentials import CREATE_KEY, CREATE_TOKEN, REVOKE_KEY, holder, key_client, later, send
from tests.harness import Client
from tests.people import eventually, refusal, register

USER_SCOPES = ["KNOWLEDGE_READ", "MEMORY_EDIT", "MEMORY_READ", "PRIVACY", "PROFILES_READ"]


def test_a_token_stands_for_one_record_and_does_not_name_it_in_the_log(api):
    caller = holder(api, api(CREATE_TOKEN, individualId="crm:ada")["token"])
    assert (caller["role"], caller["individualId"], caller["agent"]) == ("END_USER", "crm:ada", None)
    assert caller["scopes"] == USER_SCOPES
    assert later(minutes=14) < caller["expiresAt"] <= later(minutes=15)
    assert "crm" not in caller["id"] + caller["name"]


def test_an_agent_reads_the_owner_id_in_its_own_source(api):
    register(api, source="shop")
    assert api(CREATE_TOKEN, agent="helper", ownerId="crm:7")["individualId"] == "shop:crm:7"


def test_each_new_visitor_gets_an_id_of_their_own(api):
    register(api)
    one, other = (api(CREATE_TOKEN, agent="helper") for _ in range(2))
    assert one["ownerId"] != other["ownerId"]
    assert holder(api, one["token"])["individualId"] == f"~helper:{one['ownerId']}"


def test_a_token_that_writes_is_held_to_its_agent(api):
    register(api)
    token = api(CREATE_TOKEN, agent="helper", ownerId="1", scopes=["MEMORY_WRITE"])["token"]
    assert holder(api, token)["agent"] == "helper"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ownerId": "1"},
        {"individualId": ""},
        {"individualId": "1"},
        {"individualId": "crm:"},
        {"individualId": "unified:1"},
        {"individualId": "crm:1", "ownerId": "1"},
        {"individualId": "crm:1", "scopes": ["PEOPLE_LIST"]},
        {"individualId": "crm:1", "scopes": ["MEMORY_WRITE"]},
        {"individualId": "crm:1", "seconds": 86_401},
    ],
)
def test_a_token_that_makes_no_sense_is_refused(api, options):
    assert refusal(api, CREATE_TOKEN, **options).code == "INVALID_INPUT"


def test_a_token_is_no_wider_than_its_maker(api):
    register(api, source="shop"), register(api, "other")
    end = later(minutes=5)
    maker = key_client(api, agent="helper", scopes=["TOKENS", "MEMORY_READ"], expiresAt=end)
    made = maker(CREATE_TOKEN, ownerId="1")
    assert (made["scopes"], made["agent"], made["expiresAt"]) == (["MEMORY_READ"], "helper", end)
    for wider in ({"agent": "other"}, {"individualId": "crm:1"}, {"scopes": ["PRIVACY"]}):
        assert refusal(maker, CREATE_TOKEN, **wider).code == "FORBIDDEN"


def test_making_tokens_needs_its_scope(api):
    user = Client(api.url, api(CREATE_TOKEN, individualId="crm:1")["token"])
    for client in (user, key_client(api, role="STEWARD")):
        assert refusal(client, CREATE_TOKEN, individualId="crm:1").code == "FORBIDDEN"


def test_a_token_is_stored_as_a_hash_and_purged_when_it_expires(api, cypher):
    person = f"{api.space}:1"
    brief = api(CREATE_TOKEN, individualId=person, seconds=1)["token"]
    lasting = api(CREATE_TOKEN, individualId=person)["token"]
    eventually(lambda: not holder(api, brief))
    stored = "MATCH (token:Token {person: $person}) RETURN properties(token)"
    eventually(lambda: len(cypher(stored, person=person)) == 1)
    assert holder(api, lasting)
    assert lasting not in str(cypher(stored, person=person))


def test_a_token_ends_with_the_key_that_made_it(api):
    maker = key_client(api, role="ADMIN")
    token = maker(CREATE_TOKEN, individualId="crm:1")["token"]
    assert holder(api, token)
    api(REVOKE_KEY, id=maker.id)
    assert not holder(api, token)


def test_signing_out_ends_only_that_persons_tokens(server, api):
    made = [(api, "crm:1"), (api, "crm:2"), (server.new_space(), "crm:1")]
    tokens = [client(CREATE_TOKEN, individualId=id)["token"] for client, id in made]
    assert all(holder(api, token) for token in tokens)
    assert api('mutation { revokeUserTokens(individualId: "crm:1") }') == 1
    assert [bool(holder(api, token)) for token in tokens] == [False, True, True]


def test_deleting_a_space_removes_its_tokens(server, api, cypher):
    token = api(CREATE_TOKEN, individualId=f"{api.space}:1")["token"]
    server.admin("mutation($name: String!) { deleteDataSpace(name: $name) }", name=api.space)
    assert not holder(api, token)
    assert not cypher("MATCH (token:Token {person: $person}) RETURN token", person=f"{api.space}:1")


def test_an_agent_on_behalf_of_a_user_is_confined_to_them_for_that_request(api):
    register(api)
    agent, token = key_client(api, agent="helper"), api(CREATE_TOKEN, individualId="crm:1")["token"]
    confined = holder(api, agent.key, Kithgraph_On_Behalf_Of=token)
    assert confined == holder(api, agent.key) | {"individualId": "crm:1"}
    assert holder(api, agent.key)["individualId"] is None


def test_only_a_users_token_of_the_same_space_can_be_acted_for(server, api):
    foreign = server.new_space()(CREATE_TOKEN, individualId="crm:1")["token"]
    for token in (foreign, api.key, "wrong", ""):
        assert not holder(api, api.key, Kithgraph_On_Behalf_Of=token)


def test_a_user_cannot_act_for_another(api):
    one, other = (api(CREATE_TOKEN, individualId=id)["token"] for id in ("crm:1", "crm:2"))
    assert send(api, one, Kithgraph_On_Behalf_Of=other).status_code == 403


def test_acting_for_a_user_makes_no_credentials(api):
    token = api(CREATE_TOKEN, individualId="crm:1")["token"]
    for query in (CREATE_KEY, 'mutation { createUserToken(individualId: "crm:2") { token } }'):
        answer = send(api, api.key, query, Kithgraph_On_Behalf_Of=token).json()
        assert answer["errors"][0]["extensions"]["code"] == "FORBIDDEN"
