"""The typed parts of a formula, and the operators and functions that join them."""

import ast
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from ..clock import Clock
from ..filters import Getter
from ..scalars import MAX_DECIMALS, FieldType, read_as
from .arithmetic import EXACT, comparable, divide, greatest, least, like, multiply, subtract, total

NUMBER, MONEY, BOOLEAN, ANY = FieldType.NUMBER, FieldType.MONEY, FieldType.BOOLEAN, FieldType.ANY


@dataclass(frozen=True, slots=True)
class Term:
    type: FieldType
    evaluate: Callable[[Getter, Clock], Any]
    # A literal's value. Text may stand for an amount, a date or a time.
    literal: object = None

    def read_as(self, kind: FieldType) -> "Term":
        if self.type is kind:
            return self
        is_spelt = isinstance(self.literal, str) and kind is not NUMBER and read_as(kind, self.literal) is not None
        if self.type is ANY or is_spelt or (self.type, kind) == (FieldType.DATE, FieldType.TIME):
            return Term(kind, lambda get, clock: read_as(kind, self.evaluate(get, clock)))
        hint = '; write an amount as "100 EUR"' if {kind, self.type} == {MONEY, NUMBER} else ""
        raise ValueError(f"has a {self.type} where a {kind} is needed{hint}")

    @property
    def quantity(self) -> "Term":
        """A number or an amount."""
        is_amount = self.type is MONEY or read_as(MONEY, self.literal) is not None
        return self.read_as(MONEY if is_amount else NUMBER)


def applied(kind: FieldType, function: Callable[..., object], *terms: Term) -> Term:
    """It has no value if one of its terms has none."""

    def evaluate(get: Getter, clock: Clock) -> object:
        values = [term.evaluate(get, clock) for term in terms]
        return None if any(value is None for value in values) else function(*values)

    return Term(kind, evaluate)


def alike(terms: Sequence[Term], otherwise: FieldType = ANY) -> list[Term]:
    """All read as one type."""
    kinds = [each.type for each in terms if each.type is not ANY and not isinstance(each.literal, str)]
    kinds = kinds or [each.type for each in terms if each.type is not ANY] or [otherwise]
    return [each.read_as(FieldType.TIME if FieldType.TIME in kinds else kinds[0]) for each in terms]


def _add(left: Any, right: Any) -> object:
    return total([left, right])


_ARITHMETIC: dict[type[ast.operator], tuple[str, Callable[[Any, Any], object], dict[tuple[str, str], FieldType]]] = {
    ast.Add: ("+", _add, {(MONEY, MONEY): MONEY}),
    ast.Sub: ("-", subtract, {(MONEY, MONEY): MONEY}),
    ast.Mult: ("*", multiply, {(MONEY, NUMBER): MONEY, (NUMBER, MONEY): MONEY}),
    ast.Div: ("/", divide, {(MONEY, NUMBER): MONEY, (MONEY, MONEY): NUMBER}),
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def arithmetic(sign: ast.operator, left: Term, right: Term) -> Term:
    if type(sign) not in _ARITHMETIC:
        raise ValueError("has an operator other than + - * /")
    symbol, function, with_money = _ARITHMETIC[type(sign)]
    left, right = left.quantity, right.quantity
    if not (kind := {**with_money, (NUMBER, NUMBER): NUMBER}.get((left.type, right.type))):
        raise ValueError(f"cannot work out {left.type} {symbol} {right.type}; amount(x) gives an amount's number")
    return applied(kind, function, left, right)


def comparison(sign: ast.cmpop, left: Term, right: Term) -> Term:
    if not (compare := _COMPARISONS.get(type(sign))):
        raise ValueError("has a comparison other than == != < <= > >=")
    # Zero is the same in every currency.
    has_zero = {left.type, right.type} == {MONEY, NUMBER} and 0 in (left.literal, right.literal)
    is_equality = isinstance(sign, ast.Eq | ast.NotEq)
    sides = [left, right] if has_zero else alike([left, right], FieldType.TEXT if is_equality else NUMBER)
    return applied(BOOLEAN, lambda *values: compare(*comparable(values)), *sides)


def _extreme(pick: Callable[[Sequence[Any]], object]) -> Callable[..., Term]:
    def build(*terms: Term) -> Term:
        same = alike(terms, NUMBER)
        return applied(same[0].type, lambda *values: pick(values), *same)

    return build


def _coalesce(*terms: Term) -> Term:
    same = alike(terms)

    def evaluate(get: Getter, clock: Clock) -> object:
        return next((value for term in same if (value := term.evaluate(get, clock)) is not None), None)

    return Term(same[0].type, evaluate)


def _on_number(term: Term, function: Callable[[Decimal], Decimal]) -> Term:
    def apply(value: object) -> object:
        return like(value, function(*comparable([value])))

    return applied(term.quantity.type, apply, term.quantity)


def _abs(term: Term) -> Term:
    return _on_number(term, EXACT.abs)


def negation(term: Term) -> Term:
    return _on_number(term, EXACT.minus)


def _round(term: Term, decimals: Term | None = None) -> Term:
    places: Any = decimals.literal if decimals else 0
    if places not in range(MAX_DECIMALS + 1):
        raise ValueError(f"must round to a whole number of decimals, from 0 to {MAX_DECIMALS}")
    return _on_number(term, lambda number: number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, EXACT))


def _days_since(term: Term) -> Term:
    moment = term.read_as(FieldType.TIME)

    def evaluate(get: Getter, clock: Clock) -> object:
        return (then := moment.evaluate(get, clock)) and Decimal(clock.days_since(then))

    return Term(NUMBER, evaluate)


def _amount(term: Term) -> Term:
    return applied(NUMBER, operator.attrgetter("amount"), term.read_as(MONEY))


# Each with the fewest and the most terms that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Term], int, int]] = {
    "min": (_extreme(least), 2, 20),
    "max": (_extreme(greatest), 2, 20),
    "coalesce": (_coalesce, 2, 20),
    "abs": (_abs, 1, 1),
    "round": (_round, 1, 2),
    "days_since": (_days_since, 1, 1),
    "amount": (_amount, 1, 1),
}
