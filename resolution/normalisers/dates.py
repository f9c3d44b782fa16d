"""Dates, as YYYY-MM-DD with zeros for an unknown part."""

import re

from .text import from_lines, to_lines

_ISO = re.compile(r"\n *(?:([0-9]{4})[-/.]?([0-9]{2})[-/.]?([0-9]{2}))?[^\n]*(?=\n)")
# What databases and spreadsheets write for "no date".
_PLACEHOLDERS = frozenset(
    {"--", "0000-00-00", "0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "9999-12-31"}
    | {"9999-99-99", "9999-01-01", "1111-11-11"}
)


def dates(values: list[str]) -> list[str]:
    return from_lines(to_lines(["-".join(parts) for parts in _ISO.findall(to_lines(values))]), _PLACEHOLDERS)


def years(dates: list[str]) -> list[str]:
    return ["" if date.startswith("0000") else date[:4] for date in dates]


def days(dates: list[str]) -> list[str]:
    """The day of the year, whichever way round its month and day are."""
    return [
        "" if date.endswith("00-00") else min(date[5:], f"{date[8:]}-{date[5:7]}") if date else "" for date in dates
    ]
