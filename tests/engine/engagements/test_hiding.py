"""What policies and narrowed callers leave of engagements, and of all that is calculated from them."""

import pytest

from tests.people import new_key, protect, refusal, signed_in, upsert
from tests.shop import (
    aggregate,
    calculate,
    calculated,
    engage,
    engagements,
    item,
    listed,
    money,
    order,
    segment,
    segments,
    values,
    where,
)

ITEM = '{ engagement(type: "item", id: "shop:a") { fields } }'


@pytest.fixture
def stocked(shop):
    upsert(shop, "web:1")
    engage(
        shop,
        order("1", total=10, note="Mail ada@example.com"),
        order("2", "web:1", total=90),
        order("3", source="clinic", total=900),
        item("a", "1", quantity=2),
    )
    aggregate(shop, "spend", "SUM", "total")
    aggregate(shop, "orders", "COUNT")
    aggregate(shop, "dear", "COUNT", None, "item", where=where("parent.total", "GT", "5 EUR"))
    calculate(shop, "basket", formula="spend / orders")
    segment(shop, "rich", where("calculated.basket", "GT", "100 EUR"))
    return shop


def steward(api, **policy):
    protect(api, steward=policy)
    return new_key(api, "STEWARD")


def test_a_hidden_field_cannot_be_read_filtered_sorted_calculated_or_overwritten(stocked):
    client = steward(stocked, hiddenEngagements=["order.total"])
    assert all("total" not in each["fields"] for each in engagements(client)["nodes"])
    assert listed(client, where=where("total", "EXISTS")) == []
    assert listed(client, types=["item"], where=where("parent.total.amount", "GT", 0)) == []
    assert listed(client, orderBy=[{"field": "total"}]) == listed(
        client, orderBy=[{"field": "total", "descending": True}]
    )
    assert (values(client), segments(client), segments(stocked)) == ({"orders": 3}, [], ["rich"])
    assert client('{ segment(name: "rich") { name } }') is None
    assert refusal(engage, client, order("1", total=10)).code == "FORBIDDEN"


@pytest.mark.parametrize("policy", [{"hiddenEngagements": ["order"]}, {"hiddenObjects": ["ENGAGEMENTS"]}])
def test_a_hidden_type_takes_its_parts_and_its_events_with_it(stocked, policy):
    client = steward(stocked, **policy)
    assert engagements(client, types=["order", "item"])["totalCount"] == 0
    assert (client(ITEM), values(client), client("{ engagementTypes { name } }")) == (None, {}, [])
    assert client("{ events(kinds: [ENGAGEMENT_ADDED, SEGMENT_ENTERED]) { nodes { name } } }")["nodes"] == []


def test_a_hidden_calculation_takes_what_rests_on_it(stocked):
    client = steward(stocked, hiddenCalculations=["spend"])
    assert (values(client), segments(client)) == ({"dear": 1, "orders": 3}, [])


def test_hidden_sources_count_for_nothing(stocked):
    client = steward(stocked, sources=["crm", "shop"])
    assert (listed(client), values(client)["spend"], segments(client)) == (["1"], money("10"), [])
    assert calculated(client)["spend"]["sources"] == ["shop"]
    for id in ("shop:2", "clinic:3"):
        assert client('query($id: ID!) { engagement(type: "order", id: $id) { id } }', id=id) is None
    assert refusal(client, "{ segments { census { size } } }").code == "FORBIDDEN"
    assert refusal(client, "{ segments { members { totalCount } } }").code == "FORBIDDEN"


def test_a_hidden_profile_field_is_starred_out_before_filters_and_aggregates(stocked):
    aggregate(stocked, "note", "LAST", "note")
    segment(stocked, "mailable", where("emails", "EXISTS"))
    client = steward(stocked, hiddenFields=["emails"])
    assert values(client)["note"] == "Mail " + "*" * len("ada@example.com")
    assert listed(client, where=where("note", "CONTAINS", "ada@")) == []
    assert segments(client) == ["rich"]


def test_an_end_user_sees_their_own_record_only_and_no_calculations_unless_allowed(stocked):
    client = signed_in(stocked, "web:1")
    assert (listed(client, "web:1"), client(ITEM), values(client, "web:1")) == (["2"], None, {})
    protect(stocked, endUser={})
    assert values(signed_in(stocked, "web:1"), "web:1")["spend"] == money("90")
