"""Most leaks are two things given one id."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import Refused
from tests.people import (
    agent,
    close,
    insights,
    recalled,
    refusal,
    register,
    remember,
    split_off,
    stored_anywhere,
    transcript,
    upsert,
    user,
)

pytestmark = pytest.mark.usefixtures("helper")

IDENTIFY = """mutation($owner: ID, $individual: ID, $phone: String) {
  identify(agent: "helper", visitorId: "tablet", ownerId: $owner, individualId: $individual, phone: $phone) { id }
}"""
WALK = """query($id: ID!) { unifiedIndividual(id: $id) { conversations { nodes {
  name sessions { nodes { messages { nodes { content } } conversation { name sessions { totalCount } } } }
} } } }"""


def add_caller(api, id, first, phone):
    api(
        """mutation($id: String!, $first: String, $phone: String!) { upsertIndividuals(individuals: [
          {source: "crm", sourceId: $id, firstName: $first, lastName: "Byrne", phones: [$phone]}]) { id } }""",
        id=id,
        first=first,
        phone=phone,
    )


@pytest.fixture
def merged(api):
    assert upsert(api, "crm:1") == upsert(api, "web:1")


def test_an_agent_with_a_source_reads_colons_in_that_source(api):
    register(api, "shop", source="shop")
    session = remember(api, "crm:7", "Hi", agent="shop", conversation="c")
    found = api('query($s: ID!) { session(conversationId: "c", sessionId: $s) { owner { id } } }', s=session["id"])
    assert found == {"owner": {"id": "shop:crm:7"}}


def test_two_apps_users_42_and_a_user_named_crm_7_are_three_other_people(api):
    upsert(api, "crm:7")
    register(api, "second")
    register(api, "third", source="forum")
    cities = {
        ("helper", "42"): "Rome",
        ("second", "42"): "Oslo",
        ("third", "crm:7"): "Lima",
        ("helper", "crm:7"): "Bern",
    }
    for (name, owner), city in cities.items():
        remember(api, owner, f"I live in {city}.", agent=name)
    for (name, owner), city in cities.items():
        assert [each for each in cities.values() if each in recalled(api, owner, agent=name)] == [city]


def test_an_agent_cannot_name_another_agents_private_source(api):
    register(api, "second")
    remember(api, "42", "I live in Rome.")
    assert "private" in refusal(recalled, api, "~helper:42", agent="second").message


def test_a_child_agent_shares_its_parents_bare_ids(api):
    register(api, "child", parent="helper")
    remember(api, "42", "I live in Rome.")
    assert "Rome" in recalled(api, "42", agent="child")


def test_an_agents_source_holds_no_colon(api):
    assert "colon" in refusal(register, api, "shop", source="a:b").message


def test_registering_again_cannot_change_the_source(api):
    assert register(api, "shop", source="shop") == register(api, "shop", source="shop")
    assert refusal(register, api, "shop", source="crm").code == "CONFLICT"


@pytest.mark.parametrize("source", [None, "shop"])
def test_a_unified_id_is_refused_as_an_owner(api, source):
    register(api, "other", source=source)
    assert refusal(remember, api, upsert(api, "crm:1"), "Hi", agent="other").field == "ownerId"


def test_writing_to_someone_elses_conversation_is_refused_and_creates_nobody(api):
    remember(api, "crm:1", "mine", conversation="c", session="s")
    assert refusal(remember, api, "crm:2", "theirs", conversation="c").code == "WRONG_OWNER"
    assert transcript(api, "c") == {"s": ["mine"]}
    assert api('{ individual(id: "crm:2") { id } }') is None


def test_context_for_someone_elses_conversation_is_refused(api):
    remember(api, "crm:1", "mine", conversation="c")
    assert refusal(recalled, api, "crm:2", conversation="c").code == "WRONG_OWNER"


def test_of_several_people_who_begin_one_conversation_at_once_only_one_gets_it(api):
    def begin(owner):
        try:
            return remember(api, str(owner), str(owner), conversation="c", wait=False)
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(begin, range(8))).count("WRONG_OWNER") == 7
    assert [len(said) for said in transcript(api, "c").values()] == [1]


def test_another_record_of_the_profile_may_join_the_conversation(api, merged):
    remember(api, "crm:1", "one", conversation="c", session="a")
    remember(api, "web:1", "two", conversation="c", session="b")
    assert transcript(api, "c") == {"a": ["one"], "b": ["two"]}


def test_another_record_cannot_leave_its_details_on_the_conversation(api, merged):
    create = """mutation($id: ID!) {
      createConversation(agent: "helper", ownerId: $id, conversationId: "c", metadata: {by: $id}) { metadata }
    }"""
    assert api(create, id="crm:1") == api(create, id="web:1") == {"metadata": {"by": "crm:1"}}


def test_a_session_takes_no_words_from_another_record(api, merged):
    remember(api, "crm:1", "one", conversation="c", session="a")
    assert refusal(remember, api, "web:1", "two", conversation="c", session="a").field == "sessionId"


def test_a_session_follows_its_record_in_a_split(api, merged):
    api('mutation { createConversation(agent: "helper", ownerId: "crm:1", conversationId: "c", name: "Gout") { id } }')
    remember(api, "crm:1", "I live in Rome.", conversation="c", session="a")
    remember(api, "web:1", "I love sailing.", conversation="c", session="b")
    assert "Rome" in recalled(api, "web:1")

    split_off(api, "web:1")

    assert transcript(api, "c") == {"a": ["I live in Rome."]}
    session = {
        "messages": {"nodes": [{"content": "I love sailing."}]},
        "conversation": {"name": None, "sessions": {"totalCount": 1}},
    }
    assert api(WALK, id="web:1")["conversations"]["nodes"] == [{"name": None, "sessions": {"nodes": [session]}}]
    assert "Rome" not in recalled(api, "web:1") and "sailing" not in recalled(api, "crm:1", conversation="c")


def test_session_and_message_ids_come_back_as_sent_and_may_repeat_elsewhere(api):
    for conversation in "cd":
        remember(api, "1", user(conversation, id="Zoë/1"), conversation=conversation, session=" s 1")
    found = api('{ conversation(id: "d") { sessions { nodes { id messages { nodes { id content } } } } } }')
    assert found["sessions"]["nodes"] == [{"id": " s 1", "messages": {"nodes": [{"id": "Zoë/1", "content": "d"}]}}]


def test_the_same_id_with_other_content_is_an_error_and_stores_none_of_the_batch(api):
    remember(api, "1", user("one", id="m"), conversation="c", session="s")
    assert refusal(remember, api, "1", "new", user("two", id="m"), conversation="c").code == "CONFLICT"
    assert transcript(api, "c") == {"s": ["one"]}


def test_an_upsert_keeps_the_records_memory(api):
    remember(api, "crm:1", "I live in Rome.")
    upsert(api, "crm:1")
    text = recalled(api, "crm:1")
    assert "Rome" in text and "Ada Byrne" in text


def test_unknown_ids_give_null_and_no_error(api):
    found = api("""{
      individual(id: "a:b") { id } unifiedIndividual(id: "unified:0") { id } conversation(id: "c") { id }
      session(conversationId: "c", sessionId: "s") { id } dataGraph(name: "AgenticIndividual", id: "a:b")
    }""")
    assert list(found.values()) == [None] * 5


def test_an_unknown_owner_has_an_empty_context_and_is_not_created(api):
    assert recalled(api, "crm:1", query="anything") == ""
    assert api('{ individual(id: "crm:1") { id } }') is None


def test_an_employee_never_stands_in_for_a_customer(api):
    remember(api, "42", "I prefer morning shifts.", kind="EMPLOYEE")
    assert "morning" in recalled(api, "42", kind="EMPLOYEE")
    assert refusal(recalled, api, "42").field == refusal(remember, api, "42", "Hi").field == "ownerKind"


def test_the_same_ids_in_another_data_space_share_nothing(api, server):
    other = server.new_space()
    register(other)
    remember(api, "crm:1", "I live in Rome.", conversation="c")
    remember(other, "crm:1", "I love sailing.", conversation="c")
    assert "Rome" not in recalled(other, "crm:1", conversation="c")


def test_two_people_who_mention_the_same_friend_share_nothing(api):
    remember(api, "alice", "My friend Charlie and I love kayaking.")
    remember(api, "bob", "Charlie is my brother. I love chess.")
    assert "chess" not in recalled(api, "alice", query="What about Charlie and chess?")


def test_typing_someones_address_links_nothing(api):
    upsert(api, "crm:1")
    remember(api, "crm:1", "I am allergic to peanuts.")
    remember(api, "visitor", "My name is Ada Byrne and my e-mail is ada@example.com.")
    assert "peanuts" not in recalled(api, "visitor", query="allergies")


def test_replies_made_during_a_wrong_merge_leave_recall_when_it_is_undone(api, merged):
    remember(api, "crm:1", "I am allergic to peanuts.")
    asked = "I want to book a table for dinner."
    close(api, remember(api, "web:1", asked, agent("I have booked a table, and noted your peanut allergy.")))
    assert "noted your peanut" in recalled(api, "web:1", query="booked table peanut")

    split_off(api, "web:1")

    text = recalled(api, "web:1", query="booked table peanut")
    assert "dinner" in text and "peanut" not in text + str(insights(api, "web:1", history=True))


def test_a_reply_that_could_repeat_the_fields_of_a_record_without_memory_leaves_recall_with_it(api, merged):
    remember(api, "web:1", "Where will my parcel be sent?", agent("To 9 Quince Lane."))
    assert "Quince" in recalled(api, "web:1", query="parcel")

    split_off(api, "web:1")

    text = recalled(api, "web:1", query="parcel")
    assert "parcel" in text and "Quince" not in text


def test_replies_come_back_with_a_deleted_record_that_is_sent_again(api, merged):
    remember(api, "web:1", "Where will my parcel be sent?", agent("To 9 Quince Lane."))
    api('mutation { deleteIndividual(id: "crm:1") }')
    assert "Quince" not in recalled(api, "web:1", query="parcel")

    upsert(api, "crm:1")

    assert "Quince" in recalled(api, "web:1", query="parcel")


def test_a_visitors_chat_is_in_the_very_next_context_after_signing_in(api):
    upsert(api, "crm:1")
    recalled(api, "crm:1")
    remember(api, "tablet", "I love sailing.", wait=False)
    api(IDENTIFY, owner="crm:1")
    assert "sailing" in recalled(api, "crm:1", query="sailing")


def test_the_next_person_on_the_tablet_is_a_stranger(api):
    remember(api, "crm:1", "I am allergic to peanuts.")
    remember(api, "tablet", "I love sailing.")
    recalled(api, "tablet")
    api(IDENTIFY, individual="crm:1")
    remember(api, "tablet", "I love chess.")
    text = recalled(api, "tablet")
    assert "chess" in text and "sailing" not in text and "peanuts" not in text
    assert "chess" not in recalled(api, "crm:1")


def test_a_visitor_who_signs_in_carries_on_in_their_session(api):
    remember(api, "tablet", "one", conversation="c", session="s")
    api(IDENTIFY, owner="crm:1")
    remember(api, "crm:1", "two", conversation="c", session="s")
    assert transcript(api, "c") == {"s": ["one", "two"]}


def test_a_callers_number_finds_its_only_holder(api):
    add_caller(api, "1", "Ada", "+1 415 555 0134")
    remember(api, "tablet", "I love sailing.")
    assert api(IDENTIFY, phone="(415) 555-0134")
    assert "sailing" in recalled(api, "crm:1")


def test_a_number_that_several_people_share_releases_nothing(api):
    for id, first in enumerate(["Ada", "Tom"]):
        add_caller(api, str(id), first, "+1 415 555 0134")
        remember(api, f"crm:{id}", "I am allergic to peanuts.")
    remember(api, "tablet", "Hello")
    assert api(IDENTIFY, phone="+1 415 555 0134") is None
    assert "peanuts" not in recalled(api, "tablet")


def test_erasing_one_record_leaves_the_others_sessions_in_its_conversation(api, merged):
    remember(api, "crm:1", "I live in Rome.", conversation="c", session="a")
    remember(api, "web:1", "I love sailing.", conversation="c", session="b")
    assert "Rome" in recalled(api, "web:1")
    erased = api('mutation { erase(individualId: "crm:1") { individuals messages insights } }')
    assert erased == {"individuals": 1, "messages": 1, "insights": 1}
    assert transcript(api, "c") == {"b": ["I love sailing."]}
    assert "Rome" not in recalled(api, "web:1")


def test_a_person_erased_while_extraction_is_queued_leaves_no_trace(api, cypher):
    remember(api, "other", "I love sailing.")
    remember(api, "crm:1", *(f"I love quokkaberry number {n}." for n in range(60)))
    remember(api, "crm:1", *(f"I hate quokkaberry kind {n}." for n in range(200)), wait=False)
    assert api('mutation { erase(individualId: "crm:1") { messages } }') == {"messages": 260}
    remember(api, "other", "I love chess.")
    assert not stored_anywhere(cypher, "quokka")
    assert "sailing" in recalled(api, "other")
