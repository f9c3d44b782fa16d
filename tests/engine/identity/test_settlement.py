"""Live writes leave the profiles that a fresh load would."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.engine.identity.calls import (
    EMAIL_RULE,
    PHONE,
    ada,
    chain,
    conversations,
    delete,
    events,
    groups,
    links,
    overused,
    person,
    profile,
    publish,
    put,
    queue,
    refusals,
    strangers,
)
from tests.people import refusal, remember


def chat(api, owner, conversation):
    remember(api, owner, "Hello", conversation=conversation, wait=False)


def test_relatives_who_share_an_email_keep_their_own_profiles_and_memories(api, helper):
    put(api, person("a:1", "Gabriel", "Rossi", "rossi@example.com"))
    put(api, person("b:1", "Gabrielle", "Rossi", "rossi@example.com"))
    chat(api, "a:1", "his")
    assert [profile(api, id, "emails")["emails"] for id in ("a:1", "b:1")] == [["rossi@example.com"]] * 2
    assert (conversations(api, "a:1"), conversations(api, "b:1")) == (["his"], [])


def test_a_chain_of_rules_makes_one_profile(api):
    first, bridge, last = chain()
    put(api, first, last)
    assert groups(api) == [["a:1"], ["c:1"]]
    put(api, bridge)
    assert groups(api) == [["a:1", "b:1", "c:1"]]


def test_correcting_a_value_joins_and_splits_at_once(api):
    put(api, ada("a:1"), ada("b:1", email="byrne@example.org"))
    put(api, ada("b:1"))
    assert groups(api) == [["a:1", "b:1"]]
    put(api, ada("a:1", email="other@example.net"))
    assert groups(api) == [["a:1"], ["b:1"]]


def test_deleting_a_bridge_splits_its_profile(api):
    put(api, *chain())
    assert delete(api, "b:1")
    assert groups(api) == [["a:1"], ["c:1"]]
    assert not delete(api, "b:1")


def test_links_are_withdrawn_when_a_value_turns_common_and_return_when_it_does_not(api):
    put(api, ada("a:1", email=None, phone=PHONE), ada("b:1", email=None, phone=PHONE))
    crowd = strangers(12, phone=PHONE)
    for record in crowd:
        put(api, record)
    assert ["a:1"] in groups(api)
    assert [(each["field"], each["records"]) for each in overused(api)] == [("phones", 14)]
    assert [(each["kind"], each["cause"]) for each in events(api)] == [("PROFILE_SPLIT", "OVERUSED_VALUE")]

    put(api, *strangers(12))
    assert ["a:1", "b:1"] in groups(api)
    assert overused(api) == []


def test_a_placeholder_links_nobody_and_is_reported(api):
    put(api, *(ada(f"a:{n}", email=None, phone="0000000000") for n in range(3)))
    assert len(groups(api)) == 3
    assert api("{ junkValues { nodes { field value records } } }")["nodes"] == [
        {"field": "phones", "value": "0000000000", "records": 3}
    ]


def test_one_person_may_have_sixty_records(api):
    for start in range(0, 60, 20):
        put(api, *(ada(f"a:{n}") for n in range(start, start + 20)))
    assert [len(group) for group in groups(api)] == [60]


def test_a_record_leaves_its_profile_when_it_turns_ambiguous(api):
    put(api, person("a:1", "Alexander", "Neri", phone=PHONE, birthDate="1980-03-14"))
    put(api, person("a:2", "Alex", "Neri", phone=PHONE))
    assert groups(api) == [["a:1", "a:2"]]
    put(api, person("a:3", "Alexandra", "Neri", phone=PHONE, birthDate="1984-11-23"))
    assert len(groups(api)) == 3
    assert any(each["kind"] == "AMBIGUOUS" and "a:2" in each["match"].values() for each in queue(api))
    delete(api, "a:3")
    assert groups(api) == [["a:1", "a:2"]]


def test_a_veto_is_recorded_with_its_reason(api):
    put(api, person("a:1", "Tom", "Hale", phone=PHONE, suffix="Sr"))
    put(api, person("a:2", "Tom", "Hale", phone=PHONE, suffix="Jr"))
    assert refusals(api) == [{"leftId": "a:1", "rightId": "a:2", "reason": "veto:suffix"}]


def test_two_customers_on_one_tablet_stay_apart(api):
    publish(api, {"name": "device", "criteria": [{"field": "devices"}]})
    for number in "12":
        put(
            api,
            person(
                f"a:{number}", devices=["tablet-7f3a"], identifiers=[{"type": "customer", "value": f"C{number}48213"}]
            ),
        )
    assert [each["reason"] for each in refusals(api)] == ["veto:identifiers.customer"]
    assert len(groups(api)) == 2


def test_a_source_free_of_duplicates_has_one_record_in_a_profile(api):
    publish(api, EMAIL_RULE, guards={"unique_sources": ["crm"]})
    put(api, ada("crm:1"))
    put(api, ada("crm:2"))
    assert [each["reason"] for each in refusals(api)] == ["unique_source:crm"]
    assert len(groups(api)) == 2


def test_employees_never_match_customers(api):
    put(api, ada("a:1"), ada("hr:1", kind="EMPLOYEE"))
    assert len(groups(api)) == 2


def test_order_and_batch_size_change_no_group_and_no_value(server):
    records = [
        *chain(),
        person("d:1", "ADA", "BYRNE", "ada@example.com", updatedAt="2024-01-01T00:00:00Z"),
        *strangers(4),
    ]
    seen = []
    for size in (1, 3, len(records)):
        api, order = server.new_space(), random.Random(size).sample(records, len(records))
        for start in range(0, len(order), size):
            put(api, *order[start : start + size])
        seen.append((groups(api), profile(api, "a:1", "emails phones fields { field value individualId }")))
    assert seen[0] == seen[1] == seen[2]


def test_a_newer_nameless_record_leaves_the_name(api):
    publish(api, EMAIL_RULE)
    put(api, ada("a:1", updatedAt="2020-01-01T00:00:00Z"))
    put(api, person("b:1", email="ada@example.com", gender="F", updatedAt="2024-01-01T00:00:00Z"))
    found = profile(api, "b:1", "firstName fields { field individualId }")
    assert found["firstName"] == "Ada"
    assert {each["field"]: each["individualId"] for each in found["fields"]}.items() >= {
        "first_name": "a:1",
        "gender": "b:1",
    }.items()


def test_an_older_record_never_replaces_a_newer_one(api):
    put(api, ada("a:1", updatedAt="2024-01-01T00:00:00Z"))
    put(api, person("a:1", "Old", "Name", updatedAt="2023-01-01T00:00:00Z"))
    assert profile(api, "a:1", "firstName") == {"firstName": "Ada"}


def test_writers_who_add_one_person_at_once_make_one_profile(api):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: put(api, ada(f"a:{n % 4}")), range(16)))
    assert groups(api) == [["a:0", "a:1", "a:2", "a:3"]]


def test_unrelated_people_move_nobody(api):
    put(api, *chain())
    before = links(api)
    put(api, *strangers(100))
    assert links(api).items() >= before.items()
    assert events(api) == []


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (ada("a:1", kind="EMPLOYEE"), "CONFLICT"),
        (ada("~helper:1"), "INVALID_INPUT"),
        (ada("unified:1"), "INVALID_INPUT"),
    ],
)
def test_a_refused_batch_changes_nothing(api, bad, code):
    put(api, ada("a:1"))
    assert refusal(put, api, ada("b:1"), bad).code == code
    assert groups(api) == [["a:1"]]


def test_an_oversized_batch_is_refused(api):
    assert refusal(put, api, *({"source": "a", "sourceId": str(n)} for n in range(5_001))).code == "LIMIT_EXCEEDED"


def test_data_spaces_share_no_profile(server, api):
    other = server.new_space()
    put(api, ada("a:1"))
    put(other, ada("b:1"))
    assert (groups(api), groups(other)) == ([["a:1"]], [["b:1"]])
    assert profile(other, links(api)["a:1"]) is None
