"""What a column's values say about it, when its name says nothing."""

from datetime import date

import polars as pl

from ...model.mapping import ColumnRole as Role
from .headers import words
from .ids import without_blanks
from .vocabulary import FOREIGN

SAMPLE = 20_000
# Fewer values than this prove nothing about a range or a variety.
ENOUGH = 20
_SHAPES = {
    Role.EMAIL: r"^[^@\s]+@[^@\s]+\.\w+$",
    Role.PHONE: r"^(\+[0-9][0-9 ()./-]{7,18}|\(?[0-9]{3}\)?[ .-][0-9]{3}[ .-][0-9]{4})$",
    Role.GENDER: r"(?i)^(m|f|w|male|female|man|woman|männlich|weiblich|homme|femme|hombre|mujer|maschio|femmina)$",
    Role.POSTAL_CODE: r"(?i)^([a-z]{1,2}[0-9][a-z0-9]? ?[0-9][a-z]{2}|[a-z][0-9][a-z] ?[0-9][a-z][0-9]"
    r"|[0-9]{5}-[0-9]{4})$",
    Role.LINE1: r"(?i)^[0-9]+\w?,? .*\b(street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|place|close|court|rue)\b"
    r"|(stra(ss|ß)e|str\.|weg|platz|straat) [0-9]+",
}
# The least that a value needs. `Email` may well head a column of yes and no.
NEEDS = {
    Role.EMAIL: r"@|^[0-9a-fA-F]{32,}$",
    Role.PHONE: r"([0-9].*){3}",
    Role.BIRTH_DATE: r"[0-9]",
    Role.UPDATED_AT: r"([0-9].*){4}",
    Role.LINE1: r"^[^@]*$",
}
_NAME = r"^\p{L}[\p{L}'’. -]*$"


def sample(cells: pl.Series) -> pl.Series:
    return cells.gather_every(cells.count() // SAMPLE + 1).drop_nulls()


def is_foreign(header: str) -> bool:
    return not FOREIGN.isdisjoint(words(header))


def share(cells: pl.Series, pattern: str) -> float:
    return int(cells.str.contains(pattern).sum()) / max(cells.count(), 1)


def contradict(cells: pl.Series, role: Role) -> bool:
    return without_blanks(cells).count() > 0 and share(cells, NEEDS[role]) == 0


def role_of(cells: pl.Series) -> Role | None:
    for role, pattern in _SHAPES.items():
        if share(cells, pattern) >= 0.7 and (role is not Role.GENDER or cells.drop_nulls().n_unique() > 1):
            return role
    if cells.count() >= ENOUGH and share(cells, r"^[0-9]{1,4}[-/.]\w{1,3}[-/.][0-9]{1,4}$") >= 0.8:
        return Role.BIRTH_DATE if _are_birth_years(cells.str.extract(r"([0-9]{4})").cast(pl.Int64)) else None
    return None


def given_name_share(cells: pl.Series) -> float | None:
    """How many values start with a well-known given name. None if they are not names at all."""
    if share(cells, _NAME) < 0.8:
        return None
    from nicknames import NickNamer

    lookup = NickNamer().nickname_lookup
    given = {*lookup, *(nickname for nicknames in lookup.values() for nickname in nicknames)}
    return int(cells.str.to_lowercase().str.extract(r"^(\p{L}+)").is_in(given).sum()) / cells.count()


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
