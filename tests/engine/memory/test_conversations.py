import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people import agent, close, insights, recalled, refusal, register, remember, save_store, transcript, user

pytestmark = pytest.mark.usefixtures("helper")

HAND_OFF = """mutation($agent: String, $employee: ID, $restricted: Boolean! = false) {
  handOff(conversationId: "c", sessionId: "s", toAgent: $agent, toEmployee: $employee, restricted: $restricted) {
    id agent participants { id type } context { text }
  }
}"""
ADD_STEP = """mutation($step: StepInput!) {
  addSteps(conversationId: "c", sessionId: "s", steps: [$step]) { steps { nodes { id name input } } }
}"""


def test_granular_mutations_build_the_whole_conversation(api):
    api("""mutation {
      createConversation(agent: "helper", ownerId: "crm:1", conversationId: "c", name: "Trip",
                         channel: {type: CHAT, id: "site"}, metadata: {topic_id: 7}) { id }
      openSession(agent: "helper", ownerId: "crm:1", conversationId: "c", sessionId: "s") { id }
      addParticipants(conversationId: "c", sessionId: "s", participants: [{id: "e1", type: "employee"}]) { id }
      asked: addMessages(conversationId: "c", sessionId: "s", messages: [{id: "q", role: USER, content: "Hi"}]) { id }
      addSteps(conversationId: "c", sessionId: "s", steps: [{id: "t", type: TOOL_CALL, input: {a: [1, null]}}]) { id }
      addMessages(conversationId: "c", sessionId: "s", messages: [{id: "a", role: AGENT, content: "Yes?"}]) { id }
    }""")

    assert api("""{ conversation(id: "c") { name channel { type id } metadata owner { id } sessions { nodes {
      participants { id role } interactions { nodes { id messages { nodes { id } } steps { nodes { id input } } } }
    } } } }""") == {
        "name": "Trip",
        "channel": {"type": "CHAT", "id": "site"},
        "metadata": {"topic_id": 7},
        "owner": {"id": "crm:1"},
        "sessions": {
            "nodes": [
                {
                    "participants": [
                        {"id": "crm:1", "role": "OWNER"},
                        {"id": "helper", "role": "PARTICIPANT"},
                        {"id": "e1", "role": "PARTICIPANT"},
                    ],
                    "interactions": {
                        "nodes": [
                            {
                                "id": "q",
                                "messages": {"nodes": [{"id": "q"}, {"id": "a"}]},
                                "steps": {"nodes": [{"id": "t", "input": {"a": [1, None]}}]},
                            }
                        ]
                    },
                }
            ]
        },
    }


def test_without_a_session_id_the_open_session_goes_on(api):
    first = remember(api, "1", "one", conversation="c")
    remember(api, "1", "two", conversation="c")
    assert transcript(api, "c") == {first["id"]: ["one", "two"]}


def test_after_closing_a_new_session_opens(api):
    close(api, remember(api, "1", "one", conversation="c"))
    remember(api, "1", "two", conversation="c")
    assert list(transcript(api, "c").values()) == [["one"], ["two"]]


def test_a_closed_session_takes_no_more(api):
    close(api, remember(api, "1", "one", conversation="c", session="s"))
    assert refusal(remember, api, "1", "two", conversation="c", session="s").code == "CONFLICT"


def test_closing_a_conversation_closes_its_sessions_and_opens_no_more(api):
    remember(api, "1", "one", conversation="c")
    closed = api('mutation { closeConversation(conversationId: "c") { status sessions { nodes { status } } } }')
    assert closed == {"status": "COMPLETED", "sessions": {"nodes": [{"status": "COMPLETED"}]}}
    assert "closed" in refusal(remember, api, "1", "two", conversation="c").message


def test_closing_an_unknown_session_names_the_cause(api):
    assert refusal(close, api, {"conversationId": "c", "id": "s"}).code == "NOT_FOUND"


def test_closing_leaves_a_summary_and_the_open_intent(api):
    session = remember(api, "crm:1", "I want to book a table in Lisbon.", agent("For how many?"), wait=False)
    assert "Lisbon" in close(api, session)["summary"]
    assert {each["type"] for each in insights(api, "crm:1")} >= {"SUMMARY", "OPEN_INTENT"}


def test_the_rolling_summary_spans_sessions(api):
    close(api, remember(api, "1", "I want to book a table in Lisbon.", conversation="c"))
    close(api, remember(api, "1", "I need to rent a car in Porto.", conversation="c"))
    summary = api('{ conversation(id: "c") { summary } }')["summary"]
    assert "Lisbon" in summary and "Porto" in summary


def test_order_holds_under_concurrent_appends(api):
    def write(writer):
        for turn in range(5):
            remember(api, "1", f"{writer} {turn} ask", agent(f"{writer} {turn} reply"), conversation="c", wait=False)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))

    (said,) = transcript(api, "c").values()
    assert [text.replace("ask", "reply") for text in said[::2]] == said[1::2]
    for writer in range(8):
        assert [text.split()[1] for text in said[::2] if text.startswith(f"{writer} ")] == list("01234")


def test_a_request_retried_in_parallel_stores_one_message(api):
    with ThreadPoolExecutor(6) as pool:
        sessions = list(pool.map(lambda _: remember(api, "1", user("Hi", id="m"), conversation="c"), range(6)))
    assert transcript(api, "c") == {sessions[0]["id"]: ["Hi"]}
    assert all(session == sessions[0] for session in sessions)


def test_a_retry_after_closing_opens_no_session(api):
    session = remember(api, "1", user("Hi", id="m"), conversation="c")
    close(api, session)
    assert remember(api, "1", user("Hi", id="m"), conversation="c") == session


def test_a_repeated_step_is_stored_once_and_a_changed_one_refused(api):
    remember(api, "1", "Hi", conversation="c", session="s")
    step = {"id": "t", "type": "LLM", "name": "model", "input": "prompt"}
    api(ADD_STEP, step=step)
    assert api(ADD_STEP, step=step)["steps"]["nodes"] == [{"id": "t", "name": "model", "input": "prompt"}]
    assert refusal(api, ADD_STEP, step=step | {"input": "other"}).code == "CONFLICT"


def test_one_instant_in_two_offsets_is_stored_in_utc(api):
    times = ["2024-05-01T09:00:00+09:00", "2024-05-01T00:00:00Z"]
    remember(api, "1", *(user("Hi", timestamp=time) for time in times), conversation="c", session="s")
    found = api('{ session(conversationId: "c", sessionId: "s") { messages { nodes { timestamp } } } }')
    assert [each["timestamp"] for each in found["messages"]["nodes"]] == ["2024-05-01T00:00:00+00:00"] * 2


def test_words_from_a_clock_that_runs_ahead_count_at_once(api):
    remember(api, "crm:1", user("I live in Rome.", timestamp="2999-01-01T00:00:00Z"))
    assert "Rome" in insights(api, "crm:1", "FACT")[0]["text"]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (user("Hi", timestamp="2024-05-01T09:00:00"), "offset"),
        (user("x" * 100_001), "100000"),
        (user("Hi", id=" "), "blank"),
        (user("Hi", id="a\x1fb"), "control"),
        (user("Hi", participantId="someone"), "owner's own words"),
        (user("Hi", metadata=[1]), "metadata"),
        (user("Hi", metadata=json.loads('{"a":' * 65 + "1" + "}" * 65)), "deep"),
    ],
    ids=["no offset", "too long", "blank id", "control character", "another's words", "metadata", "nesting"],
)
def test_a_bad_message_names_the_cause_and_nothing_is_stored(api, message, cause):
    refused = refusal(remember, api, "crm:1", "fine", message, conversation="c")
    assert (refused.code, cause in refused.message) == ("INVALID_INPUT", True)
    assert api('{ conversation(id: "c") { id } individual(id: "crm:1") { id } }') == dict.fromkeys(
        ["conversation", "individual"]
    )


def test_an_unregistered_agent_is_told_to_register(api):
    assert "registerAgent" in refusal(remember, api, "1", "Hi", agent="stranger").message


def test_ids_and_words_with_cypher_in_them_stay_text(api):
    odd = "`}) DETACH DELETE n // '\" $space"
    remember(api, odd, odd, conversation=odd, session=odd)
    assert transcript(api, odd) == {odd: [odd]}


def test_the_next_agent_sees_a_message_added_just_before_the_handoff(api):
    register(api, "billing", source="accounts")
    remember(api, "1", "The parcel came soaking wet.", conversation="c", session="s", wait=False)
    assert "soaking wet" in api(HAND_OFF, agent="billing")["context"]["text"]


def test_a_retried_handoff_opens_one_session(api):
    register(api, "billing")
    remember(api, "1", "Hi", conversation="c", session="s")
    assert api(HAND_OFF, agent="billing")["id"] == api(HAND_OFF, agent="billing")["id"]
    assert len(transcript(api, "c")) == 2


def test_a_full_handoff_to_a_human_gives_the_profile(api):
    remember(api, "1", "I am allergic to peanuts.")
    remember(api, "1", "The parcel is late.", conversation="c", session="s")
    received = api(HAND_OFF, employee="e1")
    assert {"id": "e1", "type": "employee"} in received["participants"]
    assert "peanuts" in received["context"]["text"]


def test_a_restricted_handoff_gives_only_the_conversation(api):
    register(api, "courier")
    remember(api, "crm:1", "I am allergic to peanuts.")
    remember(api, "crm:1", "The parcel is late.", conversation="c", session="s")
    by_session = api(HAND_OFF, agent="courier", restricted=True)["context"]["text"]
    for text in (by_session, recalled(api, "crm:1", agent="courier", conversation="c", query="allergies")):
        assert "parcel" in text and "peanuts" not in text


def test_a_handoff_to_another_store_shares_that_conversation_alone(api):
    save_store(api, "partner")
    register(api, "courier", store="partner")
    remember(api, "crm:1", "I am allergic to peanuts.")
    remember(api, "crm:1", "The parcel is late.", conversation="c", session="s")
    assert recalled(api, "crm:1", agent="courier") == ""
    text = api(HAND_OFF, agent="courier")["context"]["text"]
    assert "parcel" in text and "peanuts" not in text
