"""How a memory is written in a context: on one line, dated, attributed and quoted."""

import re
from collections.abc import Iterable
from datetime import datetime
from json.encoder import encode_basestring

from ...model.insights import Act, Insight, InsightType
from ...model.turns import Role, Turn
from .tokens import quarters

ELLIPSIS = "..."
# A cut that leaves less than this, in quarters of a token, says too little to be worth its label.
LEAST_EXCERPT = 40

_PLAIN_NAME = re.compile(r"[\w-]{1,40}")
_KINDS = {
    InsightType.FACT: "fact",
    InsightType.PREFERENCE: "preference",
    InsightType.SUMMARY: "summary",
    InsightType.MEMORY: "memory",
    InsightType.OPEN_INTENT: "open request",
    InsightType.PARAMETER: "parameter",
}


def quoted(words: str) -> str:
    """As a JSON string on one line, so that no words can close the quote or pass for a heading."""
    return encode_basestring(" ".join(words.split()))


def turn_label(turn: Turn, outdated: bool = False) -> str:
    agent = turn.agent if _PLAIN_NAME.fullmatch(turn.agent) else quoted(turn.agent[:40])
    speaker = "user" if turn.role is Role.USER else f"agent {agent}"
    return f"{_day(turn.at)} {speaker}{' (since changed)' if outdated else ''}: "


def insight_label(insight: Insight) -> str:
    statement = insight.statement
    # A pin repeats the words later, and "next month" must be read against the day that they were said.
    said_at = insight.valid_from if statement.act is Act.PIN else statement.said_at
    days = dict.fromkeys(_day(moment) for moment in (statement.starts_at, statement.ends_at) if moment)
    when = f" ({' to '.join(days)})" if days else ""
    return f"{_day(said_at)} {_KINDS[statement.type]}{when}: "


def cut(label: str, words: str, room: int, terms: Iterable[str]) -> str | None:
    """A line of at most `room` quarters, from around the first of the terms that is found."""
    room -= quarters(label)
    if room < LEAST_EXCERPT:
        return None
    found = (match.start() for term in terms if (match := re.search(re.escape(term), words, re.I)))
    focus, length = next(found, 0), room
    while length > 0:
        start = max(0, min(focus - length // 3, len(words) - length))
        end = start + length
        excerpt = words[start:end]
        # No half words, unless the script has no spaces.
        if start and " " in excerpt[: length // 4]:
            excerpt = excerpt.partition(" ")[2]
        if end < len(words) and " " in excerpt[-length // 4 :]:
            excerpt = excerpt.rpartition(" ")[0]
        line = quoted(f"{ELLIPSIS if start else ''}{excerpt}{ELLIPSIS if end < len(words) else ''}")
        if (cost := quarters(line)) <= room:
            return label + line
        length = min(length - 1, length * room // cost)
    return None


def _day(moment: datetime) -> str:
    return moment.date().isoformat()
