"""The types that a field may have, and their values as JSON and as Python."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import StrEnum
from typing import Any, cast

from pydantic import JsonValue

# With these, millions of amounts add up exactly within the precision of `model.arithmetic`.
MAX_WHOLE_DIGITS = 24
MAX_DECIMALS = 18

_NUMBER = re.compile(r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,3})?")
_CURRENCY = re.compile(r"[A-Za-z]{3}")


class FieldType(StrEnum):
    TEXT = "TEXT"
    NUMBER = "NUMBER"
    MONEY = "MONEY"
    BOOLEAN = "BOOLEAN"
    DATE = "DATE"
    TIME = "TIME"
    # Whatever a caller sent, as in a custom attribute. It is read as the type that it is compared with.
    ANY = "ANY"


@dataclass(frozen=True, slots=True)
class Money:
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        return f"{self.amount:f} {self.currency}"


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return str(value)
    raise ValueError("must be text")


def _number(value: object) -> Decimal:
    if isinstance(value, Decimal):
        return value
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300
    if is_number or (isinstance(value, str) and _NUMBER.fullmatch(value.strip())):
        # By way of its text, so that 0.1 is a tenth.
        number = Decimal(str(value))
        if number.adjusted() < 300:
            return number
    raise ValueError("must be a number, such as 12.5")


def currency_code(value: object) -> str:
    if not (isinstance(value, str) and _CURRENCY.fullmatch(value)):
        raise ValueError("a currency must be a code of three letters, such as EUR")
    return value.upper()


def _money(value: object) -> Money:
    if isinstance(value, Money):
        return value
    if isinstance(value, Mapping) and set(parts := cast(Mapping[str, object], value)) == {"amount", "currency"}:
        amount, currency = parts["amount"], parts["currency"]
    elif isinstance(value, str) and len(words := value.split()) == 2:
        amount, currency = reversed(words) if words[0].isalpha() else words
    else:
        raise ValueError('must be an amount with its currency, such as "12.50 EUR"')
    exact = _number(amount)
    if exact.adjusted() >= MAX_WHOLE_DIGITS or cast(int, exact.as_tuple().exponent) < -MAX_DECIMALS:
        raise ValueError(f"an amount has at most {MAX_WHOLE_DIGITS} whole digits and {MAX_DECIMALS} decimals")
    return Money(exact, currency_code(currency))


def _boolean(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    raise ValueError("must be true or false")


def _date(value: object) -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    try:
        return date.fromisoformat(cast(str, value))
    except (TypeError, ValueError):
        raise ValueError("must be a date, such as 2026-03-31") from None


def _time(value: object) -> datetime:
    """A date stands for its first moment in UTC."""
    try:
        if isinstance(value, str):
            value = date.fromisoformat(value) if len(value) <= 10 else datetime.fromisoformat(value)
        if isinstance(value, datetime) and value.tzinfo:
            return value.astimezone(UTC)
        if type(value) is date:
            return datetime.combine(value, time(), UTC)
    except (ValueError, OverflowError):
        pass
    raise ValueError("must be a time with its offset, such as 2026-03-31T09:30:00Z")


# Each gives a value's Python form, or raises a ValueError that says what it must be.
READERS: dict[FieldType, Callable[[object], Any]] = {
    FieldType.TEXT: _text,
    FieldType.NUMBER: _number,
    FieldType.MONEY: _money,
    FieldType.BOOLEAN: _boolean,
    FieldType.DATE: _date,
    FieldType.TIME: _time,
    FieldType.ANY: lambda value: value,
}


def read_as(kind: FieldType, value: object) -> Any:
    """None if there is no value, or none of that type."""
    try:
        return None if value is None else READERS[kind](value)
    except ValueError:
        return None


def type_of(value: object) -> FieldType:
    match value:
        case bool():
            return FieldType.BOOLEAN
        case int() | float() | Decimal():
            return FieldType.NUMBER
        case Money():
            return FieldType.MONEY
        case datetime():
            return FieldType.TIME
        case date():
            return FieldType.DATE
        case _:
            return FieldType.TEXT


def to_json(value: object) -> JsonValue:
    """An amount is text, as a JSON number would not stay exact."""
    match value:
        case Money():
            return {"amount": f"{value.amount:f}", "currency": value.currency}
        case Decimal() if value == value.to_integral_value() and value.adjusted() < 18:
            return int(value)
        case Decimal():
            return float(value) if math.isfinite(value) else None
        case date():
            return value.isoformat()
        case _:
            return cast(JsonValue, value)
