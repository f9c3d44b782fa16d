"""How a memory is written in a context: on one line, dated, attributed and quoted."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from json.encoder import encode_basestring

from ...model.insights import Act, Insight, InsightType
from ...model.recall import SourceType
from ...model.turns import Role, Turn
from .tokens import quarters

ELLIPSIS = "..."
# A cut that leaves less than this, in quarters of a token, says too little to be worth its label.
LEAST_EXCERPT = 24

_PLAIN_NAME = re.compile(r"[\w-]{1,40}")
_KINDS = {kind: kind.lower() for kind in InsightType} | {InsightType.OPEN_INTENT: "open request"}


def quoted(words: str) -> str:
    """As a JSON string on one line, so that no words can close the quote or pass for a heading."""
    return encode_basestring(" ".join(words.split()))


def cost(text: str) -> int:
    """With the line break."""
    return quarters(text) + 1


class Line:
    __slots__ = ("_label", "_words", "cost", "gist", "insight", "message_ids", "order", "source_type", "text", "turn")

    def __init__(self, label: str, words: str, source_type: SourceType, message_ids: list[str], order: float) -> None:
        self._label, self._words = label, words
        self.source_type, self.message_ids, self.order = source_type, message_ids, order
        self.text = label + quoted(words)
        self.cost = cost(self.text)
        # What another line must hold to make this one needless.
        self.gist = self.text
        self.insight: Insight | None = None
        self.turn: Turn | None = None

    @classmethod
    def of_turn(cls, turn: Turn, words: str, outdated: bool = False) -> "Line":
        if turn.role is Role.USER:
            speaker = "user (since changed)" if outdated else "user"
        else:
            speaker = f"agent {turn.agent if _PLAIN_NAME.fullmatch(turn.agent) else quoted(turn.agent[:40])}"
        order = turn.at.timestamp() + turn.position * 1e-6
        line = cls(f"{_day(turn.at)} {speaker}: ", words, SourceType.CONVERSATION, [turn.id], order)
        # An agent that repeats itself adds nothing, where the owner's words on another day may.
        line.gist, line.turn = line.text if turn.role is Role.USER else words, turn
        return line

    @classmethod
    def of_insight(cls, insight: Insight, message_ids: list[str]) -> "Line":
        statement = insight.statement
        # A pin repeats the words later, and "next month" must be read against the day that they were said.
        said_at = insight.valid_from if statement.act is Act.PIN else statement.said_at
        label = f"{_day(said_at)} {_KINDS[statement.type]}{_period(statement.starts_at, statement.ends_at)}: "
        source = SourceType.CONVERSATION if statement.type is InsightType.SUMMARY else SourceType.PROFILE
        line = cls(label, statement.text, source, message_ids, said_at.timestamp())
        line.gist, line.insight = line.text[len(label) + 1 : -1], insight
        return line

    def cut(self, room: int, around: Iterable[str]) -> str | None:
        """At a cost of at most `room`, from around the first of the terms that is found."""
        if self.cost <= room:
            return self.text
        room -= cost(self._label)
        if room < LEAST_EXCERPT:
            return None
        words = " ".join(self._words.split())
        lowered = words.lower()
        # A stem may end in a letter that the word lacks.
        found = (lowered.find(term.lower().removesuffix("i")) for term in around)
        focus, length = next((start for start in found if start >= 0), 0), min(room, len(words))
        while length > 0:
            excerpt = quoted(_excerpt(words, focus, length))
            if (size := quarters(excerpt)) <= room:
                return self._label + excerpt
            length = min(length - 1, length * room // size)
        return None


class Lines(dict[int, Line]):
    """Each is written when first wanted."""

    def __init__(self, write: Callable[[int], Line]) -> None:
        self._write = write

    def __missing__(self, index: int) -> Line:
        line = self[index] = self._write(index)
        return line


def _excerpt(words: str, focus: int, length: int) -> str:
    start = max(0, min(focus - length // 3, len(words) - length))
    excerpt, goes_on = words[start : start + length], start + length < len(words)
    # No half words, unless the script has no spaces.
    if start and " " in excerpt[: length // 4]:
        excerpt = excerpt.partition(" ")[2]
    if goes_on and " " in excerpt[-length // 4 :]:
        excerpt = excerpt.rpartition(" ")[0]
    return f"{ELLIPSIS if start else ''}{excerpt}{ELLIPSIS if goes_on else ''}"


def _period(start: datetime | None, end: datetime | None) -> str:
    last = end - timedelta.resolution if start and end and end > start else end
    days = dict.fromkeys(_day(moment) for moment in (start, last) if moment)
    return f" ({' to '.join(days)})" if days else ""


def _day(moment: datetime) -> str:
    return moment.date().isoformat()
