"""Agents' keys, end users and policies."""

import json

import pytest

from tests.harness import Client
from tests.people import (
    agent,
    close,
    insights,
    new_key,
    protect,
    recalled,
    refusal,
    register,
    remember,
    save_store,
    signed_in,
    transcript,
    upsert,
)

pytestmark = pytest.mark.usefixtures("helper")

EVERYTHING = """query($id: ID!) {
  individual(id: $id) { firstName phones attributes }
  unifiedIndividual(id: $id) {
    firstName lastName fullName emails phones attributes fields { field value }
    individuals { totalCount nodes { id phones attributes } }
    insights(history: true) { totalCount nodes { text value evidence { content } quotes { text } } }
    conversations { totalCount nodes { name summary sessions { nodes {
      summary messages { totalCount nodes { content } } steps { nodes { input } }
      interactions { nodes { messages { nodes { content } } } }
    } } } }
  }
  context(agent: "helper", ownerId: $id, query: "anything at all") { text omitted items { insight { text } } }
  searchMemory(agent: "helper", ownerId: $id, query: "anything at all") { text message { content } insight { text } }
  variables(agent: "helper", ownerId: $id)
  dataGraph(name: "AgenticIndividual", id: $id)
}"""
UPSERT = "mutation($in: [IndividualInput!]!) { upsertIndividuals(individuals: $in) { id } }"
SAME = 'mutation { decideSame(individualId: "crm:1", otherId: "web:1") { id } }'


def all_that(client, id="crm:1"):
    return json.dumps(client(EVERYTHING, id=id))


@pytest.fixture
def matched(api):
    """Two records that a rule has matched, each with something to remember."""
    upsert(api, "crm:1"), upsert(api, "web:1")
    close(api, remember(api, "crm:1", "I love sailing.", conversation="crm-chat"))
    close(api, remember(api, "web:1", "I love chess.", conversation="web-chat"))


class TestAnAgentsKey:
    def test_it_works_as_its_own_agent(self, api):
        key = new_key(api, "AGENT", agent="helper")
        remember(key, "1", "I love sailing.")
        assert "sailing" in recalled(key, "1")

    def test_it_cannot_act_as_another_agent(self, api):
        register(api, "other")
        session = remember(api, "1", "Hi", agent="other")
        key = new_key(api, "AGENT", agent="helper")
        refused = refusal(recalled, key, "1", agent="other"), refusal(close, key, session)
        assert [each.code for each in refused] == ["FORBIDDEN"] * 2

    def test_it_sees_nothing_of_another_store(self, api):
        save_store(api, "clinic")
        register(api, "nurse", store="clinic")
        close(api, remember(api, "crm:1", "I am allergic to peanuts.", agent="nurse", conversation="c"))
        key = new_key(api, "AGENT", agent="helper")
        assert "peanuts" not in all_that(key) and key('{ conversation(id: "c") { id } }') is None

    def test_it_cannot_hand_another_stores_sessions_to_itself(self, api):
        save_store(api, "clinic")
        register(api, "nurse", store="clinic")
        remember(api, "crm:1", "I have gout.", agent="nurse", conversation="c")
        key = new_key(api, "AGENT", agent="helper")
        remember(key, "crm:1", "Hi", conversation="c", session="s")
        key('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "helper") { id } }')
        assert "gout" not in recalled(key, "crm:1", conversation="c", query="gout")

    def test_it_cannot_lift_its_own_restriction(self, api):
        register(api, "first")
        remember(api, "crm:1", "I am allergic to peanuts.", agent="first")
        remember(api, "crm:1", "Hi", agent="first", conversation="c", session="s")
        api('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "helper", restricted: true) { id } }')
        key = new_key(api, "AGENT", agent="helper")
        remember(key, "crm:1", "Hi", conversation="c", session="own")
        key('mutation { handOff(conversationId: "c", sessionId: "own", toAgent: "helper") { id } }')
        assert "peanuts" not in recalled(key, "crm:1", conversation="c")

    def test_it_links_identities_only_when_granted(self, api):
        identify = 'mutation { identify(agent: "helper", visitorId: "v", ownerId: "crm:1") { id } }'
        assert refusal(new_key(api, "AGENT", agent="helper"), identify).code == "FORBIDDEN"
        assert new_key(api, "AGENT", agent="helper", scopes=["IDENTIFY"])(identify)

    def test_on_behalf_of_a_user_it_is_confined_to_them(self, api):
        remember(api, "crm:1", "I love sailing.")
        remember(api, "crm:2", "I love chess.")
        headers = {"Kithgraph-On-Behalf-Of": signed_in(api, "crm:1").key}
        key = Client(api.url, new_key(api, "AGENT", agent="helper").key, headers=headers)
        assert "sailing" in recalled(key, "crm:1") and recalled(key, "crm:2") == ""
        assert refusal(remember, key, "crm:2", "Hi").code == "FORBIDDEN"


class TestAnEndUser:
    def test_a_rules_match_opens_nothing(self, api, matched):
        seen = all_that(signed_in(api, "crm:1"))
        assert "sailing" in seen and "chess" not in seen and "web:1" not in seen

    def test_a_stewards_word_opens_the_other_record(self, api, matched):
        user = signed_in(api, "crm:1")
        all_that(user)
        api(SAME)
        assert "chess" in all_that(user)

    def test_what_they_said_before_signing_in_is_theirs(self, api):
        remember(api, "tablet", "I love chess.")
        api('mutation { identify(agent: "helper", visitorId: "tablet", ownerId: "crm:1") { id } }')
        assert "chess" in all_that(signed_in(api, "crm:1"))

    def test_a_visitors_token_dies_when_the_visitor_id_is_freed(self, api):
        remember(api, "web:tablet", "I love chess.")
        visitor = signed_in(api, "web:tablet")
        api('mutation { identify(agent: "helper", visitorId: "web:tablet", ownerId: "crm:1") { id } }')
        assert refusal(recalled, visitor, "web:tablet").code == "UNAUTHENTICATED"

    def test_a_denied_id_looks_like_an_unknown_one(self, api, matched):
        user = signed_in(api, "crm:1")
        ask = """query($id: ID!, $chat: ID!) {
          conversation(id: $chat) { id } dataGraph(name: "AgenticConversation", id: $chat)
          exportPerson(individualId: $id)
          context(agent: "helper", ownerId: "crm:1", conversationId: $chat) { text }
        }"""
        assert user.post(ask, {"id": "web:1", "chat": "web-chat"}) == user.post(ask, {"id": "web:9", "chat": "none"})
        assert all_that(user, "web:1") == all_that(user, "web:9")

    def test_a_reply_that_drew_on_a_matched_record_is_not_recalled(self, api, matched):
        close(api, remember(api, "crm:1", "I want to book a table.", agent("Booked, near your chess club.")))
        assert "chess" not in recalled(signed_in(api, "crm:1"), "crm:1", query="chess club")

    def test_a_prompt_that_holds_a_matched_records_memory_is_withheld(self, api, matched):
        protect(api, endUser={})
        remember(api, "crm:1", {"role": "SYSTEM", "content": recalled(api, "crm:1")})
        user = signed_in(api, "crm:1")
        assert "chess" not in all_that(user) + json.dumps(user('{ exportPerson(individualId: "crm:1") }'))

    def test_an_agent_on_their_behalf_recalls_its_own_replies(self, api, matched):
        key = new_key(api, "AGENT", agent="helper")
        key.headers["Kithgraph-On-Behalf-Of"] = signed_in(api, "crm:1").key
        remember(key, "crm:1", "Hello", agent("Your ferry leaves at noon."), conversation="c")
        assert "ferry" in recalled(key, "crm:1", conversation="c")

    def test_they_correct_only_their_own_memories(self, api, matched):
        ids = {each["value"]: each["id"] for each in insights(api, "crm:1", "PREFERENCE")}
        correct = (
            'mutation($id: ID!) { correctMemory(agent: "helper", ownerId: "crm:1", id: $id, text: "No") { text } }'
        )
        user = signed_in(api, "crm:1")
        assert user(correct, id=ids["sailing"]) == {"text": "No"}
        assert refusal(user, correct, id=ids["chess"]).code == "NOT_FOUND"

    def test_erasing_their_whole_profile_spares_a_matched_record(self, api, matched):
        erase = 'mutation { erase(individualId: "crm:1", wholeProfile: true) { individuals } }'
        assert signed_in(api, "crm:1")(erase) == {"individuals": 1}
        assert "chess" in recalled(api, "web:1")

    def test_they_cannot_erase_anothers_conversation(self, api, matched):
        erase = 'mutation { eraseConversation(conversationId: "web-chat") { messages } }'
        assert signed_in(api, "crm:1")(erase) == {"messages": 0}
        assert list(transcript(api, "web-chat").values()) == [["I love chess."]]

    def test_agents_traces_are_hidden_by_default(self, api):
        api("""mutation { remember(agent: "helper", ownerId: "crm:1", conversationId: "c", messages: [],
                                   steps: [{type: LLM, input: "the house prompt"}]) { id } }""")
        assert "house prompt" in all_that(api) and "house prompt" not in all_that(signed_in(api, "crm:1"))


class TestAPolicy:
    @pytest.fixture
    def reader(self, api):
        return new_key(api, "READER")

    def test_a_hidden_field_shows_nowhere_even_where_it_was_typed(self, api, reader):
        record = {"source": "crm", "sourceId": "1", "firstName": "Zenobia", "lastName": "Quill"}
        api(UPSERT, **{"in": [record | {"phones": ["+1 415 555 0134"], "attributes": {"risk": "flagged", "tier": 2}}]})
        close(api, remember(api, "crm:1", "My name is Zenobia. I want a call on (415) 555-0134 as I was flagged."))
        secrets = ["Zenobia", "0134", "flagged"]
        assert all(secret in all_that(reader) for secret in secrets)

        protect(api, reader={"hiddenFields": ["firstName", "phones", "attributes.risk"]})

        seen = all_that(reader)
        assert [secret for secret in secrets if secret in seen] == []
        assert "Quill" in seen and "want a call" in seen

    def test_a_stewards_override_of_a_hidden_field_is_hidden_too(self, api, reader):
        upsert(api, "crm:1")
        api("""mutation {
          a: overrideField(individualId: "crm:1", field: "firstName", value: "Zenobia") { id }
          b: overrideField(individualId: "crm:1", field: "attributes.income", value: "98000") { id }
        }""")
        protect(api, reader={"hiddenFields": ["fullName", "attributes"]})
        assert "Zenobia" not in all_that(reader) and "98000" not in all_that(reader)

    def test_under_participation_a_search_cites_no_other_conversation(self, api):
        register(api, "first")
        remember(api, "crm:1", "I love sailing. My divorce is next week.", agent="first")
        remember(api, "crm:1", "I love sailing.", conversation="c")
        protect(api, agent={"participation": True})
        hits = new_key(api, "AGENT", agent="helper")("""{
          searchMemory(agent: "helper", ownerId: "crm:1", conversationId: "c", query: "sailing") {
            text insight { evidence { content } }
          }
        }""")
        assert "sailing" in str(hits) and "divorce" not in str(hits)

    def test_a_hidden_source_takes_its_memory_and_counts_with_it(self, api, matched, reader):
        protect(api, reader={"sources": ["crm"]})
        profile = reader(EVERYTHING, id="crm:1")["unifiedIndividual"]
        assert (profile["individuals"]["totalCount"], profile["conversations"]["totalCount"]) == (1, 1)
        assert "chess" not in all_that(reader) and reader('{ conversation(id: "web-chat") { id } }') is None

    def test_records_are_chosen_by_attribute(self, api, reader):
        records = [{"source": "crm", "sourceId": region, "attributes": {"region": region}} for region in ("eu", "us")]
        api(UPSERT, **{"in": records})
        protect(api, reader={"recordsWith": [{"attribute": "region", "values": ["eu"]}]})
        found = reader('{ eu: individual(id: "crm:eu") { id } us: individual(id: "crm:us") { id } }')
        assert found == {"eu": {"id": "crm:eu"}, "us": None}

    def test_a_hidden_store_is_closed(self, api, reader):
        save_store(api, "clinic")
        register(api, "nurse", store="clinic")
        remember(api, "crm:1", "I am allergic to peanuts.", agent="nurse")
        protect(api, reader={"stores": ["default"]})
        assert "peanuts" not in all_that(reader)
        assert refusal(recalled, reader, "crm:1", agent="nurse").code == "FORBIDDEN"

    def test_hidden_conversations_leave_only_the_insights(self, api, reader):
        close(api, remember(api, "crm:1", "I love sailing. The gate was open.", agent("Shut it, please.")))
        protect(api, reader={"hiddenObjects": ["CONVERSATIONS"]})
        seen = all_that(reader)
        assert "sailing" in seen and "gate" not in seen and "Shut" not in seen

    def test_hidden_insights_leave_only_the_messages(self, api, reader):
        remember(api, "crm:1", "The gate was open.")
        api('mutation { addMemory(agent: "helper", ownerId: "crm:1", text: "Pays late") { id } }')
        protect(api, reader={"hiddenObjects": ["INSIGHTS"]})
        seen = all_that(reader)
        assert "gate" in seen and "Pays late" not in seen

    def test_participation_opens_a_conversation_only_once_it_is_handed_over(self, api):
        register(api, "first")
        remember(api, "crm:1", "I am allergic to peanuts.", agent="first")
        remember(api, "crm:1", "The parcel is late.", agent="first", conversation="c", session="s")
        key = new_key(api, "AGENT", agent="helper")
        protect(api, agent={"participation": True})
        assert "parcel" not in all_that(key) + recalled(key, "crm:1", conversation="c")
        assert refusal(remember, key, "crm:1", "Let me in", conversation="c").code == "FORBIDDEN"

        api('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "helper") { id } }')

        seen = all_that(key) + recalled(key, "crm:1", conversation="c")
        assert "parcel" in seen and "peanuts" not in seen

    @pytest.mark.parametrize(
        "query",
        [
            "{ individuals { totalCount } }",
            '{ explainProfile(id: "crm:1") { __typename } }',
            "{ reviewQueue { totalCount } }",
        ],
    )
    def test_it_closes_what_would_give_hidden_records_away(self, api, query):
        steward = new_key(api, "STEWARD")
        steward(query)
        protect(api, steward={"sources": ["crm"]})
        assert refusal(steward, query).code == "FORBIDDEN"

    def test_an_unknown_field_is_refused_with_the_known_ones(self, api):
        assert "birth_date" in refusal(protect, api, reader={"hiddenFields": ["birthday"]}).message
