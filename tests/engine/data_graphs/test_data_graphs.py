import json

import pytest
from jsonschema import Draft202012Validator

from tests.engine.data_graphs.store import ACCOUNT, engage, order, read, save, stock
from tests.engine.identity.calls import ada, correct, person, put
from tests.people import agent, new_key, protect, refusal, remember, signed_in, split_off, upsert

pytestmark = pytest.mark.usefixtures("helper")

DELETE = "mutation($name: String!) { deleteDataGraph(name: $name) }"
NAMED = {"name": "Named", "fields": ["firstName"]}


@pytest.fixture
def shop(api):
    stock(api)
    return save(api, ACCOUNT)


def test_a_document_has_the_chosen_fields_filtered_ordered_and_cut(api, shop):
    document = read(api)
    assert document.pop("calculated")["spent"]["value"] == {"amount": "109.00", "currency": "EUR"}
    assert document == {
        "firstName": "Ada",
        "emails": ["ada@example.com"],
        "attributes": {"tier": "gold"},
        "segments": {"big": True},
        "ordersCount": 3,
        "orders": [
            {
                "id": "shop:b",
                "total": {"amount": "30.00", "currency": "EUR"},
                "items": [{"sku": "sku-1"}],
                "itemsCount": 1,
            },
            {"id": "shop:c", "total": {"amount": "20.00", "currency": "EUR"}, "items": [], "itemsCount": 0},
        ],
    }


def test_a_document_is_current_after_a_write_and_a_split(api, shop):
    read(api)
    engage(api, order("e", total=25))
    split_off(api, "web:1")
    assert [each["id"] for each in read(api)["orders"]] == ["shop:e", "shop:c"]


def test_every_document_fits_its_json_schema(api, shop):
    def below(relation, *related, **more):
        return {"relation": relation, "related": related, **more}

    put(api, ada("app:1", addresses=[{"city": "Oslo"}], identifiers=[{"type": "loyalty", "value": "L-4471"}]))
    remember(api, "crm:1", "I love sailing.", agent("Noted."), conversation="c", session="s")
    api('mutation { addSteps(conversationId: "c", sessionId: "s", steps: [{type: LLM, input: [1]}]) { id } }')
    remember(api, "hr:1", "Hi", kind="EMPLOYEE", wait=False)
    sessions = below("sessions", below("participants"), below("messages"), below("steps"), below("interactions"))
    typed = below("engagements", below("items"), type="order", name="orders")
    related = below("individuals"), below("insights"), below("conversations", sessions), typed
    save(api, {"name": "All", "related": [*related, below("engagements", below("parts"))]})
    ids = {"CUSTOMER": "crm:1", "EMPLOYEE": "hr:1", "CONVERSATION": "c"}
    graphs = api("{ dataGraphs { name root jsonSchema } }")
    assert len(graphs) == 5
    for graph in graphs:
        Draft202012Validator.check_schema(graph["jsonSchema"])
        validator = Draft202012Validator(graph["jsonSchema"])
        validator.validate(document := read(api, graph["name"], id=ids[graph["root"]]))
        assert not validator.is_valid(document | {next(iter(document)): 7})


def test_all_faults_of_a_definition_are_reported_together(api, shop):
    orders = {"relation": "engagements", "type": "order", "name": "id", "orderBy": [{"field": "weight"}]}
    orders |= {"where": {"field": "total", "operator": "GT", "value": "lots"}, "related": [{"relation": "boxes"}]}
    graph = {"name": "Bad", "fields": ["id", "colour"], "calculated": ["joy"], "segments": ["vip"]}
    message = refusal(save, api, graph | {"related": [orders, {"relation": "history"}]}).message
    places = "fields.1 calculated.0 segments.0 related.0.where related.0.orderBy.0 related.0.related.0.relation"
    assert [place for place in [*places.split(), "related.1.relation", "twice"] if place not in message] == []


def test_a_change_is_a_new_version_and_the_old_one_can_still_be_read(api):
    upsert(api, "crm:1")
    assert [save(api, graph)["version"] for graph in (NAMED, NAMED, NAMED | {"fields": ["lastName"]})] == [1, 1, 2]
    assert (read(api, "Named"), read(api, "Named", version=1)) == ({"lastName": "Byrne"}, {"firstName": "Ada"})
    assert api('{ dataGraphVersions(name: "Named") { definition } }')[0]["definition"] == NAMED
    assert refusal(read, api, "Named", version=3).field == "version"


def test_a_definition_can_be_saved_again_as_it_was_read(api, shop):
    assert save(api, shop["definition"]) == shop


def test_what_a_graph_uses_cannot_be_deleted_before_it(api, shop):
    mutation = 'mutation { deleteSegment(name: "big") }'
    assert "Account" in refusal(api, mutation).message
    assert (api(DELETE, name="Account"), api(DELETE, name="Account"), api(mutation)) == (True, False, True)
    assert refusal(read, api).code == "NOT_FOUND"


def test_a_built_in_graph_cannot_be_changed(api):
    refused = refusal(save, api, {"name": "AgenticUser"}), refusal(api, DELETE, name="AgenticUser")
    assert [each.code for each in refused] == ["CONFLICT"] * 2


def test_a_policy_reaches_into_the_document_and_its_filter(api, shop):
    protect(api, reader={"hiddenFields": ["attributes.tier"], "hiddenEngagements": ["order.total"]})
    document = read(new_key(api, "READER"))
    Draft202012Validator(shop["jsonSchema"]).validate(document)
    assert (document["calculated"], document["segments"]) == ({"spent": None}, {"big": None})
    assert [(each["id"], each["total"]) for each in document["orders"]] == [("shop:a", None), ("shop:b", None)]
    assert "gold" not in json.dumps(document)


def test_only_a_graph_with_memory_needs_the_scope_to_read_it(api, shop):
    key = new_key(api, "READER", scopes=["PROFILES_READ"])
    assert read(key)["firstName"] == "Ada" and refusal(read, key, "AgenticIndividual").code == "FORBIDDEN"


def test_an_export_holds_engagements_with_their_parts(api, shop):
    exported = api('{ exportPerson(individualId: "crm:1") }')["engagements"]
    parts = {each["id"]: [part["fields"] for part in each["parts"]] for each in exported}
    assert parts == {"shop:a": [], "shop:b": [{"sku": "sku-1"}], "shop:c": [], "shop:d": []}
    assert exported[0]["fields"]["status"] == "paid"


class TestReadingByAValue:
    @pytest.fixture(autouse=True)
    def family(self, api):
        save(api, NAMED)
        card = {"type": "loyalty", "value": "L-4471"}
        put(api, ada("crm:1", phone="+44 20 7946 0958", identifiers=[card]), ada("web:1", phone="+44 20 7946 0958"))

    def test_any_spelling_of_the_value_will_do(self, api):
        card = {"identifier": {"type": "Loyalty", "value": "l4471"}}
        for by in ({"email": "ADA@example.com"}, {"phone": "020 7946 0958"}, card):
            assert read(api, "Named", by=by) == {"firstName": "Ada"}

    def test_a_near_value_will_not(self, api):
        card = {"identifier": {"type": "passport", "value": "L-4471"}}
        for by in (
            {"email": "a.da@example.com"},
            {"email": "-"},
            {"phone": "+1 20 7946 0958"},
            {"phone": "7946 0958"},
            card,
        ):
            assert read(api, "Named", by=by) is None, by

    def test_a_shared_value_is_an_error_even_if_the_other_holder_is_hidden(self, api):
        put(api, person("club:2", "Tom", "Byrne", "ada@example.com"))
        protect(api, steward={"sources": ["crm"]})
        for client in (api, new_key(api, "STEWARD")):
            assert refusal(read, client, "Named", by={"email": "ada@example.com"}).code == "CONFLICT"

    def test_a_hidden_value_finds_nobody(self, api):
        protect(api, steward={"hiddenFields": ["emails"]})
        assert read(new_key(api, "STEWARD"), "Named", by={"email": "ada@example.com"}) is None

    def test_a_value_marked_invalid_finds_nobody(self, api):
        correct(api, "markInvalid", "crm:1", "identifiers", "L-4471")
        assert read(api, "Named", by={"identifier": {"type": "loyalty", "value": "L-4471"}}) is None

    def test_it_takes_a_key_that_may_find_people_or_the_person_themselves(self, api):
        by = {"email": "ada@example.com"}
        assert refusal(read, new_key(api, "READER"), "Named", by=by).code == "FORBIDDEN"
        assert [read(signed_in(api, id), "Named", by=by) for id in ("crm:1", "crm:2")] == [{"firstName": "Ada"}, None]


def test_the_individual_data_graph_holds_the_profile_and_its_memory(api):
    unified_id = upsert(api, "crm:1")
    remember(api, "crm:1", "I love sailing.", conversation="c")
    document = api('{ dataGraph(name: "AgenticIndividual", id: "crm:1") }')
    assert (document["id"], document["firstName"], document["emails"]) == (unified_id, "Ada", ["ada@example.com"])
    assert "sailing" in document["insights"][0]["text"] and document["conversations"][0]["id"] == "c"


def test_the_user_data_graph_is_for_employees_alone(api):
    remember(api, "hr:1", "I love sailing.", kind="EMPLOYEE")
    found = api('{ a: dataGraph(name: "AgenticUser", id: "hr:1") b: dataGraph(name: "AgenticIndividual", id: "hr:1") }')
    assert (found["a"]["insightsCount"], found["b"]) == (1, None)


def test_the_conversation_data_graph_goes_down_to_messages(api):
    remember(api, "1", "Hi", agent("Hello"), conversation="c", wait=False)
    (session,) = api('{ dataGraph(name: "AgenticConversation", id: "c") }')["sessions"]
    assert [message["content"] for message in session["interactions"][0]["messages"]] == ["Hi", "Hello"]


def test_an_unknown_data_graph_lists_the_known_ones(api):
    assert "AgenticUser" in refusal(api, '{ dataGraph(name: "Other", id: "c") }').message
