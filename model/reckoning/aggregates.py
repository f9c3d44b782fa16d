"""Checks an aggregate against its engagement type, and takes it over a person's engagements."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from ..calculations import Aggregate, Function, Group, Problem
from ..clock import Clock, span_of
from ..engagements import Engagement, EngagementType
from ..errors import InvalidInput
from ..filters import compile_condition, type_in
from ..scalars import FieldType, Money, read_as, to_json
from .arithmetic import Undefined, divide, greatest, least, total

_QUANTITIES = (FieldType.NUMBER, FieldType.MONEY)
_ORDERED = (*_QUANTITIES, FieldType.DATE, FieldType.TIME, FieldType.TEXT)
_SUITED = {Function.SUM: _QUANTITIES, Function.AVERAGE: _QUANTITIES, Function.MIN: _ORDERED, Function.MAX: _ORDERED}
# Each takes the values, oldest first. There is at least one.
_FUNCTIONS: dict[Function, Callable[[Sequence[Any]], object]] = {
    Function.COUNT: lambda values: Decimal(len(values)),
    Function.SUM: total,
    Function.AVERAGE: lambda values: divide(total(values), Decimal(len(values))),
    Function.MIN: least,
    Function.MAX: greatest,
    Function.FIRST: lambda values: values[0],
    Function.LAST: lambda values: values[-1],
    Function.DISTINCT: lambda values: Decimal(len(set(values))),
}


class Aggregator:
    def __init__(self, aggregate: Aggregate, declared: EngagementType, parent: EngagementType | None) -> None:
        types, function = declared.field_types(parent), aggregate.function
        if aggregate.field is None and function is not Function.COUNT:
            raise InvalidInput(f"aggregate.field: {function} needs a field.", "Name one.", "aggregate.field")
        self._field = aggregate.field or "id"
        self._field_type = type_in(types, self._field, "aggregate.field")
        if self._field_type not in _SUITED.get(function, FieldType):
            raise InvalidInput(
                f"aggregate.field: {self._field!r} is of type {self._field_type}, which has no {function}.",
                f"Use a field of type {' or '.join(_SUITED[function])}.",
                "aggregate.field",
            )
        try:
            self.span = None if aggregate.window is None else span_of(aggregate.window)
        except ValueError as error:
            raise InvalidInput(f"aggregate.window: {error}.", "Correct it.", "aggregate.window") from None
        self._test = compile_condition(aggregate.where, types, "aggregate.where")
        self._dimensions = {name: type_in(types, name, "aggregate.dimensions") for name in aggregate.dimensions}
        self._function = _FUNCTIONS[function]
        self.engagement_type = declared.name
        self.type = FieldType.NUMBER if function in (Function.COUNT, Function.DISTINCT) else self._field_type
        self._of_none: object = None
        if function in (Function.COUNT, Function.DISTINCT, Function.SUM):
            currency = next((each.currency for each in declared.fields if each.name == self._field), None)
            self._of_none = Decimal() if self.type is FieldType.NUMBER else currency and Money(Decimal(), currency)

    def counted(self, engagements: Sequence[Engagement], clock: Clock) -> list[Engagement]:
        span = self.span
        return [
            each
            for each in engagements
            if (span is None or clock.is_within_last(each.occurred_at, span)) and self._test(each.get, clock)
        ]

    def over(self, counted: Sequence[Engagement]) -> tuple[object, Problem | None, tuple[Group, ...]]:
        """From those that count, oldest first. Where currencies are mixed, each gets groups of its own."""
        read = ((each, read_as(self._field_type, each.get(self._field))) for each in counted)
        valued = [(each, value) for each, value in read if value is not None]
        if not valued:
            return self._of_none, None, ()
        try:
            whole = self._function([value for _, value in valued])
        except Undefined as undefined:
            return None, undefined.problem, self._groups(valued, {f"{self._field}.currency": FieldType.TEXT})
        return whole, None, self._groups(valued, {}) if self._dimensions else ()

    def _groups(self, valued: Sequence[tuple[Engagement, Any]], more: dict[str, FieldType]) -> tuple[Group, ...]:
        dimensions = self._dimensions | more
        groups: defaultdict[tuple[Any, ...], list[Any]] = defaultdict(list)
        for engagement, value in valued:
            groups[tuple(read_as(kind, engagement.get(name)) for name, kind in dimensions.items())].append(value)
        return tuple(
            Group(dict(zip(dimensions, map(to_json, key), strict=True)), to_json(self._function(groups[key])))
            for key in sorted(groups, key=lambda key: [*map(_rank, key)])
        )


def _rank(value: Any) -> tuple[Any, ...]:
    if value is None:
        return (1,)
    return (0, value.currency, value.amount) if isinstance(value, Money) else (0, value)
