import pytest

from tests.people import agent, remember, stored_anywhere, transcript, user

pytestmark = pytest.mark.usefixtures("helper")


def test_a_card_number_and_a_password_are_masked_before_storage(api, cypher):
    remember(api, "1", "My card is 4929 1234 5678 9015 and my password is Tr0ub4dor", conversation="c", session="s")
    assert "My card is [" in transcript(api, "c")["s"][0]
    assert not stored_anywhere(cypher, "5678 9015") and not stored_anywhere(cypher, "Tr0ub4dor")


def test_a_bare_code_is_masked_when_an_earlier_call_asked_for_it(api):
    remember(api, "1", agent("Please type the one-time code that we sent you."), conversation="c", session="s")
    for _ in range(2):
        remember(api, "1", user("482913", id="answer"), conversation="c", session="s")
    remember(api, "1", agent("Which order is it?"), "771204", conversation="c", session="s")
    said = transcript(api, "c")["s"]
    assert (len(said), "482913" in said[1], said[3]) == (4, False, "771204")


def test_traces_metadata_and_added_memories_are_masked(api, cypher):
    api("""mutation {
      remember(agent: "helper", ownerId: "1", conversationId: "c", metadata: {password: "w1ndmill77"},
               messages: [{role: USER, content: "Hi", metadata: {note: "password: w1ndmill77"}}],
               steps: [{type: TOOL_CALL, input: {password: "w1ndmill77"}, error: "password=w1ndmill77"}]) { id }
      addMemory(agent: "helper", ownerId: "1", text: "Their password is w1ndmill77") { id }
    }""")
    assert not stored_anywhere(cypher, "w1ndmill77")


def test_an_address_is_masked_only_by_policy(api):
    remember(api, "1", "Write to ada@example.com", conversation="c", session="s")
    api("mutation { saveProtection(settings: {masks: [EMAIL]}) { masks } }")
    remember(api, "1", "Write to ada@example.com", conversation="c", session="s")
    assert ["ada@" in said for said in transcript(api, "c")["s"]] == [True, False]
