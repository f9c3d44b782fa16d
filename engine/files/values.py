"""What a column's values say about it, when its name says nothing."""

from datetime import date

import polars as pl

from ...model.mapping import ColumnRole as Role
from .headers import words
from .vocabulary import FOREIGN

SAMPLE = 2_000
# Fewer values than this prove nothing about a range or a variety.
ENOUGH = 20
_SHAPES = {
    Role.EMAIL: r"^[^@\s]+@[^@\s]+\.\w+$",
    Role.PHONE: r"^(\+[0-9][0-9 ()./-]{7,18}|\(?[0-9]{3}\)?[ .-][0-9]{3}[ .-][0-9]{4})$",
    Role.GENDER: r"(?i)^(m|f|w|male|female|man|woman|männlich|weiblich|homme|femme|hombre|mujer|maschio|femmina)$",
    Role.POSTAL_CODE: r"(?i)^([a-z]{1,2}[0-9][a-z0-9]? ?[0-9][a-z]{2}|[a-z][0-9][a-z] ?[0-9][a-z][0-9]|[0-9]{5}-[0-9]{4})$",
    Role.LINE1: r"(?i)^[0-9]+\w?,? .*\b(street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|place|close|court|rue)\b"
    r"|(stra(ss|ß)e|str\.|weg|platz|straat) [0-9]+",
}
_NAME = r"^\p{L}[\p{L}'’. -]*$"


def sample(cells: pl.Series) -> pl.Series:
    """Evenly spread values, the same ones whatever the order of the rows."""
    return cells.drop_nulls().sort().gather_every(cells.count() // SAMPLE + 1)


def is_foreign(header: str) -> bool:
    return not FOREIGN.isdisjoint(words(header))


def share(cells: pl.Series, pattern: str) -> float:
    return cells.str.contains(pattern).sum() / max(cells.count(), 1)


def role_of(cells: pl.Series) -> Role | None:
    for role, pattern in _SHAPES.items():
        if share(cells, pattern) >= 0.7 and (role is not Role.GENDER or cells.drop_nulls().n_unique() > 1):
            return role
    if cells.count() >= ENOUGH and share(cells, r"^[0-9]{1,4}[-/.]\w{1,3}[-/.][0-9]{1,4}$") >= 0.8:
        return Role.BIRTH_DATE if _are_birth_years(cells.str.extract(r"([0-9]{4})").cast(pl.Int64)) else None
    return None


def name_role_of(cells: pl.Series) -> Role | None:
    """Tells given names, surnames and whole names apart by how many start with a well-known given name."""
    if share(cells, _NAME) < 0.8:
        return None
    from nicknames import NickNamer

    lookup = NickNamer().nickname_lookup
    given = {*lookup, *(nickname for nicknames in lookup.values() for nickname in nicknames)}
    known = cells.str.to_lowercase().str.extract(r"^(\p{L}+)").is_in(given).sum() / cells.count()
    if known < 0.3:
        return Role.LAST_NAME
    return Role.FULL_NAME if share(cells, r"\S \S") > 0.7 else Role.FIRST_NAME


def date_part_of(cells: pl.Series) -> Role | None:
    numbers = cells.str.strip_suffix(".0").cast(pl.Int64, strict=False).drop_nulls()
    if len(numbers) < max(ENOUGH, 0.9 * cells.count()):
        return None
    if _are_birth_years(numbers):
        return Role.BIRTH_YEAR
    for role, above, top in ((Role.BIRTH_MONTH, 8, 12), (Role.BIRTH_DAY, 20, 31)):
        if numbers.is_between(1, top).sum() >= 0.9 * len(numbers) and (numbers > above).any():
            return role
    return None


def _are_birth_years(years: pl.Series) -> bool:
    """Births spread over decades and lie well in the past, unlike orders and sign-ups."""
    early, middle, late = (years.quantile(part) or 0 for part in (0.1, 0.5, 0.9))
    this_year = date.today().year
    return early >= 1800 and late <= this_year and middle <= this_year - 20 and late - early >= 20
