"""Streets, regions and countries."""

import json
import re
from functools import cache
from pathlib import Path

from .text import PLACEHOLDERS, from_lines, replace_words, to_lines, to_words, words

_NO_STREETS = PLACEHOLDERS | {
    "no fixed abode",
    "nfa",
    "homeless",
    "no address",
    "same",
    "same as above",
    "general delivery",
}
_TRAILING_NUMBER = re.compile(r"\n(?!po box|apt|ste|unit)([a-z][a-z ]*) (\d+[a-z]?)(?=\n)")
_STEM = re.compile(
    r"\n(?:[^\n]*?(?<!ste )(?<!apt )\b(\d+)[a-z]? (?:[nsew] |rue |de |la |via |calle |st )*([a-z\d]{2,4})|)[^\n]*(?=\n)"
)


@cache
def _table(name: str) -> dict[str, str]:
    """From each spelling to its standard form."""
    standards: dict[str, str] = json.loads((Path(__file__).parent / "places.json").read_text("utf-8"))[name]
    return {spelling: standard for standard, spellings in standards.items() for spelling in spellings.split(",")}


def streets(values: list[str]) -> list[str]:
    """Abbreviated, with the house number first."""
    text = to_words(to_lines(values)).replace("p o box", "po box")
    text = replace_words(
        text.replace("strasse", " st").replace("str ", " st ").replace("str\n", " st\n"), _table("streets")
    )
    return from_lines(_TRAILING_NUMBER.sub(lambda found: f"\n{found[2]} {found[1]}", text), _NO_STREETS)


def units(values: list[str]) -> list[str]:
    """A second address line. Flat 2, Apt 2 and #2 are one door."""
    return from_lines(replace_words(to_lines(streets(values)), {"apt": "", "ste": "", "unit": "", "no": ""}))


def stems(streets: list[str]) -> list[str]:
    """The house number and the start of the street's name, wherever in the line they are."""
    found = _STEM.findall(to_lines(streets))
    return [
        f"{number} {name}" if number else street[:12] for (number, name), street in zip(found, streets, strict=True)
    ]


def street_codes(postal_codes: list[str]) -> list[str]:
    """Only the postal codes that cover a few doors: British, Canadian, Dutch and Irish ones, and ZIP+4."""
    return [code if len(code) >= 9 or (len(code) >= 5 and not code[-3:].isdigit()) else "" for code in postal_codes]


def regions(values: list[str]) -> list[str]:
    return [_table("regions").get(value, value) for value in words(values)]


def countries(values: list[str]) -> list[str]:
    return [_table("countries").get(value, value) for value in words(values)]


def issuers(values: list[str]) -> list[str]:
    return regions(countries(values))
