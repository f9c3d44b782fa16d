"""Numbers and amounts in any common spelling. The decimal mark is settled for a whole column."""

import re
import unicodedata
from collections.abc import Iterable

import polars as pl

from ...model.errors import InvalidInput
from ...model.scalars import FieldType, read_as
from .table import Table

# Only those that one currency has to itself.
_SYMBOLS = {
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "₪": "ILS",
    "R$": "BRL",
    "US$": "USD",
}
# Each may stand for these.
_SHARED_SYMBOLS = {
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP"},
    "¥": {"JPY", "CNY"},
}
_UNIT = re.compile("|".join([*map(re.escape, [*_SYMBOLS, *_SHARED_SYMBOLS]), "(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])"]))


def _spelling(mark: str, group: str) -> re.Pattern[str]:
    # India groups by twos above the thousands.
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}\s'’][0-9]{{2,3}})*[{group}\s'’][0-9]{{3}}"
    return re.compile(rf"([+-]?)\s*({whole})(?:[{mark}]([0-9]*))?([eE][+-]?[0-9]+)?")


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def read_number(text: str, mark: str) -> str | None:
    """As plain digits with a point, so that nothing is rounded. Ledgers put a minus last, or use brackets."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if text.endswith("-"):
        text = f"-{text[:-1].strip()}"
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1].strip()}"
    if len(text) > 100 or not (found := _SPELLINGS[mark].fullmatch(text)) or not (found[2] or found[3]):
        return None
    return f"{found[1]}{re.sub('[^0-9]', '', found[2]) or 0}{f'.{found[3]}' if found[3] else ''}{found[4] or ''}"


def read_amount(text: str, mark: str, stated: str | None, usual: str | None) -> str:
    """`stated` is the row's own currency, and `usual` the field's. Raises a ValueError that says what is wrong."""
    units = _UNIT.findall(text)
    if len(units) > 1 or (number := read_number(_UNIT.sub("", text), mark)) is None:
        raise ValueError("is not an amount")
    stated = stated and _SYMBOLS.get(stated, stated.upper())
    unit = units[0].upper() if units else None
    if unit in _SHARED_SYMBOLS:
        if (stated or usual) not in _SHARED_SYMBOLS[unit]:
            raise ValueError(f"has the sign {unit}, and no currency is given that it could stand for")
        unit = None
    # Such as the `net` of `net 12`.
    elif units and units[0].isalpha() and not units[0].isupper() and unit not in (stated, usual):
        raise ValueError("is not an amount")
    own = unit and _SYMBOLS.get(unit, unit)
    if own and stated and own != stated:
        raise ValueError("is not in the currency that its row names")
    if not (currency := own or stated or usual):
        raise ValueError("has no currency: add a column for it, or give the field one")
    if read_as(FieldType.MONEY, f"0 {currency}") is None:
        raise ValueError("has a currency that is not a code of three letters")
    return f"{number} {currency}"


def _marks(cells: pl.Series) -> tuple[dict[str, str], str | None]:
    """For each mark, a value that only it can read. Then a value that the two read differently."""
    proofs: dict[str, str] = {}
    doubt = None
    for value in cells.filter(cells.str.contains("[.,．，]")).unique(maintain_order=True):
        readings = {mark: read_number(_UNIT.sub("", value), mark) for mark in _SPELLINGS}
        if all(readings.values()):
            doubt = doubt or value
        elif any(readings.values()):
            proofs.setdefault("." if readings["."] else ",", value)
    return proofs, doubt


def decimal_marks(table: Table, columns: Iterable[str], given: str | None) -> dict[str, str]:
    """The `given` one, else what a column's values prove, else what the other columns' do, else it is asked for."""
    if given:
        return dict.fromkeys(columns, given)
    found = {name: _marks(table.text(name)) for name in columns}
    elsewhere = {mark for proofs, _ in found.values() for mark in proofs}
    marks: dict[str, str] = {}
    for name, (proofs, doubt) in found.items():
        is_typed = table.typed is not None and table.typed.schema.get(name, pl.String()).is_numeric()
        proved = {"."} if is_typed else set(proofs) or (elsewhere if doubt else {"."})
        if len(proved) != 1:
            fault = "{!r} and {!r} have different decimal marks".format(*proofs.values()) if proofs else None
            raise InvalidInput(
                f"{table.name}, column {name!r}: {fault or f'{doubt!r} could have decimals or thousands'}.",
                "Name the decimal mark, with --decimal . or --decimal ,",
                "decimal",
            )
        (marks[name],) = proved
    return marks
