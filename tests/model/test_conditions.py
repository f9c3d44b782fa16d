"""The language of filters and orders."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from kithgraph.model.base import parse
from kithgraph.model.clock import Clock
from kithgraph.model.conditions import Condition, Order
from kithgraph.model.errors import InvalidInput
from kithgraph.model.filters import compile_condition
from kithgraph.model.ordering import Ordering
from kithgraph.model.paging import Paging
from kithgraph.model.scalars import FieldType
from tests.shop import money, where

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
TYPES = {kind.lower(): kind for kind in FieldType}


def passes(condition, clock=None, **row):
    return compile_condition(parse(Condition, condition), TYPES)(row.get, clock or Clock(NOW))


@pytest.mark.parametrize(
    ("field", "operator", "given", "passing", "failing"),
    [
        ("text", "EQ", "a", ["a", ["b", "a"]], ["A", None, []]),
        ("text", "NE", "a", ["b", None], ["a", ["a", "b"]]),
        ("text", "CONTAINS", "STRASSE", ["Hauptstraße 1"], ["road", None]),
        ("text", "STARTS_WITH", "ab", ["ABC"], ["cab"]),
        ("number", "IN", [0.3, "2"], [0.3, 2.0], [0.1 + 0.2, True]),
        ("number", "NOT_IN", [1], [2, None], [1]),
        ("boolean", "EQ", False, [False], [True, None, 0]),
        ("money", "GTE", "10 EUR", [money("10.00")], [money("9.99"), money("500", "JPY")]),
        ("money", "EQ", money("10"), [money("10.00")], [money("10", "USD")]),
        ("money", "LT", 0, [money("-1", "JPY")], [money("0")]),
        ("time", "LT", "2026-01-01", ["2026-01-01T08:00:00+09:00"], ["2025-12-31T20:00:00-05:00"]),
        ("time", "WITHIN_LAST", "PT12H", ["2026-06-01T00:00:01Z", NOW], ["2026-06-01T00:00:00Z", "2026-06-02"]),
        ("date", "WITHIN_NEXT", 7, ["2026-06-08"], ["2026-06-09", "2026-05-31"]),
        ("date", "OLDER_THAN", "P1Y", ["2025-06-01", "0001-01-01"], ["2025-06-02", "9999-12-31", "1990-00-00"]),
        ("any", "GT", 9, [10, "10"], ["9", "many", {"a": 1}, True]),
        ("any", "EQ", "42", [42, "42"], [None]),
        ("any", "MISSING", None, [None, []], [0, "", False]),
    ],
)
def test_an_operator(field, operator, given, passing, failing):
    outcomes = [passes(where(field, operator, given), **{field: value}) for value in passing + failing]
    assert outcomes == [True] * len(passing) + [False] * len(failing)


def test_conditions_nest():
    condition = {
        "all": [{"not": where("text", "EQ", "a")}, {"any": [where("number", "LT", 0), where("number", "GT", 5)]}]
    }
    assert [passes(condition, text=t, number=n) for t, n in [("b", 6), ("a", 6), ("b", 3)]] == [True, False, False]


@pytest.mark.parametrize(
    "condition",
    [
        {},
        where("text", "EQ", "a") | {"all": []},
        where("other", "EXISTS"),
        where("text", "EQ"),
        where("text", "IN", "a"),
        where("number", "CONTAINS", "1"),
        where("number", "GT", "many"),
        where("money", "GT", 100),
        where("time", "GT", "2026-01-01T10:00:00"),
        where("time", "WITHIN_LAST", -1),
        where("time", "WITHIN_LAST", 1e300),
        {"any": [{"any": [where("text", "EXISTS")] * 20}] * 20},
    ],
)
def test_a_condition_that_makes_no_sense_is_refused(condition):
    with pytest.raises(InvalidInput):
        passes(condition)


def test_the_clock_knows_the_first_moment_at_which_an_answer_changes():
    rng = random.Random(1)
    for _ in range(300):
        condition = where("time", rng.choice(["WITHIN_LAST", "WITHIN_NEXT", "OLDER_THAN"]), rng.randrange(1, 9))
        row, clock = {"time": NOW + timedelta(days=rng.uniform(-10, 10))}, Clock(NOW)
        answer = passes(condition, clock, **row)
        until = clock.next_change or NOW + timedelta(days=99)
        assert passes(condition, Clock(until - timedelta(microseconds=1)), **row) == answer
        assert passes(condition, Clock(until), **row) == (answer if clock.next_change is None else not answer)


def test_pages_in_any_order_add_up_to_the_sorted_list():
    rng = random.Random(2)
    rows = [{"id": f"{n:02}", "number": rng.choice([None, -1, 2, 10]), "text": rng.choice("aBc")} for n in range(40)]
    ordering = Ordering([Order(field="number", descending=True), Order(field="text")], TYPES)
    found, after = [], None
    while (page := ordering.page(rows, lambda row: row.get, lambda row: row["id"], Paging(7, after))).nodes:
        found, after = found + page.nodes, page.places[-1]
    assert found == sorted(rows, key=lambda row: (row["number"] is None, -(row["number"] or 0), row["text"].lower()))
