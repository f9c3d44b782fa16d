"""Decimal arithmetic on numbers and amounts, in which two currencies never meet."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from functools import reduce
from typing import Any, cast

from ..calculations import Problem
from ..scalars import MAX_DECIMALS, Money

# A quotient of money, such as a third, is rounded half to even at this many decimals.
QUOTIENT_DECIMALS = 6

EXACT = Context(prec=70, Emax=299, Emin=-299)


class Undefined(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def comparable(values: Iterable[Any]) -> list[Any]:
    """Amounts of one currency lose it, so that they can be compared or added."""
    values = list(values)
    if len({each.currency for each in values if isinstance(each, Money)}) > 1:
        raise Undefined(Problem.MIXED_CURRENCIES)
    return [each.amount if isinstance(each, Money) else each for each in values]


def _decimals(number: Decimal) -> int:
    return -cast(int, number.as_tuple().exponent)


def rounded(number: Decimal, decimals: int) -> Decimal:
    return EXACT.quantize(number, Decimal(1).scaleb(-decimals)) if _decimals(number) > decimals else number


def like(model: Any, number: Decimal, decimals: int = MAX_DECIMALS) -> Any:
    """The number as an amount, if the model is one."""
    return Money(rounded(number, decimals), model.currency) if isinstance(model, Money) else number


def total(values: Sequence[Any]) -> Any:
    return like(values[0], reduce(EXACT.add, comparable(values)))


def subtract(left: Any, right: Any) -> Any:
    return like(left, EXACT.subtract(*comparable([left, right])))


def multiply(left: Any, right: Any) -> Any:
    return like(left if isinstance(left, Money) else right, EXACT.multiply(*comparable([left, right])))


def divide(left: Any, right: Any) -> Any:
    """None for a division by zero."""
    above, below = comparable([left, right])
    if not below:
        return None
    quotient = EXACT.divide(above, below)
    return quotient if isinstance(right, Money) else like(left, quotient, max(QUOTIENT_DECIMALS, _decimals(above)))


def least(values: Sequence[Any]) -> Any:
    plain = comparable(values)
    return values[plain.index(min(plain))]


def greatest(values: Sequence[Any]) -> Any:
    plain = comparable(values)
    return values[plain.index(max(plain))]
