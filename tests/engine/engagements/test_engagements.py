"""Declaring, storing, reading and deleting engagements."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from tests.people import refusal, split_off, stored_anywhere, upsert
from tests.shop import ITEM, ORDER, declare, disengage, engage, engagements, item, listed, money, order, where

ONE = "query($type: String!, $id: ID!) { engagement(type: $type, id: $id) { ownerId parentId occurredAt fields } }"
ERASE = (
    "mutation($id: ID!, $bar: Boolean! = false) { erase(individualId: $id, suppress: $bar) { engagements receipt } }"
)


def parts(api, id="crm:1"):
    return {e["sourceId"]: [p["sourceId"] for p in e["related"]["nodes"]] for e in engagements(api, id)["nodes"]}


def test_fields_come_back_typed_and_money_exact(shop):
    sent = {"status": "paid", "weight": "1.5", "gift": True, "due": "2026-02-01"}
    engage(shop, order("1", total="12345678901234567.10 usd", shippedAt="2026-01-02T09:00:00+09:00", **sent))
    assert engagements(shop)["nodes"][0]["fields"] == sent | {
        "total": money("12345678901234567.10", "USD"),
        "weight": 1.5,
        "note": None,
        "shippedAt": "2026-01-02T00:00:00+00:00",
    }


def test_a_bad_engagement_is_refused_with_all_its_faults_and_nothing_is_stored(shop):
    faulty = order("2", total="lots", due="soon", colour="red", weight=str(10**20 + 1))
    refused = refusal(engage, shop, order("1"), faulty)
    assert refused.code == "INVALID_INPUT"
    assert all(f"engagements.1.fields.{name}" in refused.message for name in ("total", "due", "colour", "weight"))
    for bad in (order("3", owner="unified:1"), order("3", owner="bare"), item("1", "1") | {"ownerId": "crm:1"}):
        assert refusal(engage, shop, bad).code == "INVALID_INPUT"
    assert refusal(engage, shop, order("3") | {"type": "visit"}).code == "NOT_FOUND"
    assert listed(shop) == []


def test_an_upsert_replaces_unless_it_is_older_and_a_repeat_changes_nothing(shop):
    new = order("1", status="paid") | {"updatedAt": "2026-02-01T00:00:00Z"}
    assert engage(shop, order("1", status="open", note="x")) == {"created": 1}
    assert engage(shop, new) == {"updated": 1}
    before = engagements(shop)
    assert engage(shop, new, order("1") | {"updatedAt": "2026-01-01T00:00:00Z"}) == {"unchanged": 1, "outdated": 1}
    assert engagements(shop) == before
    assert (before["nodes"][0]["fields"]["status"], before["nodes"][0]["fields"]["note"]) == ("paid", None)


def test_one_that_comes_before_its_owner_is_kept_and_follows_merges_and_splits(shop):
    assert engage(shop, order("1"), order("2", "web:7")) == {"created": 2, "newOwners": 1}
    assert (listed(shop), listed(shop, "web:7")) == (["1"], ["2"])
    upsert(shop, "web:7")
    assert listed(shop) == listed(shop, "web:7") == ["1", "2"]
    split_off(shop, "web:7")
    assert (listed(shop), listed(shop, "web:7")) == (["1"], ["2"])


def test_a_part_may_come_first_and_follows_its_parents_owner_and_time(shop):
    declare(shop, {"name": "refund", "parent": "item", "relation": "refunds"})
    refund = {"type": "refund", "source": "shop", "sourceId": "r", "parentId": "a"}
    assert engage(shop, refund) == engage(shop, item("a", "1")) == {"created": 1, "waiting": 1}
    assert shop(ONE, type="order", id="shop:1") is None
    engage(shop, order("1", at="2026-03-01T00:00:00Z"))
    (found,) = engagements(shop, types=["refund"])["nodes"]
    assert (found["ownerId"], found["parentId"], found["occurredAt"][:10]) == ("crm:1", "shop:a", "2026-03-01")
    engage(shop, order("1", "crm:2"))
    assert (listed(shop, types=["order", "item", "refund"]), parts(shop, "crm:2")) == ([], {"1": ["a"]})
    assert disengage(shop, "order", "shop:1", "shop:none") == 3


def test_parents_and_parts_sent_at_once_by_many_writers_all_meet(shop):
    sent = [each for n in range(6) for each in (item(f"a{n}", str(n)), order(str(n), "web:1"), item(f"b{n}", str(n)))]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda each: engage(shop, each), sent))
    assert parts(shop, "web:1") == {str(n): [f"a{n}", f"b{n}"] for n in range(6)}


def test_lists_are_filtered_ordered_and_paged_with_cursors_that_outlast_changes(shop):
    totals = {"a": 30, "b": 10, "c": None, "d": 20, "e": 10}
    engage(shop, *(order(id, at=f"2026-01-0{n // 2 + 1}T00:00:00Z", total=totals[id]) for n, id in enumerate(totals)))

    def paged(**options):
        found, after = [], None
        while True:
            page = engagements(shop, first=2, after=after, **options)
            found += [each["sourceId"] for each in page["nodes"]]
            if not page["pageInfo"]["hasNextPage"]:
                return "".join(found)
            after = page["pageInfo"]["endCursor"]

    assert paged() == "ecdab"
    assert paged(orderBy=[{"field": "occurredAt"}]) == "abcde"
    assert paged(orderBy=[{"field": "total", "descending": True}]) == "adebc"
    assert paged(where=where("total", "LT", "25 EUR")) == "edb"
    assert paged(since="2026-01-02T00:00:00Z", until="2026-01-03T00:00:00Z") == "cd"
    cursor = engagements(shop, first=2)["pageInfo"]["endCursor"]
    disengage(shop, "order", "shop:c")
    assert listed(shop, after=cursor) == ["d", "a", "b"]
    assert refusal(listed, shop, after=cursor, orderBy=[{"field": "total"}]).field == "after"
    assert refusal(listed, shop, where=where("totl", "EXISTS")).code == "INVALID_INPUT"


def test_a_type_keeps_its_fields_while_it_has_engagements(shop):
    engage(shop, order("1"), item("a", "1"), item("b", "never"))
    retyped = ORDER | {"fields": [{"name": "total", "type": "NUMBER"}]}
    assert refusal(declare, shop, retyped).code == "CONFLICT"
    assert refusal(shop, 'mutation { deleteEngagementType(name: "item") }').code == "CONFLICT"
    declare(shop, ORDER | {"fields": [*ORDER["fields"], {"name": "coupon", "type": "TEXT"}]})
    assert engagements(shop)["nodes"][0]["fields"]["coupon"] is None
    assert shop('mutation { clearEngagements(type: "order") }') == 2
    declare(shop, retyped)
    assert "'item'" in refusal(shop, 'mutation { deleteEngagementType(name: "order") }').message
    assert "itself" in refusal(declare, shop, retyped | {"parent": "item", "relation": "orders"}).message
    assert refusal(declare, shop, ITEM | {"name": "other"}).field == "relation"


def test_deleting_a_record_keeps_its_engagements_or_hands_them_to_a_survivor(shop):
    split_off(shop, "crm:2")
    engage(shop, order("1"), order("2", "crm:2"), item("a", "2"))
    shop('mutation { deleteIndividual(id: "crm:2") }')
    assert parts(shop, "crm:2") == {"2": ["a"]}
    shop('mutation { deleteIndividual(id: "crm:2", survivorId: "crm:1") }')
    assert parts(shop) == {"1": [], "2": ["a"]}


def test_an_export_holds_them_and_erasure_leaves_nothing(shop, cypher):
    word = secrets.token_hex(8)
    engage(shop, order(word, note=f"note-{word}"), item(f"{word}-a", word, product=f"toy-{word}"), order("2", "crm:2"))
    exported = str(shop('{ exportPerson(individualId: "crm:1") }'))
    assert f"note-{word}" in exported
    assert f"toy-{word}" in exported
    assert shop(ERASE, id="crm:1")["engagements"] == 2
    assert stored_anywhere(cypher, word) == []
    assert listed(shop, "crm:2") == ["2"]


def test_a_suppressed_persons_engagements_and_their_parts_stay_away_in_any_order(shop):
    engage(shop, order("1"), item("a", "1"))
    receipt = shop(ERASE, id="crm:1", bar=True)["receipt"]
    assert engage(shop, item("a", "1"), item("b", "2")) == {"suppressed": 1, "created": 1, "waiting": 1}
    assert engage(shop, item("c", "2"), order("2"), order("3", "crm:3")) == {
        "suppressed": 2,
        "created": 1,
        "newOwners": 1,
    }
    assert shop(ONE, type="item", id="shop:b") is None
    assert engage(shop, item("d", "2")) == {"suppressed": 1}
    assert shop('{ individual(id: "crm:1") { id } }') is None
    shop("mutation($receipt: ID!) { liftSuppression(receipt: $receipt) }", receipt=receipt)
    assert engage(shop, item("d", "2"), order("2")) == {"created": 2, "newOwners": 1}


def test_the_feed_tells_of_what_changed_and_of_nothing_else(shop):
    engage(shop, order("1"), order("2"), item("a", "1"))
    engage(shop, order("1"))
    disengage(shop, "order", "shop:2")
    found = shop("{ events(kinds: [ENGAGEMENT_ADDED, ENGAGEMENT_REMOVED]) { nodes { kind name engagementIds } } }")
    assert [tuple(each.values()) for each in found["nodes"]] == [
        ("ENGAGEMENT_ADDED", "order", ["shop:1"]),
        ("ENGAGEMENT_ADDED", "item", ["shop:a"]),
        ("ENGAGEMENT_REMOVED", "order", []),
    ]
