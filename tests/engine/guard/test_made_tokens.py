"""A user's token sees no more than the key that made it."""

from tests.people import new_key, protect, signed_in, upsert
from tests.shop import aggregate, declare, engage, engagements, order, values


def test_a_token_hides_the_engagement_fields_and_calculations_that_its_maker_may_not_see(api):
    declare(api)
    upsert(api, "crm:1")
    engage(api, order("1", total=10, note="Gift"))
    aggregate(api, "orders", "COUNT")
    aggregate(api, "visits", "COUNT")
    protect(api, endUser={}, reader={"hiddenEngagements": ["order.total"], "hiddenCalculations": ["orders"]})
    maker = new_key(api, "READER", scopes=["TOKENS", "PROFILES_READ"])

    client = signed_in(maker, "crm:1")
    (found,) = engagements(client)["nodes"]
    assert found["fields"]["note"] == "Gift" and "total" not in found["fields"]
    assert values(client) == {"visits": 1}
