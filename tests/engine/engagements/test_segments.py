"""Segments and their stored members."""

import pytest

from kithgraph.engine.engagements.roster import BATCH_SIZE
from tests.people import eventually, refusal, split_off, upsert
from tests.shop import aggregate, days_ago, disengage, engage, order, segment, segments, where

MEMBERS = """query($name: String!, $first: Int, $after: String) { segment(name: $name) {
  members(first: $first, after: $after) { pageInfo { hasNextPage endCursor } nodes { id } }
} }"""


@pytest.fixture
def regulars(shop):
    """Those with two orders or more."""
    aggregate(shop, "orders", "COUNT")
    assert segment(shop, "regulars", where("calculated.orders", "GTE", 2))["census"]["status"] == "BUILDING"
    return shop


def members(api, name="regulars"):
    return [each["id"] for each in api(MEMBERS, name=name, first=1000)["members"]["nodes"]]


def settles(api, size, name="regulars"):
    census = "query($name: String!) { segment(name: $name) { census { status size } } }"
    return eventually(lambda: api(census, name=name)["census"] == {"status": "READY", "size": size})


def moves(api):
    found = api("{ events(kinds: [SEGMENT_ENTERED, SEGMENT_LEFT]) { nodes { kind name } } }")["nodes"]
    return [each["kind"].removeprefix("SEGMENT_") for each in found]


def test_membership_follows_engagements_merges_splits_and_erasure(regulars):
    engage(regulars, order("1"), order("2", "web:1"))
    unified = upsert(regulars, "web:1")
    assert segments(regulars) == ["regulars"]
    settles(regulars, 1)
    assert members(regulars) == [unified]
    split_off(regulars, "web:1")
    assert segments(regulars) == members(regulars) == []
    settles(regulars, 0)
    engage(regulars, order("3"))
    settles(regulars, 1)
    assert moves(regulars) == ["ENTERED", "LEFT", "ENTERED"]
    regulars('mutation { erase(individualId: "crm:1", wholeProfile: true) { receipt } }')
    settles(regulars, 0)
    assert "LEFT" not in moves(regulars)


def test_two_members_who_merge_are_one_member_and_nobody_has_left(regulars):
    engage(regulars, *(order(f"{owner}{n}", owner) for owner in ("crm:1", "web:1") for n in range(2)))
    settles(regulars, 2)
    upsert(regulars, "web:1")
    settles(regulars, 1)
    assert moves(regulars) == ["ENTERED", "ENTERED"]


def test_a_deleted_engagement_and_an_opt_out_each_take_someone_out(regulars):
    engage(regulars, *(order(f"{owner}/{n}", owner) for owner in ("crm:1", "crm:2") for n in range(2)))
    settles(regulars, 2)
    disengage(regulars, "order", "shop:crm:2/0")
    regulars('mutation { setConsent(individualId: "crm:1", optedOut: true) }')
    assert members(regulars) == []
    settles(regulars, 0)


def test_time_alone_moves_someone_in_and_out(shop):
    aggregate(shop, "now", "COUNT", window="PT1S")
    segment(shop, "live", where("calculated.now", "GT", 0))
    settles(shop, 0, "live")
    engage(shop, order("1", at=days_ago(-0.5 / 86_400)))
    # On a slow machine the window can pass unseen, so a new one is offered until one is seen.
    eventually(lambda: moves(shop) or (not members(shop, "live") and not engage(shop, order("1", at=days_ago(0)))))
    eventually(lambda: moves(shop)[-1] == "LEFT")


def test_a_changed_definition_is_built_again_and_members_come_in_pages(regulars, cypher):
    count = BATCH_SIZE + 20
    engage(regulars, *(order(str(n), f"web:{n}") for n in range(count)))
    settles(regulars, 0)
    segment(regulars, "regulars", where("calculated.orders", "GTE", 1))
    settles(regulars, count)
    first = regulars(MEMBERS, name="regulars", first=200)["members"]
    second = regulars(MEMBERS, name="regulars", first=200, after=first["pageInfo"]["endCursor"])["members"]
    assert [each["id"] for each in first["nodes"] + second["nodes"]] == sorted(set(members(regulars)))
    assert (first["pageInfo"]["hasNextPage"], second["pageInfo"]["hasNextPage"]) == (True, False)

    aggregate(regulars, "orders", "COUNT", where=where("sourceId", "EQ", "7"))
    assert len(members(regulars)) == 1
    settles(regulars, 1)
    assert "'regulars'" in refusal(regulars, 'mutation { deleteCalculatedInsight(name: "orders") }').message
    regulars('mutation { deleteSegment(name: "regulars") }')
    kept = """MATCH (space:DataSpace {name: $name}), (n:Census|Membership|Placing|Follower)
        WHERE n.key STARTS WITH space.id RETURN n"""
    eventually(lambda: not cypher(kept, name=regulars.space))


def test_a_segment_on_profile_fields_follows_records_and_holds_only_its_kind_of_people(shop):
    segment(shop, "locals", {"all": [where("emails", "CONTAINS", "@EXAMPLE.com"), where("attributes.tier", "MISSING")]})
    settles(shop, 1, "locals")
    upsert(shop, "crm:2", "Cy", "Young", "cy@example.com")
    shop("""mutation { upsertIndividuals(individuals: [
      {source: "hr", sourceId: "1", kind: EMPLOYEE, emails: ["e@example.com"]}]) { id } }""")
    settles(shop, 2, "locals")
    assert segments(shop, "hr:1") == []
    assert refusal(segment, shop, "bad", where("calculated.none", "EXISTS")).code == "INVALID_INPUT"
