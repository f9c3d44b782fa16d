import json

import pytest

from tests.people import (
    agent,
    close,
    eventually,
    insights,
    recalled,
    refusal,
    register,
    remember,
    save_store,
    signed_in,
    stored_anywhere,
    transcript,
    upsert,
    user,
)

pytestmark = pytest.mark.usefixtures("helper")

CONSENT = "mutation($id: ID!, $out: Boolean!) { setConsent(individualId: $id, optedOut: $out) }"
SUPPRESS = 'mutation { erase(individualId: "crm:1", suppress: true) { receipt } }'


def test_an_opt_out_on_one_record_stops_recall_and_extraction_for_the_person(api):
    upsert(api, "crm:1")
    remember(api, "crm:1", "I love sailing.")
    api(CONSENT, id="crm:1", out=True)
    upsert(api, "web:1")
    close(api, remember(api, "web:1", "I love chess."))
    assert (recalled(api, "web:1", query="chess"), insights(api, "web:1")) == ("", [])

    api(CONSENT, id="web:1", out=False)

    assert [each["value"] for each in insights(api, "web:1")] == ["sailing"]


def test_an_opt_out_may_come_first_and_outlives_the_records_deletion(api):
    api(CONSENT, id="crm:1", out=True)
    upsert(api, "crm:1")
    api('mutation { deleteIndividual(id: "crm:1") }')
    upsert(api, "crm:1")
    assert api('{ unifiedIndividual(id: "crm:1") { optedOut } }') == {"optedOut": True}


def test_an_erased_message_leaves_no_trace_and_facts_with_other_evidence_remain(api, cypher):
    said = user("I love sailing. I want to book a table at Xylophagia.", id="m")
    session = remember(api, "crm:1", said, "I love sailing.", "I need to rent a car.", conversation="c")
    assert "Xylophagia" in close(api, session)["summary"] and "Xylophagia" in recalled(api, "crm:1")

    assert api('mutation { eraseMessage(conversationId: "c", messageId: "m") { messages } }') == {"messages": 1}

    assert not stored_anywhere(cypher, "Xylophagia") and "Xylophagia" not in recalled(api, "crm:1", query="Xylophagia")
    assert [len(each["evidence"]) for each in insights(api, "crm:1", "PREFERENCE")] == [1]
    assert "car" in eventually(lambda: insights(api, "crm:1", "SUMMARY"))[0]["text"]


def test_an_erased_conversation_leaves_the_others(api, cypher):
    close(api, remember(api, "crm:1", "I love narwhals.", agent("Narwhals it is."), conversation="narwhal-chat"))
    remember(api, "crm:1", "I love sailing.")
    assert api('mutation { eraseConversation(conversationId: "narwhal-chat") { messages } }') == {"messages": 2}
    assert not stored_anywhere(cypher, "narwhal") and "sailing" in recalled(api, "crm:1")


def test_an_erased_scope_leaves_the_record_and_the_other_stores(api, cypher):
    save_store(api, "clinic")
    register(api, "nurse", store="clinic")
    upsert(api, "crm:1")
    remember(api, "crm:1", "I am allergic to kumquats.", agent="nurse", conversation="c", session="a")
    api('mutation { addMemory(agent: "nurse", ownerId: "crm:1", text: "No kumquats") { id } }')
    remember(api, "crm:1", "I love sailing.", conversation="c", session="b")
    api('mutation { eraseScope(individualId: "crm:1", store: "clinic") { messages } }')
    assert not stored_anywhere(cypher, "kumquat")
    assert transcript(api, "c") == {"b": ["I love sailing."]} and "Ada" in recalled(api, "crm:1")


def test_after_erasing_a_person_no_property_in_the_graph_holds_a_planted_word(api, cypher):
    word = "ozymandias"
    ids = f"crm:{word}", f"web:{word}"
    for id in ids:
        upsert(api, id, word, word, f"{word}@example.com")
        close(api, remember(api, id, user(f"I love {word}.", id=word), agent(word), conversation=id, session=word))
    upsert(api, "crm:relative", "Tom", "Marsh", f"{word}@example.com")
    remember(api, f"{word}-visitor", f"I want to visit {word}.", wait=False)
    api(f"""mutation {{
      identify(agent: "helper", visitorId: "{word}-visitor", ownerId: "{ids[0]}") {{ id }}
      decideDifferent(individualId: "{ids[0]}", otherId: "crm:relative", note: "{word}") {{ id }}
      addMemory(agent: "helper", ownerId: "{ids[0]}", text: "{word}") {{ id }}
    }}""")
    upsert(api, "crm:relative", "Tom", "Marsh", "tom@example.com")
    recalled(signed_in(api, ids[0]), ids[0], query=word)

    erased = api(
        f'mutation {{ erase(individualId: "{ids[0]}", wholeProfile: true, suppress: true) {{ individuals }} }}'
    )

    assert api("{ verifyAuditLog { problems } }") == {"problems": []}
    assert (erased, [dict(row["it"]) for row in stored_anywhere(cypher, word)]) == ({"individuals": 3}, [])


def test_erasing_a_record_takes_what_was_said_before_signing_in_to_it(api):
    remember(api, "tablet", "Hello", conversation="c")
    api('mutation { identify(agent: "helper", visitorId: "tablet", ownerId: "crm:1") { id } }')
    api('mutation { erase(individualId: "crm:1") { messages } }')
    assert api('{ conversation(id: "c") { id } }') is None


def test_a_suppressed_person_does_not_come_back_by_import_but_a_relative_loads(api, server, tmp_path):
    upsert(api, "crm:1")
    api(SUPPRESS)
    (tmp_path / "people.csv").write_text("id,name,email\n8,ADA BYRNE,Ada@example.com\n9,Tom Byrne,ada@example.com\n")
    assert (
        "1 skipped as erased"
        in server.command("import", tmp_path / "people.csv", "--source", "web", space=api.space).stdout
    )
    assert api("{ individuals { nodes { id } } }")["nodes"] == [{"id": "web:9"}]


def test_a_suppressed_record_is_refused_until_the_suppression_is_lifted(api):
    upsert(api, "crm:1")
    receipt = api(SUPPRESS)["receipt"]
    assert "suppressed" in refusal(upsert, api, "crm:1", "Any", "Name", "other@example.com").message
    assert api("mutation($receipt: ID!) { liftSuppression(receipt: $receipt) }", receipt=receipt)
    assert upsert(api, "crm:1")


def test_one_call_exports_all_that_is_held_even_after_an_opt_out(api):
    upsert(api, "crm:1"), upsert(api, "web:1")
    remember(api, "crm:1", user("I live in Rome.", timestamp="2024-01-01T00:00:00Z"), "I moved to Milan.")
    remember(api, "web:1", *[agent(f"Notice {n}") for n in range(120)], wait=False)
    remember(api, "crm:2", "I love chess.")
    api(CONSENT, id="crm:1", out=True)
    export = api('{ exportPerson(individualId: "web:1") }')
    assert [each["record"]["emails"] for each in export["individuals"]] == [["ada@example.com"]] * 2
    assert [each["value"] for each in export["history"] if each["type"] == "FACT"] == ["Rome", "Milan"]
    assert export["optedOut"] and "Notice 119" in json.dumps(export) and "chess" not in json.dumps(export)


def test_extracting_again_during_an_opt_out_loses_nothing(api):
    close(api, remember(api, "crm:1", "I love sailing."))
    before = insights(api, "crm:1")
    api(CONSENT, id="crm:1", out=True)
    api("mutation { reextract }")
    eventually(lambda: api("{ extractionBacklog { due } }") == {"due": 0})
    api(CONSENT, id="crm:1", out=False)
    assert insights(api, "crm:1") == before


def test_a_correction_goes_with_the_last_message_that_it_rests_on(api, cypher):
    remember(api, "crm:1", "I am allergic to tamarillos.", conversation="c")
    correct = (
        'mutation($id: ID!) { correctMemory(agent: "helper", ownerId: "crm:1", id: $id, text: "No tamarillos") { id } }'
    )
    api(correct, id=insights(api, "crm:1")[0]["id"])
    api('mutation { eraseConversation(conversationId: "c") { messages } }')
    assert not stored_anywhere(cypher, "tamarillo")


def test_an_erased_scope_no_longer_recalls_what_was_handed_to_it(api):
    save_store(api, "clinic")
    register(api, "nurse", store="clinic")
    remember(api, "crm:1", "I have gout.", agent="nurse", conversation="c", session="s")
    api('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "helper") { id } }')
    api('mutation { eraseScope(individualId: "crm:1") { messages } }')
    assert "gout" not in recalled(api, "crm:1", query="gout") and "gout" in recalled(api, "crm:1", agent="nurse")


def test_a_record_that_was_deleted_earlier_can_still_be_suppressed(api):
    upsert(api, "crm:1")
    api('mutation { deleteIndividual(id: "crm:1") }')
    api(SUPPRESS)
    assert "suppressed" in refusal(upsert, api, "crm:1").message
