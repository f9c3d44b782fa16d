"""A steward's decisions hold, and can be undone."""

from tests.engine.identity.calls import (
    EMAIL_RULE,
    ada,
    conversations,
    correct,
    decide,
    events,
    groups,
    links,
    person,
    profile,
    publish,
    put,
    undo,
)
from tests.people import refusal, remember


def test_parted_records_stay_apart_through_reloads_and_rule_changes(api, helper):
    records = [ada("a:1"), ada("b:1"), ada("c:1")]
    put(api, *records)
    for id in ("a:1", "b:1"):
        remember(api, id, "Hello", conversation=id, wait=False)
    decision = decide(api, "Different", "a:1", "b:1")
    put(api, *(record | {"gender": "F"} for record in records))
    publish(api, EMAIL_RULE)
    assert (conversations(api, "a:1"), conversations(api, "b:1")) == (["a:1"], ["b:1"])

    assert undo(api, decision) == undo(api, decision) == {"undoneBy": "admin"}
    assert groups(api) == [["a:1", "b:1", "c:1"]]
    logged = [(each["kind"], each["ids"]) for each in events(api) if each["kind"].startswith("DECISION")]
    assert logged == [("DECISION_MADE", [decision]), ("DECISION_UNDONE", [decision])]


def test_same_joins_what_no_rule_would_and_undoing_restores_the_ids(api):
    put(api, ada("a:1"), person("b:1", "Adele", "Marsh"))
    before = links(api)
    decision = decide(api, "Same", "a:1", "b:1")
    assert groups(api) == [["a:1", "b:1"]]
    undo(api, decision)
    assert links(api) == before


def test_a_later_decision_on_a_pair_replaces_the_earlier(api):
    put(api, ada("a:1"), ada("b:1"))
    assert decide(api, "Different", "a:1", "b:1") == decide(api, "Different", "b:1", "a:1")
    decide(api, "Same", "b:1", "a:1")
    assert groups(api) == [["a:1", "b:1"]]
    log = api("{ now: decisions { nodes { verdict } } all: decisions(undone: true) { nodes { verdict } } }")
    assert [[each["verdict"] for each in log[name]["nodes"]] for name in log] == [["SAME"], ["DIFFERENT", "SAME"]]


def test_an_override_follows_its_record_through_imports_merges_and_splits(api):
    put(api, ada("a:1"))
    decision = correct(api, "overrideField", "a:1", "firstName", "Augusta")
    put(api, ada("a:1", gender="F"), ada("b:1", updatedAt="2026-01-01T00:00:00Z"))
    assert profile(api, "b:1", "firstName") == {"firstName": "Augusta"}
    decide(api, "Different", "a:1", "b:1")
    assert [profile(api, id, "firstName")["firstName"] for id in ("a:1", "b:1")] == ["Augusta", "Ada"]
    undo(api, decision)
    assert profile(api, "a:1", "firstName") == {"firstName": "Ada"}


def test_an_invalid_contact_point_is_neither_matched_nor_shown(api):
    put(api, ada("a:1"), ada("b:1"))
    decision = correct(api, "markInvalid", "a:1", "emails", "ADA@example.com")
    assert (len(groups(api)), profile(api, "a:1", "emails")) == (2, {"emails": []})
    undo(api, decision)
    assert len(groups(api)) == 1


def test_bad_decisions_are_refused_and_not_logged(api):
    put(api, ada("a:1"), ada("hr:1", kind="EMPLOYEE"))
    attempts = {
        (decide, "Same", "a:1", "a:2"): "NOT_FOUND",
        (decide, "Same", "a:1", "a:1"): "INVALID_INPUT",
        (decide, "Same", "a:1", "hr:1"): "CONFLICT",
        (decide, "Different", "a:1", links(api)["hr:1"]): "INVALID_INPUT",
        (correct, "overrideField", "a:1", "emails", "x"): "INVALID_INPUT",
        (correct, "overrideField", "a:1", "birth_date", "soon"): "INVALID_INPUT",
        (correct, "markInvalid", "a:1", "first_name", "Ada"): "INVALID_INPUT",
        (undo, "nothing"): "NOT_FOUND",
    }
    assert {attempt: refusal(attempt[0], api, *attempt[1:]).code for attempt in attempts} == attempts
    assert api("{ decisions(undone: true) { totalCount } }") == {"totalCount": 0}
