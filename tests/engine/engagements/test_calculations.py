"""Calculated insights."""

import random
from decimal import Decimal

from tests.people import refusal, split_off, upsert
from tests.shop import (
    aggregate,
    calculate,
    calculated,
    days_ago,
    disengage,
    engage,
    item,
    money,
    order,
    values,
    where,
)


def test_each_function_over_a_persons_engagements(shop):
    for function in ("COUNT", "SUM", "AVERAGE", "MIN", "MAX", "FIRST", "LAST", "DISTINCT"):
        aggregate(shop, function, function, "total")
    assert values(shop) == dict.fromkeys(values(shop)) | {"COUNT": 0, "DISTINCT": 0, "SUM": money("0")}
    totals = ["0.20", None, "0.10", "0.70", "0.1", "0.30", "0.10", "0.30"]
    engage(shop, *(order(str(n), at=days_ago(10 - n), total=total) for n, total in enumerate(totals)))
    assert values(shop) == {
        "COUNT": 7,
        "SUM": money("1.80"),
        "AVERAGE": money("0.257143"),
        "MIN": money("0.10"),
        "MAX": money("0.70"),
        "FIRST": money("0.20"),
        "LAST": money("0.30"),
        "DISTINCT": 4,
    }


def test_filters_windows_and_dimensions_reach_a_parts_parent(shop):
    options = {"where": where("parent.status", "EQ", "paid"), "window": 30, "dimensions": ["product"]}
    aggregate(shop, "units", "SUM", "quantity", "item", **options)
    engage(
        shop,
        *(
            order(id, at=days_ago(days), status=s)
            for id, days, s in [("1", 2, "paid"), ("2", 2, "void"), ("3", 40, "paid")]
        ),
        *(
            item(f"{id}{name}", id, product=name, quantity=n)
            for id in "123"
            for name, n in [("tea", 0.1), ("jam", 0.2)]
        ),
    )
    found = calculated(shop)["units"]
    assert (found["value"], found["sources"]) == (0.3, ["shop"])
    assert [(each["dimensions"]["product"], each["value"]) for each in found["groups"]] == [("jam", 0.2), ("tea", 0.1)]


def test_currencies_never_add_up_not_even_by_way_of_a_formula(shop):
    aggregate(shop, "spend", "SUM", "total", bands=[{"label": "low"}, {"label": "high", "atLeast": "100 EUR"}])
    calculate(shop, "safe", formula='coalesce(spend, "0 EUR")')
    engage(shop, order("1", total="5000 JPY"))
    assert (values(shop)["spend"], calculated(shop)["spend"]["band"]) == (money("5000", "JPY"), None)
    engage(shop, order("2", total=10), order("3", total=5))
    found = calculated(shop)
    assert {(each["value"], each["problem"]) for each in found.values()} == {(None, "MIXED_CURRENCIES")}
    assert [each["value"] for each in found["spend"]["groups"]] == [money("15"), money("5000", "JPY")]


def test_a_formula_over_aggregates_and_attributes_has_bands_sources_and_freshness(shop):
    record = '{source: "crm", sourceId: "1", attributes: {complaints: "2"}, updatedAt: "2025-01-01T00:00:00Z"}'
    shop(f"mutation {{ upsertIndividuals(individuals: [{record}]) {{ id }} }}")
    aggregate(shop, "lastOrder", "MAX", "occurredAt")
    formula = "coalesce(days_since(lastOrder), 365) / 100 + attributes.complaints / 10"
    calculate(shop, "risk", formula=formula, bands=[{"label": "low"}, {"label": "high", "atLeast": 1}])
    before = calculated(shop)["risk"]
    assert [before[name] for name in ("value", "band", "sources")] == [3.85, "high", ["crm"]]
    assert before["changedAt"].startswith("2025-01-01")
    engage(shop, order("1", at=days_ago(10.5)))
    after = calculated(shop)["risk"]
    assert [after[name] for name in ("value", "band", "sources")] == [0.3, "low", ["crm", "shop"]]
    disengage(shop, "order", "shop:1")
    assert before["changedAt"] < after["changedAt"] < calculated(shop)["risk"]["changedAt"]


def test_a_broken_definition_is_refused_and_so_is_breaking_one(shop):
    aggregate(shop, "a", "COUNT")
    calculate(shop, "b", formula="a + 1")
    assert "a uses b uses a" in refusal(calculate, shop, "a", formula="b").message.replace(
        "b uses a uses b", "a uses b uses a"
    )
    assert "'b'" in refusal(aggregate, shop, "a", "LAST", "status").message
    assert "'b'" in refusal(shop, 'mutation { deleteCalculatedInsight(name: "a") }').message
    assert refusal(aggregate, shop, "c", "SUM", "status").field == "aggregate.field"
    assert refusal(aggregate, shop, "c", "COUNT", window="soon").field == "aggregate.window"
    assert refusal(aggregate, shop, "c", "COUNT", bands=[{"label": "x", "atLeast": n} for n in (2, 1)]).field == "bands"
    assert values(shop) == {"a": 0, "b": 1}


def test_someone_who_has_opted_out_has_none(shop):
    aggregate(shop, "orders", "COUNT")
    shop('mutation { setConsent(individualId: "crm:1", optedOut: true) }')
    assert values(shop) == {}


def test_values_equal_an_oracle_across_merges_splits_moves_and_deletions(shop):
    aggregate(shop, "spend", "SUM", "total", where=where("status", "NE", "void"))
    aggregate(shop, "recent", "COUNT", window=30)
    aggregate(shop, "latest", "LAST", "sourceId")
    aggregate(shop, "units", "SUM", "quantity", "item")
    calculate(shop, "score", formula="amount(spend) * 2 - units")
    rng, people = random.Random(7), {f"crm:{n}": n for n in range(4)}
    orders, items = {}, {}
    for id, person in people.items():
        upsert(shop, id, last=f"Name{'abcd'[person] * 3}", email=f"p{person}@example.com")
    for step in range(30):
        id, record, roll = str(rng.randrange(8)), rng.choice(list(people)), rng.random()
        if roll < 0.3:
            person = people[record] = rng.randrange(3)
            upsert(shop, record, last=f"Name{'abcd'[person] * 3}", email=f"p{person}@example.com")
        elif roll < 0.4:
            disengage(shop, "order", f"shop:{id}")
            orders.pop(id, None)
            items = {name: each for name, each in items.items() if each[0] != id}
        else:
            own = orders[id] = (
                record,
                rng.randrange(60) + step / 40 + 0.1,
                Decimal(rng.randrange(9999)) / 100,
                rng.choice(["paid", "void"]),
            )
            part = items[name := str(rng.randrange(12))] = str(rng.randrange(8)), rng.randrange(1, 9)
            engage(
                shop,
                order(id, record, days_ago(own[1]), total=str(own[2]), status=own[3]),
                item(name, part[0], quantity=part[1]),
            )
        asked = rng.choice(list(people))
        mine = {id: each for id, each in orders.items() if people[each[0]] == people[asked]}
        spend = sum(total for _, _, total, status in mine.values() if status != "void")
        units = sum(quantity for parent, quantity in items.values() if parent in mine)
        found = values(shop, asked)
        assert found | {"spend": Decimal(found["spend"]["amount"])} == {
            "spend": spend,
            "recent": sum(days < 30 for _, days, _, _ in mine.values()),
            "latest": min(mine, key=lambda id: mine[id][1], default=None),
            "units": units,
            "score": float(spend * 2 - units),
        }
    split_off(shop, "crm:0")
    assert values(shop, "crm:0")["recent"] == sum(each[0] == "crm:0" and each[1] < 30 for each in orders.values())
