"""Formulas."""

import random
from datetime import UTC, datetime
from decimal import DecimalException

import pytest

from kithgraph.model.clock import Clock
from kithgraph.model.errors import InvalidInput
from kithgraph.model.filters import type_in
from kithgraph.model.reckoning.arithmetic import Undefined
from kithgraph.model.reckoning.formulas import parse_formula
from kithgraph.model.scalars import FieldType, to_json
from tests.shop import money

TYPES = {
    "n": "NUMBER",
    "none": "NUMBER",
    "m": "MONEY",
    "yen": "MONEY",
    "t": "TEXT",
    "day": "DATE",
    "attributes.*": "ANY",
}
VALUES = {"n": 3, "m": "10.00 EUR", "yen": "5 JPY", "t": "gold", "day": "2026-05-01", "attributes.a b": "7"}


def value(formula):
    term = parse_formula(formula, lambda name: FieldType(type_in(TYPES, name, "formula")))
    return to_json(term.evaluate(VALUES.get, Clock(datetime(2026, 6, 1, tzinfo=UTC))))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("0.1 + 0.2", 0.3),
        ("-n * (2 - 4) / 4", 1.5),
        ("m / n", money("3.333333")),
        ("round(m * 1.2345, 2) - '0.35 EUR'", money("12.00")),
        ("m / '4 EUR'", 2.5),
        ("n / 0", None),
        ("none + 1", None),
        ("coalesce(none, n / 0, 5)", 5),
        ("max(n, attributes['a b'], abs(-4))", 7),
        ("'big' if m > 0 and not none > 1 else 'small'", "big"),
        ("1 < n <= 3 or t == 'tin'", True),
        ("none is None", True),
        ("days_since(day)", 31),
        ("day < '2026-05-02'", True),
        ("1 +\n 2  # so that it can be explained", 3),
    ],
)
def test_a_formula(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize("formula", ["m + yen", "m > yen", "min(m, yen)", "m / yen"])
def test_two_currencies_never_meet(formula):
    with pytest.raises(Undefined):
        value(formula)


@pytest.mark.parametrize(
    "formula",
    [
        *(
            "",
            "1, 2",
            "1] + [2",
            "n +",
            "other",
            "m + 1",
            "m * m",
            "m > 5",
            "t + 1",
            "n and t",
            "round(n, n)",
            "min(n)",
        ),
        *("9 ** 9 ** 9", "open('x')", "n.real", "n.a.b", "lambda: 1", "[n]", "f'{n}'", "(n := 1)", "b'x'", "1j", "..."),
        *("1e999", "'\\ud800'", "\0", "-" * 1900 + "1", "(" * 900 + "1" + ")" * 900, "+".join("1" * 900)),
    ],
    ids=lambda formula: ascii(formula[:20]),
)
def test_anything_else_is_refused_unrun(formula):
    with pytest.raises(InvalidInput):
        value(formula)


def test_a_formula_that_is_accepted_can_be_worked_out():
    rng = random.Random(3)
    leaves = [
        *TYPES.keys() - {"attributes.*"},
        "attributes['a b']",
        "0",
        "1e290",
        "'5 EUR'",
        "'2026-01-01'",
        "True",
        "None",
    ]
    forms = [
        *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", "==", "and")),
        *("min({}, {})", "coalesce({}, {})", "round({}, 2)", "abs({})", "amount({})", "days_since({})", "-{}"),
        "({} if {} else {})",
    ]

    def formula(depth):
        return (
            rng.choice(forms).format(*(formula(depth - 1) for _ in "abc"))
            if rng.random() < depth / 2
            else rng.choice(sorted(leaves))
        )

    worked_out = 0
    for _ in range(3000):
        try:
            value(formula(2))
            worked_out += 1
        except (InvalidInput, Undefined, DecimalException):
            pass
    assert worked_out > 300
