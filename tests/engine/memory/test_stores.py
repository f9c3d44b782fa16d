from datetime import UTC, datetime, timedelta

import pytest

from tests.people import (
    close,
    eventually,
    insights,
    recalled,
    refusal,
    register,
    remember,
    save_store,
    stored_anywhere,
    transcript,
    upsert,
    user,
)

pytestmark = pytest.mark.usefixtures("helper")

TIER = {
    "name": "Membership Tier",
    "description": "The membership tier that the customer says that they hold.",
    "allowedValues": ["bronze", "silver", "gold"],
}
VARIABLES = '{ variables(agent: "helper", ownerId: "crm:1") }'


def ago(content, **time):
    return user(content, timestamp=(datetime.now(UTC) - timedelta(**time)).isoformat())


def test_agents_share_the_default_store(api):
    register(api, "second")
    remember(api, "crm:1", "I love sailing.")
    assert "sailing" in recalled(api, "crm:1", agent="second")


def test_an_agent_with_its_own_store_sees_nothing_of_another(api):
    save_store(api, "clinic")
    register(api, "nurse", store="clinic")
    remember(api, "crm:1", "I am allergic to peanuts.", agent="nurse")
    assert "peanuts" in recalled(api, "crm:1", agent="nurse") and recalled(api, "crm:1", query="peanuts") == ""


def test_an_unknown_store_is_refused(api):
    assert refusal(register, api, "nurse", store="clinic").code == "NOT_FOUND"


def test_saving_a_store_keeps_the_settings_that_are_left_out(api):
    save_store(api, retentionDays=30)
    assert save_store(api, summaries=False)["retentionDays"] == 30
    assert save_store(api, retentionDays=None) == {
        "name": "default",
        "enabled": True,
        "retentionDays": None,
        "summaries": False,
    }


def test_the_short_term_preset_keeps_memory_for_30_days(api):
    assert api('mutation { saveMemoryStore(name: "s", preset: SHORT_TERM) { retentionDays } }') == {"retentionDays": 30}


def test_switching_memory_off_covers_child_agents(api):
    register(api, "child", parent="helper")
    remember(api, "crm:1", "I love sailing.")
    save_store(api, enabled=False)
    session = remember(api, "crm:1", "I love chess.", agent="child", conversation="c")
    assert recalled(api, "crm:1", agent="child") == ""
    assert transcript(api, "c") == {session["id"]: []}


def test_switching_memory_on_again_brings_back_what_was_stored(api):
    remember(api, "crm:1", "I love sailing.")
    save_store(api, enabled=False)
    save_store(api, enabled=True)
    assert "sailing" in recalled(api, "crm:1")


def test_summaries_can_be_switched_off(api):
    save_store(api, summaries=False)
    assert close(api, remember(api, "crm:1", "I want to book a table in Lisbon."))["summary"] is None


def test_profile_extraction_can_be_switched_off(api):
    save_store(api, profileExtraction=False)
    remember(api, "crm:1", "I live in Rome. I love sailing.")
    assert insights(api, "crm:1", "FACT", "PREFERENCE") == []


def test_an_idle_session_is_summarised(api):
    save_store(api, idleSeconds=0.2)
    remember(api, "crm:1", "I want to book a table in Lisbon.", wait=False)
    assert "Lisbon" in eventually(lambda: insights(api, "crm:1", "SUMMARY"))[0]["text"]


def test_a_debounced_message_waits_while_others_are_extracted(api):
    save_store(api, "slow", debounceSeconds=3600)
    register(api, "patient", store="slow")
    session = remember(api, "crm:1", "I love sailing.", agent="patient", wait=False)
    remember(api, "crm:2", "I love chess.", wait=False)
    eventually(lambda: insights(api, "crm:2"))
    assert insights(api, "crm:1") == []
    close(api, session)
    assert insights(api, "crm:1", "PREFERENCE")


def test_expired_memory_is_hidden_at_once(api):
    remember(
        api, "crm:1", ago("I love sailing.", days=31), ago("I love chess.", days=29), conversation="c", session="s"
    )
    assert "sailing" in recalled(api, "crm:1")
    save_store(api, retentionDays=30)
    everything = recalled(api, "crm:1", query="sailing") + str(insights(api, "crm:1", history=True))
    assert "chess" in everything and "sailing" not in everything
    assert transcript(api, "c") == {"s": ["I love chess."]}


def test_a_cached_memory_expires_on_time(api):
    remember(api, "crm:1", ago("I love sailing.", days=1))
    save_store(api, retentionDays=(timedelta(days=1) + timedelta(seconds=4)) / timedelta(days=1))
    eventually(lambda: "sailing" not in recalled(api, "crm:1"))


def test_expired_memory_is_purged_in_the_background(api, cypher):
    remember(api, "crm:1", ago("I love marmots.", days=31), conversation="old")
    remember(api, "crm:1", ago("I love marmots.", days=31), "Hello", conversation="c", session="s")
    save_store(api, retentionDays=30)
    eventually(lambda: not stored_anywhere(cypher, "marmot"))
    save_store(api, retentionDays=None)
    assert api('{ conversation(id: "old") { id } }') is None
    assert transcript(api, "c") == {"s": ["Hello"]}


def test_a_conversation_that_never_had_a_session_expires_too(api):
    api('mutation { createConversation(agent: "helper", ownerId: "1", conversationId: "c") { id } }')
    save_store(api, retentionDays=0.000001)
    eventually(lambda: api('{ conversation(id: "c") { id } }') is None)


def test_variables_hold_the_name_the_intents_and_the_summary(api):
    upsert(api, "crm:1")
    close(api, remember(api, "crm:1", "I want to book a table in Lisbon."))
    found = api(VARIABLES)
    assert found["customerName"] == "Ada Byrne"
    assert "Lisbon" in found["pastOpenIntentList"][0] and "Lisbon" in found["pastConversationSummary"]


def test_a_parameter_fills_an_instruction_template(api):
    save_store(api, parameters=[TIER])
    remember(api, "crm:1", "I am a gold member.")
    template = "Tier: {{MembershipTier}}."
    assert api(f'{{ instructions(agent: "helper", ownerId: "crm:1", template: "{template}") }}') == "Tier: gold."


def test_extracting_a_store_again_finds_a_new_parameter(api):
    remember(api, "crm:1", "I am a gold member.")
    save_store(api, parameters=[TIER])
    assert api("mutation { reextract }") == 1
    assert eventually(lambda: api(VARIABLES)["MembershipTier"]) == "gold"


def test_extracting_again_drops_a_newly_excluded_topic(api):
    remember(api, "crm:1", "I love sailing.", "I love chess.")
    save_store(api, excludedTopics=["sailing"])
    api("mutation { reextract }")
    eventually(lambda: len(insights(api, "crm:1", "PREFERENCE")) == 1)
    assert "chess" in insights(api, "crm:1", "PREFERENCE")[0]["text"]
