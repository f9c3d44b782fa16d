"""Checks a condition against the types of some fields, and turns it into a test."""

import operator
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, cast

from .clock import Clock, span_of
from .conditions import Condition, Operator
from .errors import InvalidInput
from .scalars import READERS, FieldType, Money, read_as, type_of

# By field name. A name such as `attributes.*`, or just `*`, stands for all that begin so.
Types = Mapping[str, FieldType]
# Gives a field's value, as JSON or as Python: None if it has none, and a list if it has several.
Getter = Callable[[str], object]
Test = Callable[[Getter, Clock], bool]
_Check = Callable[[Any, Clock], bool]

_OPPOSITES = {Operator.NE: Operator.EQ, Operator.NOT_IN: Operator.IN, Operator.MISSING: Operator.EXISTS}
_COMPARISONS = {
    Operator.LT: operator.lt,
    Operator.LTE: operator.le,
    Operator.GT: operator.gt,
    Operator.GTE: operator.ge,
}
_SEARCHES = {Operator.CONTAINS: str.__contains__, Operator.STARTS_WITH: str.startswith}
_WINDOWS: dict[Operator, Callable[[Clock, Any, timedelta], bool]] = {
    Operator.WITHIN_LAST: Clock.is_within_last,
    Operator.WITHIN_NEXT: lambda clock, moment, span: (
        clock.has_reached(moment, -span) and not clock.has_reached(moment)
    ),
    Operator.OLDER_THAN: Clock.has_reached,
}


def type_in(types: Types, field: str, place: str) -> FieldType:
    if kind := types.get(field) or types.get(f"{field.partition('.')[0]}.*") or types.get("*"):
        return kind
    raise InvalidInput(f"{place}: there is no field {field!r}.", f"Use one of {', '.join([*types][:60])}.", place)


def compile_condition(condition: Condition | None, types: Types, place: str = "where") -> Test:
    """Raises InvalidInput, naming the place, for an unknown field, or a value or operator that does not suit it."""
    if condition is None:
        return lambda get, clock: True
    if condition.not_:
        inner = compile_condition(condition.not_, types, f"{place}.not")
        return lambda get, clock: not inner(get, clock)
    if (field := condition.field) is None:
        join = any if condition.all is None else all
        tests = [
            compile_condition(part, types, f"{place}.{join.__name__}.{index}")
            for index, part in enumerate(condition.parts)
        ]
        return lambda get, clock: join(test(get, clock) for test in tests)

    kind, is_opposite = type_in(types, field, place), condition.operator in _OPPOSITES
    try:
        check = _check(_OPPOSITES.get(condition.operator, condition.operator), kind, condition.value)
    except ValueError as error:
        raise InvalidInput(f"{place}: for {field!r}, the value {error}.", "Correct the condition.", place) from None

    def test(get: Getter, clock: Clock) -> bool:
        value = get(field)
        if isinstance(value, list | tuple):
            return any(check(each, clock) for each in cast(list[object], value)) != is_opposite
        return check(value, clock) != is_opposite

    return test


def _reading(kind: FieldType, check: _Check) -> _Check:
    return lambda value, clock: (typed := read_as(kind, value)) is not None and check(typed, clock)


def _require(asked: Operator, kind: FieldType, *suited: FieldType) -> None:
    if kind not in (*suited, FieldType.ANY):
        raise ValueError(f"is of type {kind}, which {asked} cannot test")


def _check(asked: Operator, kind: FieldType, given: object) -> _Check:
    if asked is Operator.EXISTS:
        return lambda value, clock: value is not None
    if window := _WINDOWS.get(asked):
        _require(asked, kind, FieldType.DATE, FieldType.TIME)
        span = span_of(given)
        return _reading(FieldType.TIME, lambda moment, clock: window(clock, moment, span))
    if search := _SEARCHES.get(asked):
        _require(asked, kind, FieldType.TEXT)
        sought = READERS[FieldType.TEXT](given).casefold()
        return _reading(FieldType.TEXT, lambda text, clock: search(text.casefold(), sought))
    if compare := _COMPARISONS.get(asked):
        return _comparison(compare, _bound_type(given) if kind is FieldType.ANY else kind, given)

    wanted: dict[FieldType, set[object]] = {}
    for each in cast(tuple[object, ...], given) if asked is Operator.IN else (given,):
        own = type_of(each) if kind is FieldType.ANY else kind
        wanted.setdefault(own, set()).add(READERS[own](each))
    return lambda value, clock: any(read_as(own, value) in values for own, values in wanted.items())


def _bound_type(given: object) -> FieldType:
    """Times written with different offsets, and amounts, do not sort as their text does."""
    spelt = (kind for kind in (FieldType.TIME, FieldType.MONEY) if read_as(kind, given) is not None)
    return next(spelt, type_of(given))


def _comparison(compare: Callable[[Any, Any], bool], kind: FieldType, given: object) -> _Check:
    if kind is FieldType.BOOLEAN:
        raise ValueError("is true or false, and so has no order")
    if kind is FieldType.MONEY and read_as(FieldType.NUMBER, given) == 0:
        return _reading(kind, lambda money, clock: compare(money.amount, 0))
    bound = READERS[kind](given)
    if isinstance(bound, Money):
        return _reading(kind, lambda money, _: money.currency == bound.currency and compare(money.amount, bound.amount))
    return _reading(kind, lambda value, clock: compare(value, bound))
