"""A caller whose sight is narrowed gets its own part of the feed."""

from tests.engine.events.calls import events, page, said, say
from tests.engine.identity.calls import ada, chain, decide, delete, put
from tests.people import new_key, protect, refusal, register, remember, save_store, signed_in
from tests.shop import declare, engage, order


def kinds(api, **options):
    return {each["kind"] for each in events(api, **options)}


def test_an_end_user_gets_only_their_own_record_even_within_a_profile(api, helper):
    put(api, ada("crm:1"), ada("web:1"))
    for owner in ("crm:1", "web:1", "crm:2"):
        say(api, owner, owner)
    decide(api, "Different", "crm:1", "web:1")
    user = signed_in(api, "crm:1")

    assert said(user) == ["crm:1"]
    assert kinds(user) == {"PROFILE_CHANGED", "MESSAGE_ADDED"}
    assert {id for each in events(user) for id in each["individualIds"]} == {"crm:1"}
    assert events(user, person="web:1") == events(user, conversation="helper with crm:2") == []


def test_an_agent_gets_its_own_conversations_and_nothing_of_another_store(api, helper):
    save_store(api, "private")
    register(api, "doctor", store="private")
    register(api, "colleague")
    for agent in ("helper", "colleague", "doctor"):
        say(api, "crm:1", agent, agent=agent)
    remember(api, "crm:1", "I am allergic to peanuts.", agent="doctor")
    key = new_key(api, "AGENT", agent="helper")

    assert said(key) == ["helper"]
    assert said(key, person="crm:1") == ["helper", "colleague"]
    assert said(key, conversation="doctor with crm:1") == []
    assert kinds(api, person="crm:1") - kinds(key, person="crm:1") == {"INSIGHT_CHANGED"}


def test_the_receiver_of_a_handoff_hears_of_it(api, helper):
    register(api, "expert")
    say(api, "crm:1", "m", "c")
    api('mutation { handOff(conversationId: "c", sessionId: "of crm:1", toAgent: "expert") { id } }')
    assert [each["conversationId"] for each in events(new_key(api, "AGENT", agent="expert"), "HANDOFF")] == ["c"]


def test_a_key_that_may_not_list_people_must_name_one(api, helper):
    say(api, "crm:1", "m")
    reader = new_key(api, "READER")
    assert refusal(events, reader).code == "FORBIDDEN"
    assert said(reader, person="crm:1") == ["m"]
    assert said(new_key(api, "READER", scopes=["PROFILES_READ"]), person="crm:1") == []


def test_a_hidden_record_shows_in_no_change_merge_or_removal(api, helper):
    first, bridge, last = chain()
    put(api, first, last)
    put(api, bridge, ada("c:2"))
    say(api, "a:1", "seen")
    say(api, "c:1", "hidden")
    delete(api, "c:2")
    protect(api, steward={"sources": ["a", "b"]})
    steward = new_key(api, "STEWARD")

    assert "PROFILES_MERGED" in kinds(api)
    for told in (events(steward), events(steward, person="a:1")):
        assert [(each["kind"], each["individualIds"]) for each in told] == [
            ("PROFILE_CHANGED", ["a:1"]),
            ("PROFILE_CHANGED", ["b:1"]),
            ("MESSAGE_ADDED", ["a:1"]),
        ]
    assert events(steward, person="c:1") == []


def test_hidden_objects_leave_no_event_and_no_short_page(api, helper):
    put(api, ada("crm:1"))
    declare(api)
    engage(api, order("1"))
    remember(api, "crm:1", "I am allergic to peanuts.")
    protect(api, reader={"hiddenObjects": ["CONVERSATIONS", "INSIGHTS", "ENGAGEMENTS"]})

    found = page(new_key(api, "READER"), person="crm:1", first=1)

    assert len(kinds(api, person="crm:1")) == 4
    assert ([each["kind"] for each in found["nodes"]], found["pageInfo"]["hasNextPage"]) == (["PROFILE_CHANGED"], False)


def test_an_engagement_of_a_hidden_source_is_not_told(api):
    put(api, ada("crm:1"))
    declare(api)
    engage(api, order("1", source="clinic"))
    engage(api, order("2", source="crm"))
    protect(api, reader={"sources": ["crm"]})
    both = events(api, "ENGAGEMENT_ADDED")
    assert events(new_key(api, "READER"), "ENGAGEMENT_ADDED", person="crm:1") == [both[1]]
