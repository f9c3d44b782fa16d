"""The days that a query asks about, and how near to them something was said."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from .arrays import Scores
from .wording import MONTHS, RECENT

# People speak of a thing a little before it happens, and for longer afterwards.
DAYS_BEFORE = 2
DAYS_AFTER = 7

_MONTHS = {name: number for number, names in enumerate(MONTHS, 1) for name in names.split()}
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?!\d)"
_WRITTEN = re.compile(
    rf"\b(?:(?P<day>{_DAY})(?:st|nd|rd|th)? (?:of )?|(?P<within>in|of|during|since|last|early|late|mid|a|nel) )?"
    rf"(?P<month>{'|'.join(_MONTHS)})\b(?: (?P<later>{_DAY})(?:st|nd|rd|th)?\b)?(?:,? ?(?P<year>{_YEAR})\b)?",
    re.I | re.A,
)
_NUMERIC = re.compile(rf"(?<![\w-])(?P<year>{_YEAR})-(?P<month>\d\d)(?:-(?P<day>\d\d))?(?![\w-])", re.A)
_WHOLE_YEAR = re.compile(rf"\b(?:in|of|during|nel) ({_YEAR})\b", re.I | re.A)
_RECENT = re.compile(rf"\b(?:{'|'.join(RECENT)})\b", re.I | re.A)
# Most queries name no day, and a set tells so faster than the patterns do.
_PIECE = re.compile(r"[a-z]+|19|20")
_CLUES = frozenset({"19", "20", *_MONTHS, *(words.split()[-1] for words in RECENT)})


@dataclass(frozen=True, slots=True)
class Days:
    """Ranges of ordinal days, and the part of the query that names them."""

    ranges: list[tuple[int, int]]
    words: str = ""
    weight: float = 1.0

    def nearness(self, days: Scores) -> Scores:
        first, last = np.array(self.ranges, np.float32).T[:, :, None]
        distance = np.maximum((first - days) / DAYS_BEFORE, (days - last) / DAYS_AFTER).min(axis=0)
        return self.weight * np.exp(-distance.clip(0, 30))


def asked_days(query: str, now: datetime) -> Days | None:
    if _CLUES.isdisjoint(_PIECE.findall(query.lower())):
        return None
    if found := _NUMERIC.search(query):
        return _calendar([int(found["year"])], int(found["month"]), found["day"], "")
    for found in _WRITTEN.finditer(query):
        day = found["day"] or found["later"]
        # On its own, a month's name may be a verb or a person.
        if day or found["year"] or found["within"]:
            years = [int(found["year"])] if found["year"] else [*range(max(now.year - 10, 1), now.year + 1)]
            return _calendar(years, _MONTHS[found["month"].lower()], day, found[0])
    if found := _WHOLE_YEAR.search(query):
        year = int(found[1])
        return Days([(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal())], weight=0.5)
    if found := _RECENT.search(query):
        earliest, latest = RECENT[found[0].lower()]
        return Days([(now.toordinal() - earliest, now.toordinal() - latest)], weight=0.5)
    return None


def _calendar(years: list[int], month: int, day: str | None, words: str) -> Days | None:
    if not 1 <= month <= 12:
        return None
    ranges: list[tuple[int, int]] = []
    for year in years:
        eve = date(year, month, 1).toordinal() - 1
        ranges.append((eve + int(day or 1), eve + int(day or monthrange(year, month)[1])))
    return Days(ranges, words)
