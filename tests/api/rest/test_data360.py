import httpx
import pytest

from tests.api.rest.calls import AGENTS, NO_TRUST, agentic, answer, chat, enrol, http, open_session, post_entries, said
from tests.harness import Client
from tests.people import (
    agent,
    insights,
    new_key,
    protect,
    recalled,
    register,
    remember,
    save_store,
    signed_in,
    split_off,
    stored_anywhere,
    transcript,
    upsert,
    user,
)

EXCHANGE = {
    "grant_type": "urn:salesforce:grant-type:external:cdp",
    "subject_token_type": "urn:ietf:params:oauth:token-type:access_token",
    "dataspace": "default",
}
OWNER_TWO = {"id": "2", "type": "individual", "role": "owner"}


@pytest.fixture
def desk(api):
    enrol(api, source="crm")
    return agentic(api)


def code(response, status):
    return answer(response, status)[0]["errorCode"]


def exchange(api, **form):
    form = EXCHANGE | {"subject_token": api.key} | form
    return httpx.post(f"{api.url}/services/a360/token", data=form, verify=NO_TRUST)


def context(desk, **asked):
    return answer(desk.get("/context", params=asked))


def text_of(found, source=None):
    return "\n".join(each["entry"] for each in found["userContext"] if source in (None, each["sourceType"]))


def entries(desk, owner="1", conversation="c", **asked):
    found = answer(desk.get(f"/conversations/{conversation}", params={"owner_id": owner, **asked}))
    return [entry for session in found["sessions"] for entry in session["entries"]]


def memories(desk, owner="1", **asked):
    return answer(desk.get("/memory", params={"profile_id": owner, **asked}))["memories"]


def contents(rows):
    return [each["content"] for each in rows]


def test_a_client_signs_in_and_exchanges_its_token(api):
    made = api('mutation { createApiKey(name: "app", role: ADMIN) { key id } }')
    form = {"grant_type": "client_credentials", "client_id": made["id"], "client_secret": made["key"]}
    first = answer(httpx.post(f"{api.url}/services/oauth2/token", data=form | {"scope": "api"}, verify=NO_TRUST))
    second = answer(exchange(Client(api.url, first["access_token"])))
    assert first["instance_url"] == api.url == f"http://{second['instance_url']}"
    assert second["access_token"] != first["access_token"]
    assert 0 < second["expires_in"] <= first["expires_in"]
    assert enrol(Client(api.url, second["access_token"]))["dataspaceName"] == api.space


def test_an_exchanged_token_is_no_wider_than_its_subject(api, desk):
    chat(desk, "1", "I love sailing.")
    other = Client(api.url, answer(exchange(signed_in(api, "crm:2")))["access_token"])
    reader = Client(api.url, answer(exchange(new_key(api, "READER")))["access_token"])
    assert memories(agentic(other)) == []
    assert code(agentic(reader).post("/conversations/c/close"), 403) == "INSUFFICIENT_ACCESS"


@pytest.mark.parametrize(
    ("form", "status", "error"),
    [
        ({"subject_token": "nope"}, 401, "invalid_client"),
        ({"grant_type": "password"}, 400, "unsupported_grant_type"),
        ({"dataspace": "another"}, 400, "invalid_request"),
    ],
)
def test_a_bad_exchange_gets_an_oauth_error(server, form, status, error):
    assert answer(exchange(server.admin, **form), status)["error"] == error


def test_an_agent_is_active_at_once_and_keeps_what_it_was_sent(api):
    sent = {"name": "desk", "label": "Desk", "configuration": {"profileDmos": [{"name": "UnifiedIndividual__dlm"}]}}
    made = answer(http(api).post(AGENTS, json=sent | {"dataspaceName": "default"}), 201)
    assert made.items() >= (sent | {"status": "ACTIVE", "createdBy": {"name": "admin"}}).items()
    assert answer(http(api).get(f"{AGENTS}/desk")) == answer(http(api).post(AGENTS, json=sent), 201) == made
    assert answer(http(api).get(AGENTS)) == {"agents": [made]}
    assert code(http(api).post(AGENTS, json={"name": "desk", "configuration": {"source": "web"}}), 409) == "CONFLICT"
    assert code(http(api).get(f"{AGENTS}/nobody"), 404) == "NOT_FOUND"


def test_agents_share_one_source_by_default(api):
    enrol(api, "sales")
    enrol(api, "service")
    chat(agentic(api, "sales"), "003:A", "I love sailing.")
    assert "sailing" in text_of(context(agentic(api, "service"), owner_id="003:A"), "Profile")
    assert insights(api, "salesforce:003:A", "PREFERENCE")


def test_a_second_session_recalls_the_first_as_its_conversation(desk):
    chat(desk, "1", "I live in Porto.", conversation="old")
    chat(desk, "1", "Does the ferry take bicycles?")
    open_session(desk, "1", session="next")
    for owner in ({}, {"owner_id": "1", "owner_type": "Individual"}):
        found = context(desk, conversation_id="c", mode="fast", **owner)
        assert found["sessionId"] == "next"
        assert "ferry" in text_of(found, "Conversation")
        assert "Porto" in text_of(found, "Profile")
        assert "Porto" not in text_of(found, "Conversation")


def test_a_conversation_with_no_session_has_its_owners_profile(desk):
    chat(desk, "1", "I live in Porto.", conversation="old")
    answer(desk.post("/conversations", json={"conversationId": "c", "conversationOwnerId": "1"}), 201)
    found = context(desk, conversation_id="c")
    assert "Porto" in text_of(found, "Profile")
    assert "sessionId" not in found


def test_a_memory_from_this_conversation_is_a_quoted_profile_entry_too(desk):
    chat(desk, "1", "I love sailing. When does the ferry leave?")
    assert 'preference: "I love sailing"' in text_of(context(desk, conversation_id="c"), "Profile")


def test_the_entries_of_a_context_keep_to_the_budget(desk):
    chat(desk, "1", *(f"I like hobby number {number} very much." for number in range(30)))
    sizes = {budget: len(text_of(context(desk, conversation_id="c", token_budget=budget))) for budget in (40, 90, 300)}
    assert all(budget < size <= 4 * budget for budget, size in sizes.items()), sizes


def test_a_data_graph_is_a_source_and_a_missing_value_an_error(api, desk):
    upsert(api, "crm:1")
    graph = '{name: "AgenticIndividual", required: [{path: "birthDate"}]}'
    api(f'mutation {{ saveGrounding(agent: "desk", graphs: [{graph}]) {{ agent }} }}')
    found = context(desk, owner_id="1")
    assert "Byrne" in text_of(found, "AgenticIndividual")
    assert found["errors"] == [{"code": "MISSING", "graph": "AgenticIndividual", "path": "birthDate"}]


def test_a_context_is_audited_under_its_id(api, desk):
    chat(desk, "1", "I love sailing.")
    id = context(desk, owner_id="1")["contextId"]
    assert api("query($id: ID!) { servedContext(id: $id) { __typename } }", id=id)


def test_memory_follows_a_merge_and_a_split(api, desk):
    upsert(api, "crm:1")
    upsert(api, "crm:2")
    chat(desk, "1", "I love sailing.")
    chat(desk, "2", "I love chess.", session="second")
    assert "sailing" in text_of(context(desk, conversation_id="c"))
    split_off(api, "crm:2")
    assert "sailing" not in text_of(context(desk, owner_id="2"))
    assert contents(entries(desk, "2")) == ["I love chess."]
    assert contents(entries(desk, "1")) == ["I love sailing."]
    assert context(desk, conversation_id="c", owner_id="1")["sessionId"] == "s"
    # The latest speaker is no longer the person who began it, so neither is guessed at.
    assert code(desk.get("/context", params={"conversation_id": "c"}), 403) == "WRONG_OWNER"


def test_entries_come_back_as_sent_and_in_order(desk):
    open_session(desk, "1")
    by_desk = {"participantId": "desk", "interactionId": "i"}
    file = {"contentType": "image/png", "contentUrl": "https://files.example/a.png"}
    sent = [
        said("1", "Is it in stock?", id="a", interactionId="i", attachments=[file], role="user"),
        by_desk | {"id": "b", "type": "agent_reasoning", "category": "Trace", "content": "Look it up."},
        by_desk | {"id": "c", "type": "tool_call", "category": "Trace", "variable": {"sku": 7}},
        by_desk | {"id": "d", "type": "tool_result", "category": "Trace", "variable": [1, None]},
        by_desk | {"id": "e", "type": "agent_response", "category": "Message", "content": "Yes."},
        by_desk | {"id": "f", "type": "rating", "category": "Entry", "variable": 5},
    ]
    for _ in range(2):
        assert answer(post_entries(desk, *sent), 202)["statusCode"] == "entriesAdded"
    found = entries(desk)
    assert all(each.pop("timestamp") for each in found)
    assert found == sent
    assert [each["id"] for each in entries(desk, scope="messages")] == ["a", "e"]
    assert [each["id"] for each in entries(desk, scope="traces")] == ["b", "c", "d", "f"]


def test_what_graphql_wrote_reads_as_entries(api, desk):
    remember(api, "1", user("Hi", metadata={"page": 2}), agent("Hello"), agent="desk", conversation="c", session="s")
    api(
        """mutation {
          addSteps(conversationId: "c", sessionId: "s", steps: [{type: TOOL_CALL, name: "f", input: 1}]) { id }
        }"""
    )
    assert [(each["participantId"], each["type"], each.get("variable")) for each in entries(desk)] == [
        ("1", "user_message", {"page": 2}),
        ("desk", "agent_response", None),
        ("desk", "tool_call", {"name": "f", "input": 1}),
    ]


def test_one_bad_entry_stores_none(api, desk):
    open_session(desk, "1")
    refused = answer(post_entries(desk, said("1", "Fine."), said("1", None)), 400)
    assert refused[0]["fields"] == ["entries.1"]
    answer(post_entries(desk, said("1", "Fine.", id="a")), 202)
    assert code(post_entries(desk, said("1", "More."), said("1", "Other.", id="a")), 409) == "CONFLICT"
    assert transcript(api, "c") == {"s": ["Fine."]}


def test_a_reused_conversation_id_takes_no_other_persons_words(api, desk):
    open_session(desk, "1")
    answers = [
        desk.post("/conversations", json={"conversationId": "c", "conversationOwnerId": "2"}),
        desk.post("/conversations/c/sessions", json={"sessionId": "s", "conversationOwnerId": "2"}),
        post_entries(desk, said("2", "I love chess.")),
        desk.post("/conversations/c/sessions/s/participants", json={"participants": [OWNER_TWO]}),
        desk.get("/context", params={"conversation_id": "c", "owner_id": "2"}),
    ]
    assert {code(each, 403) for each in answers} == {"WRONG_OWNER"}
    assert transcript(api, "c") == {"s": []}


def test_a_guests_words_do_not_become_the_owners_memories(desk):
    open_session(desk, "1")
    joining = {"participants": [OWNER_TWO | {"role": "participant"}]}
    assert answer(desk.post("/conversations/c/sessions/s/participants", json=joining), 202)
    answer(post_entries(desk, said("2", "I love chess."), said("1", "I love sailing.")), 202)
    answer(desk.post("/conversations/c/close"), 202)
    assert contents(memories(desk, category="sys_PROFILE_PREFERENCES")) == ["I love sailing"]
    assert [each["participantId"] for each in entries(desk)] == ["2", "1"]


def test_a_second_agent_joins_with_its_own_key(api, desk):
    enrol(api, "billing", source="crm")
    open_session(desk, "1", participants=[OWNER_TWO | {"id": "1"}, {"id": "desk", "type": "agent"}])
    billing = agentic(new_key(api, "AGENT", agent="billing"), None)
    answer(post_entries(billing, said("billing", "Refunded.", type="agent_response")), 202)
    (session,) = answer(billing.get("/conversations/c/sessions", params={"owner_id": "1"}))["sessions"]
    assert [(each["id"], each["role"]) for each in session["participants"]] == [
        ("1", "owner"),
        ("desk", "participant"),
        ("billing", "participant"),
    ]
    assert [each["participantId"] for each in entries(desk)] == ["billing"]
    assert billing.get("/memory", params={"profile_id": "1", "agent_id": "desk"}).status_code == 403


def test_a_visitor_goes_on_under_their_own_id_after_signing_in(api, desk):
    open_session(desk, "tablet")
    api('mutation { identify(agent: "desk", visitorId: "tablet", ownerId: "1") { id } }')
    answer(post_entries(desk, said("1", "It is me.")), 202)
    assert code(post_entries(desk, said("tablet", "I am the next visitor.")), 403) == "WRONG_OWNER"
    assert "It is me." in recalled(api, "1", agent="desk")


def test_a_closed_conversation_takes_nothing_more(desk):
    open_session(desk, "1")
    assert answer(desk.post("/conversations/c/close"), 202) == {"statusCode": "closed", "conversationId": "c"}
    assert code(post_entries(desk, said("1", "Late.")), 409) == "CONFLICT"
    assert code(post_entries(desk, said("1", "Lost."), session="none"), 404) == "NOT_FOUND"


def test_lists_are_filtered_and_paged(desk):
    for id in "abcde":
        open_session(desk, "1", id, participants=[{"id": f"clerk-{id}", "type": "employee"}])
    open_session(desk, "2", "foreign")
    answer(desk.post("/conversations/b/close"), 202)

    def listed(**asked):
        return answer(desk.get("/conversations", params={"owner_id": "1", "owner_type": "individual", **asked}))

    def ids(**asked):
        return "".join(each["conversationId"] for each in listed(**asked)["conversations"])

    token = listed(page_size=3)["nextPageToken"]
    assert (ids(page_size=3), ids(page_token=token)) == ("abc", "de")
    assert "nextPageToken" not in listed(page_token=token)
    assert (ids(status="completed"), ids(participant_id="clerk-d"), ids(time_range="1h")) == ("b", "d", "abcde")
    third = listed()["conversations"][2]["startTime"]
    assert (ids(time_range=f"{third}/"), ids(time_range=f"../{third}")) == ("cde", "abc")
    assert listed(fields="status", page_size=1)["conversations"] == [{"conversationId": "a", "status": "ACTIVE"}]
    for bad in ("fields", "time_range", "page_token"):
        assert answer(desk.get("/conversations", params={"owner_id": "1", bad: "x"}), 400)[0]["fields"] == [bad]
    assert answer(desk.get("/conversations/b/sessions", params={"owner_id": "1", "status": "ACTIVE"})) == {
        "sessions": []
    }
    assert code(desk.get("/conversations/foreign", params={"owner_id": "1"}), 404) == "NOT_FOUND"


def test_an_employee_does_not_stand_in_for_a_customer(desk):
    body = {"conversationId": "c", "conversationOwnerId": "5", "ownerType": "employee", "channel": {"type": "chat"}}
    answer(desk.post("/conversations", json=body), 201)
    found = answer(desk.get("/conversations/c", params={"owner_id": "5"}))
    assert found.items() >= body.items()
    assert code(desk.get("/memory", params={"profile_id": "5"}), 403) == "WRONG_OWNER"


def test_memories_are_added_reworded_and_deleted(desk):
    chat(desk, "1", "I live in Porto. I love sailing.")
    notes = {
        "profileId": "1",
        "category": "delivery",
        "memories": [{"content": "Side door"}, {"content": "Ring twice"}],
    }
    first, second = answer(desk.post("/memory", json=notes), 201)["memories"]
    change = {"memoryId": first["memoryId"], "content": "Back door"}
    (changed,) = answer(desk.post("/memory", params={"profile_id": "1"}, json=change), 201)["memories"]
    assert changed.items() >= (change | {"category": "delivery"}).items()
    assert sorted(contents(memories(desk, category="delivery"))) == ["Back door", "Ring twice"]

    (fact,) = memories(desk, category="sys_PROFILE_FACT")
    answer(desk.delete("/memory", params={"profile_id": "1", "memory_id": fact["memoryId"]}))
    gone = answer(desk.delete("/memory", params={"profile_id": "1", "category": "delivery"}))
    assert set(gone["memoryIds"]) == {first["memoryId"], second["memoryId"]}
    assert [each for each in contents(memories(desk)) if "Porto" in each or "door" in each] == []
    assert contents(memories(desk, category="sys_PROFILE_PREFERENCES")) == ["I love sailing"]


def test_a_category_keeps_its_own_copy_of_the_same_words(desk):
    for category in ("home", "work"):
        answer(desk.post("/memory", json={"profileId": "1", "category": category, "content": "Call first"}), 201)
    answer(desk.delete("/memory", params={"profile_id": "1", "category": "home"}))
    assert [each["category"] for each in memories(desk)] == ["work"]


def test_a_stores_parameter_is_a_category(api, desk):
    save_store(api, parameters=[{"name": "Tier", "description": "Their tier.", "allowedValues": ["silver", "gold"]}])
    statuses = [
        desk.post("/memory", json={"profileId": "1", "category": "Tier", "content": tier}).status_code
        for tier in ("silver", "gold", "tin")
    ]
    assert (statuses, contents(memories(desk, category="Tier"))) == ([201, 201, 400], ["gold"])


def test_an_unclear_deletion_deletes_nothing(desk):
    (kept,) = answer(desk.post("/memory", json={"profileId": "1", "category": "x", "content": "Keep"}), 201)["memories"]
    unclear = [{}, {"category": "x", "id": "misspelt"}, {"memory_id": kept["memoryId"], "profile_id": "2"}]
    statuses = [desk.delete("/memory", params={"profile_id": "1"} | each).status_code for each in unclear]
    assert (statuses, memories(desk)) == ([400, 400, 404], [kept])


def test_an_idempotency_key_makes_a_write_happen_once(api, desk):
    open_session(desk, "1")

    def twice(path, body):
        first, second = (desk.post(path, json=body, headers={"Idempotency-Key": path}) for _ in range(2))
        assert (first.is_success, first.json()) == (True, second.json())

    twice("/conversations/c/entries", {"sessionId": "s", "entries": [said("1", "Once.")]})
    twice("/conversations", {"conversationOwnerId": "1"})
    twice("/memory", {"profileId": "1", "content": "Once"})
    assert transcript(api, "c") == {"s": ["Once."]}


def test_secrets_in_entries_are_masked(desk, cypher):
    open_session(desk, "1")
    card = "5105 1051 0510 5100"
    trace = {"participantId": "desk", "type": "tool_call", "variable": {"note": f"card {card}"}}
    answer(post_entries(desk, said("1", f"My card is {card}", variable=card), trace), 202)
    assert stored_anywhere(cypher, card) == []


@pytest.mark.parametrize("stranger", ["another tenant", "another person", "another store", "a non-participant"])
def test_a_stranger_reads_nothing(server, api, desk, stranger):
    chat(desk, "1", "I love quetzals.", session="quetzal")
    if stranger == "another tenant":
        enrol(other := server.new_space(), source="crm")
        client = agentic(other)
    elif stranger == "another person":
        client = agentic(signed_in(api, "crm:2"))
    elif stranger == "another store":
        save_store(api, "apart")
        register(api, "apart", source="crm", store="apart")
        client = agentic(api, "apart")
    else:
        protect(api, reader={"participation": True})
        client = agentic(new_key(api, "READER"))
    reads = ["/context", "/memory", "/conversations", "/conversations/c", "/conversations/c/sessions"]
    asked = [{"conversation_id": "c"}, *({"conversation_id": "c", "owner_id": id, "profile_id": id} for id in "12")]
    answers = [client.get(path, params=params) for path in reads for params in asked]
    assert [each.url for each in answers if "quetzal" in each.text or each.status_code >= 500] == []
    assert all("quetzal" in desk.get(path, params=asked[1]).text for path in reads if path != "/conversations")


def test_a_missing_key_is_refused_in_salesforces_shape(api):
    refused = agentic(Client(api.url, "nope")).get("/context")
    assert (code(refused, 401), refused.headers["WWW-Authenticate"]) == ("INVALID_SESSION_ID", "Bearer")
