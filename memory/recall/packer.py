"""Puts turns and insights on a page, and never the same words twice."""

from collections.abc import Iterable, Sequence

from ...model.recall import SourceType
from .lines import Line, cost
from .page import EARLIER, LATEST, PROFILE, Entry, Page
from .profile import Profile
from .transcript import Transcript

# The terms to cut a long text around, or None to skip it instead.
Around = Sequence[str] | None
# A turn's row, or the complement of an insight's index, and its relevance.
Ranked = tuple[int, float]

SHORTEST_LINE = 24
# A half-full page is given up once this many in a row have not fitted.
PATIENCE = 8


class Packer:
    """Each method spends at most `limit` on a memory, and says whether it is now on the page."""

    def __init__(self, page: Page, transcript: Transcript, profile: Profile) -> None:
        self._page, self._transcript, self._profile = page, transcript, profile
        # By row and by index. A turn has None when other lines say it all.
        self._turns: dict[int, Entry | None] = {}
        self._insights: dict[int, Entry] = {}
        self._said: set[str] = set()
        self._cut: list[tuple[Entry, Line, Sequence[str]]] = []

    @property
    def count(self) -> int:
        return len(self._turns) + len(self._insights)

    def fill(self, ranked: Iterable[Ranked], limit: int, around: Around = None) -> list[Ranked]:
        """Takes them in order, and returns those that did not fit."""
        page, sections, dated, misses = self._page, self._profile.sections, self._profile.dated, 0
        skipped: list[Ranked] = []
        for row, score in ranked:
            # An insight that says all that its message does, and dates the event too, goes in its place.
            if (index := dated.get(row)) is not None:
                self.insight(index, sections[index], score, "relevant", limit)
            if (
                self.turn(row, EARLIER, score, "relevant", limit, around)
                if row >= 0
                else self.insight(~row, sections[~row], score, "relevant", limit, around)
            ):
                misses = 0
                continue
            skipped.append((row, score))
            misses += 1
            if page.room < SHORTEST_LINE or misses >= (PATIENCE if page.room < limit else 8 * PATIENCE):
                break
        return skipped

    def turn(self, row: int, section: str, score: float, reason: str, limit: int, around: Around = None) -> bool:
        if row in self._turns:
            return True
        profile = self._profile
        line = profile.marked_line(row) if row in profile.marked else self._transcript.lines[row]
        shown = [at for at in profile.quoting[row] if at in self._insights] if row in profile.quoting else ()
        if section != LATEST and (line.gist in self._said or (shown and profile.stand_for(row, shown))):
            self._turns[row] = None
            return True
        if not (entry := self._write(line, section, score, reason, limit, around)):
            return False
        if section == LATEST:
            entry.order = self._transcript.turns[row].position
        self._turns[row] = entry
        self._said.add(line.gist)
        for index in shown:
            if index not in profile.essential and (words := profile.lines[index].gist) in entry.text:
                self._page.rewrite(self._insights[index], words, 0)
        return True

    def insight(self, index: int, section: str, score: float, reason: str, limit: int, around: Around = None) -> bool:
        if index in self._insights:
            return True
        line = self._profile.lines[index]
        source = self._turns.get(self._profile.sources.item(index))
        if source and line.gist in source.text:
            entry = Entry(line.gist, line.source_type, [*line.message_ids], 0.0, reason, line.insight)
            self._page.mention(entry)
        elif not (entry := self._write(line, section, score, reason, limit, around)):
            return False
        if section == LATEST:
            # Before the turns, which go by position there.
            entry.order -= 1e12
        self._insights[index] = entry
        return True

    def name(self, name: str, score: float, limit: int) -> bool:
        line = Line("name: ", name, SourceType.PROFILE, [], float("-inf"))
        return bool(self._write(line, PROFILE, score, "name", limit, None))

    def lengthen(self) -> None:
        """Gives the room that is left to what was cut."""
        for entry, line, around in self._cut:
            text = entry.cost and line.cut(entry.cost + self._page.room, around)
            held = (each.text for each in self._insights.values() if not each.cost and each.text in entry.text)
            if text and len(text) > len(entry.text) and all(each in text for each in held):
                self._page.rewrite(entry, text, cost(text))
        self._cut = []

    def _write(self, line: Line, section: str, score: float, reason: str, limit: int, around: Around) -> Entry | None:
        text, size, room = line.text, line.cost, self._page.room_in(section)
        if too_long := size > room or size > limit:
            if around is None or not (text := line.cut(min(room, limit), around)):
                return None
            size = cost(text)
        ids = [*line.message_ids]
        entry = Entry(text, line.source_type, ids, score, reason, line.insight, line.turn, size, line.order)
        self._page.add(section, entry)
        if too_long:
            self._cut.append((entry, line, around or ()))
        return entry
