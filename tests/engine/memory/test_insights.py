import pytest

from tests.people import (
    agent,
    close,
    context,
    eventually,
    insights,
    recalled,
    refusal,
    remember,
    split_off,
    upsert,
    user,
)

pytestmark = pytest.mark.usefixtures("helper")

SEARCH = """query($query: String!, $types: [InsightType!], $roles: [Role!]) {
  searchMemory(agent: "helper", ownerId: "crm:1", query: $query, types: $types, roles: $roles) {
    text score message { id role } insight { type }
  }
}"""


def edit(api, verb, owner="crm:1", **arguments):
    listed = ", ".join(f'{name}: "{value}"' for name, value in arguments.items())
    selection = "" if verb == "delete" else "{ id text pinned }"
    return api(f'mutation {{ {verb}Memory(agent: "helper", ownerId: "{owner}", {listed}) {selection} }}')


def reextract(api):
    assert api('mutation { reextract(individualId: "crm:1") }') > 0
    eventually(lambda: api("{ extractionBacklog { due } }") == {"due": 0})


def on(day, content):
    return user(content, timestamp=f"{day}T12:00:00Z")


def test_a_preference_cites_the_words_that_it_rests_on(api):
    remember(api, "crm:1", user("Hello there. I prefer quiet hotels.", id="m"))
    found = api('{ unifiedIndividual(id: "crm:1") { insights { nodes { type quotes { text message { id } } } } } }')
    ((type, (quote,)),) = [each.values() for each in found["insights"]["nodes"]]
    assert (type, quote["message"]["id"], quote["text"].rstrip(".")) == ("PREFERENCE", "m", "I prefer quiet hotels")


def test_extraction_happens_in_the_background(api):
    remember(api, "crm:1", "I live in Rome.", wait=False)
    assert "Rome" in eventually(lambda: insights(api, "crm:1", "FACT"))[0]["text"]


def test_a_short_answer_counts_across_two_calls(api):
    remember(api, "crm:1", agent("Which city do you live in?"), conversation="c")
    remember(api, "crm:1", "Lisbon.", conversation="c")
    assert "Lisbon" in insights(api, "crm:1", "FACT")[0]["text"]


def test_wait_covers_a_long_batch(api):
    remember(api, "crm:1", *["Hello."] * 99, "I live in Rome.")
    assert api("{ extractionBacklog { waiting } }") == {"waiting": 0}
    assert len(insights(api, "crm:1", "FACT")) == 1


def test_a_recurring_preference_is_one_insight_with_more_evidence(api):
    for day in ("2024-05-01", "2024-05-08"):
        remember(api, "crm:1", on(day, "I prefer quiet hotels."))
    assert [len(each["evidence"]) for each in insights(api, "crm:1", "PREFERENCE")] == [2]


def test_a_move_leaves_the_old_city_as_history_with_its_successor(api):
    remember(api, "crm:1", on("2024-06-01", "I moved to Milan."))
    remember(api, "crm:1", on("2024-01-01", "I live in Rome."))
    rome, milan = insights(api, "crm:1", "FACT", history=True)
    assert (rome["active"], rome["validTo"][:10], rome["supersededBy"]) == (False, "2024-06-01", milan["id"])
    assert insights(api, "crm:1", "FACT") == [milan]


def test_context_as_of_a_past_day_knows_nothing_later(api):
    remember(api, "crm:1", on("2024-01-01", "I live in Rome."), on("2024-06-01", "I moved to Milan."))
    text = recalled(api, "crm:1", asOf="2024-03-01T00:00:00Z", query="Where do they live?")
    assert "Rome" in text and "Milan" not in text


def test_merged_records_give_the_later_city_and_a_split_gives_each_its_own(api):
    remember(api, "crm:1", on("2024-01-01", "I live in Rome."))
    remember(api, "web:1", on("2024-06-01", "I live in Milan."))
    upsert(api, "crm:1"), upsert(api, "web:1")
    assert [each["value"] for each in insights(api, "crm:1", "FACT")] == ["Milan"]
    split_off(api, "web:1")
    assert [insights(api, id, "FACT")[0]["value"] for id in ("crm:1", "web:1")] == ["Rome", "Milan"]


def test_context_has_both_levels_within_its_budget(api):
    remember(api, "crm:1", "I prefer quiet hotels.", *(f"The meeting about topic {n} ran long." for n in range(60)))
    remember(api, "crm:1", user("Where should I stay?", id="now"), conversation="c")
    found = context(api, "crm:1", conversation="c", query="hotel", budget=120)
    assert {item["sourceType"] for item in found["items"]} == {"PROFILE", "CONVERSATION"}
    assert "quiet hotels" in found["text"] and found["tokens"] <= 120 and found["omitted"] > 0


def test_a_cached_context_sees_the_next_message(api):
    remember(api, "crm:1", "I love sailing.", conversation="c")
    recalled(api, "crm:1", conversation="c")
    remember(api, "crm:1", "The gate code changed.", conversation="c", wait=False)
    assert "gate code" in recalled(api, "crm:1", conversation="c")


def test_search_finds_by_meaning(api):
    remember(
        api, "crm:1", "The invoice was wrong.", user("Our puppy chews everything.", id="dog"), "It rained all week."
    )
    assert api(SEARCH, query="pet behaviour", roles=["USER"])[0]["message"] == {"id": "dog", "role": "USER"}


def test_search_can_be_narrowed_to_a_type(api):
    remember(api, "crm:1", "I prefer quiet hotels.", "I live in Rome.")
    assert [hit["insight"] for hit in api(SEARCH, query="hotel", types=["PREFERENCE"])] == [{"type": "PREFERENCE"}]


def test_an_added_memory_is_recalled(api):
    edit(api, "add", text="Collects the parcel at the side door")
    assert "side door" in recalled(api, "crm:1", query="delivery")


def test_a_correction_keeps_the_id_and_survives_extracting_again(api):
    remember(api, "crm:1", "I live in Rome.")
    (before,) = insights(api, "crm:1", "FACT")
    assert edit(api, "correct", id=before["id"], text="I live in Turin.")["id"] == before["id"]
    reextract(api)
    assert [each["text"] for each in insights(api, "crm:1", "FACT")] == ["I live in Turin."]


def test_a_pinned_memory_makes_a_small_budget_whatever_the_query(api):
    remember(api, "crm:1", "I love sailing.", *(f"I love hotel number {n} in town." for n in range(30)))
    (sailing,) = [each for each in insights(api, "crm:1") if "sailing" in each["text"]]
    assert edit(api, "pin", id=sailing["id"])["pinned"]
    assert "sailing" in recalled(api, "crm:1", query="hotel in town", budget=60)


def test_a_deleted_memory_is_not_extracted_or_summarised_again(api, cypher):
    close(api, remember(api, "crm:1", "I love zeppelins. I want to book a table in Lisbon."))
    assert "zeppelins" in recalled(api, "crm:1")
    edit(api, "delete", id=insights(api, "crm:1", "PREFERENCE")[0]["id"])
    assert "zeppelins" not in recalled(api, "crm:1", query="zeppelins")
    reextract(api)
    assert not cypher("MATCH (n:Insight) WHERE n.body CONTAINS 'zeppelin' RETURN n")
    assert "Lisbon" in insights(api, "crm:1", "SUMMARY")[0]["text"]


def test_a_deletion_holds_for_both_records_after_a_split(api):
    for id in ("crm:1", "web:1"):
        upsert(api, id)
        remember(api, id, "I love sailing.")
    edit(api, "delete", owner="web:1", id=insights(api, "crm:1", "PREFERENCE")[0]["id"])
    split_off(api, "web:1")
    reextract(api)
    assert insights(api, "crm:1", "PREFERENCE") == insights(api, "web:1", "PREFERENCE") == []


def test_pinning_during_a_wrong_merge_copies_nothing_to_the_other_record(api):
    upsert(api, "crm:1"), upsert(api, "web:1")
    remember(api, "crm:1", "I love sailing.")
    edit(api, "pin", owner="web:1", id=insights(api, "crm:1")[0]["id"])
    split_off(api, "web:1")
    assert insights(api, "web:1", history=True) == []


def test_another_persons_insight_cannot_be_edited(api):
    remember(api, "crm:1", "I love sailing.")
    assert refusal(edit, api, "delete", owner="crm:2", id=insights(api, "crm:1")[0]["id"]).code == "NOT_FOUND"
    assert api('{ individual(id: "crm:2") { id } }') is None
