"""Deleting keeps memory, and erasing does not."""

import secrets

from tests.engine.identity.calls import (
    EMAIL_RULE,
    ada,
    chain,
    conversations,
    correct,
    decide,
    delete,
    erase,
    events,
    groups,
    person,
    profile,
    publish,
    put,
    unified_id,
)
from tests.people import refusal, remember, stored_anywhere

IDENTIFY = """mutation($visitor: ID!, $known: ID!) {
  identify(agent: "helper", visitorId: $visitor, ownerId: $known) { id }
}"""


def chat(api, owner, conversation):
    remember(api, owner, "Hello", conversation=conversation, wait=False)


def test_an_upsert_replaces_the_fields_and_keeps_the_memory(api, helper):
    chat(api, "a:1", "c")
    put(api, ada("a:1", gender="F"))
    put(api, person("a:1", "Adele"))
    assert profile(api, "a:1", "firstName gender emails") == {"firstName": "Adele", "gender": None, "emails": []}
    assert conversations(api, "a:1") == ["c"]


def test_deleting_a_record_with_memory_leaves_an_anonymous_owner_by_itself(api, helper):
    put(api, ada("a:1"), ada("b:1"))
    decide(api, "Same", "a:1", "b:1")
    chat(api, "a:1", "c")
    delete(api, "a:1")
    assert api('{ individual(id: "a:1") { anonymous emails } }') == {"anonymous": True, "emails": []}
    assert (conversations(api, "a:1"), conversations(api, "b:1")) == (["c"], [])


def test_a_survivor_takes_over_memory_and_unified_ids(api, helper):
    put(api, ada("a:1"))
    put(api, person("b:1", "Adele", "Marsh"))
    chat(api, "a:1", "c")
    founded = unified_id(api, "a:1")
    assert delete(api, "a:1", "b:1")
    assert groups(api) == [["b:1"]]
    assert unified_id(api, "b:1") == unified_id(api, founded) == founded
    assert conversations(api, "b:1") == ["c"]


def test_a_survivor_must_exist_and_be_the_same_kind_of_person(api):
    put(api, ada("a:1"), ada("hr:1", kind="EMPLOYEE"), person("b:1"))
    decide(api, "Different", "a:1", "b:1")
    codes = [refusal(delete, api, "a:1", survivor).code for survivor in ("a:2", "hr:1", "b:1", "a:1")]
    assert codes == ["NOT_FOUND", "CONFLICT", "CONFLICT", "INVALID_INPUT"]


def test_signing_in_moves_the_chat_and_frees_the_visitor_id(api, helper):
    put(api, ada("a:1"))
    chat(api, "web:tablet", "first")
    for _ in range(2):
        assert api(IDENTIFY, visitor="web:tablet", known="a:1")["id"] == unified_id(api, "a:1")
    chat(api, "web:tablet", "second")
    assert (conversations(api, "a:1"), conversations(api, "web:tablet")) == (["first"], ["second"])


def test_a_known_person_cannot_be_passed_as_a_visitor(api, helper):
    put(api, ada("a:1"), person("b:1", "Bob"))
    chat(api, "web:tablet", "c")
    api(IDENTIFY, visitor="web:tablet", known="a:2")
    for visitor in ("a:1", "a:2"):
        assert refusal(api, IDENTIFY, visitor=visitor, known="b:1").code == "INVALID_INPUT"


def test_chats_from_before_a_sign_in_follow_their_record(api, helper):
    put(api, ada("a:1"), ada("b:1"))
    chat(api, "web:tablet", "c")
    api(IDENTIFY, visitor="web:tablet", known="a:1")
    delete(api, "a:1")
    assert (conversations(api, "a:1"), conversations(api, "b:1")) == (["c"], [])
    delete(api, "a:1", "b:1")
    assert conversations(api, "b:1") == ["c"]


def test_erasing_one_record_resolves_the_rest_and_retires_its_id(api):
    put(api, chain()[1])
    put(api, *chain())
    founded = unified_id(api, "b:1")
    assert erase(api, "b:1")["individuals"] == 1
    assert groups(api) == [["a:1"], ["c:1"]]
    assert unified_id(api, founded) is None
    left = sorted(unified_id(api, id) for id in ("a:1", "c:1"))
    assert events(api) == [{"kind": "PROFILE_REMOVED", "cause": "ERASURE", "ids": left, "previousIds": [founded]}]


def test_erasing_a_profile_leaves_no_trace_and_touches_nobody_else(api, helper, cypher):
    word = "q" + secrets.token_hex(6)
    put(api, *(ada(f"{source}:{word}", email=f"{word}@example.com") for source in "ab"), person("c:1", "Bob"))
    correct(api, "overrideField", f"a:{word}", "last_name", word)
    decide(api, "Different", "c:1", f"b:{word}")
    chat(api, f"b:{word}", "c")
    gone = erase(api, f"a:{word}", whole=True)
    assert (gone["individuals"], gone["messages"]) == (2, 1)
    assert groups(api) == [["c:1"]]
    assert stored_anywhere(cypher, word) == []
    assert erase(api, f"a:{word}", whole=True) == {"individuals": 0, "messages": 0, "insights": 0}


def test_deleting_a_data_space_leaves_none_of_its_identity_nodes(server, api, cypher):
    put(api, *chain())
    decide(api, "Different", "a:1", "c:1")
    events(api)
    publish(api, EMAIL_RULE)
    (space,) = cypher("MATCH (s:DataSpace {name: $name}) RETURN s.id", name=api.space)[0]
    hashes = cypher("MATCH (i:Individual)-->(k:Key) WHERE i.key STARTS WITH $id RETURN collect(k.hash)", id=space)[0][0]
    server.admin("mutation($name: String!) { deleteDataSpace(name: $name) }", name=api.space)
    left = """MATCH (n:Individual|UnifiedIndividual|Key|Decision|Ruleset|Gate|Event|Feed)
      WHERE n.key STARTS WITH $id OR $id IN [n.space, n.pendingIn] OR n.hash IN $hashes RETURN n"""
    assert hashes
    assert cypher(left, id=space, hashes=hashes) == []


def test_parted_records_stay_apart_when_one_is_deleted_and_loaded_again(api):
    put(api, ada("a:1"), ada("b:1"))
    decide(api, "Different", "a:1", "b:1")
    delete(api, "a:1")
    put(api, ada("a:1"))
    assert groups(api) == [["a:1"], ["b:1"]]


def test_a_survivor_stays_apart_from_whoever_the_deleted_record_was_parted_from(api):
    put(api, ada("a:1"), ada("b:1"))
    decide(api, "Different", "a:1", "b:1")
    put(api, ada("c:1"))
    delete(api, "a:1", "c:1")
    assert groups(api) == [["b:1"], ["c:1"]]


def test_an_id_that_someone_has_signed_in_to_is_never_a_visitors(api, helper):
    chat(api, "web:ann", "c")
    api(IDENTIFY, visitor="web:tablet", known="web:ann")
    assert refusal(api, IDENTIFY, visitor="web:ann", known="web:bob").field == "visitorId"
