"""Puts turns and insights on a page, and never the same words twice."""

from collections.abc import Sequence

from ...model.insights import Citation, InsightType
from ...model.recall import SourceType
from ...model.turns import Role
from . import lines
from .page import Entry, Page, Section, cost
from .profile import Profile
from .transcript import Transcript


class Packer:
    """Each method takes at most `limit` quarters, cuts to that only if given terms to cut around, and says if it did."""

    def __init__(self, page: Page, transcript: Transcript, profile: Profile) -> None:
        self._page, self._transcript, self._profile = page, transcript, profile
        # What needs no more room, by row and by index: None when other lines say it all.
        self.turns: dict[int, Entry | None] = {}
        self.insights: dict[int, Entry | None] = {}
        self._said: set[str] = set()

    def turn(
        self, row: int, section: Section, score: float, reason: str, limit: int, around: Sequence[str] | None = None
    ) -> bool:
        if row in self.turns:
            return True
        profile, turn = self._profile, self._transcript.turns[row]
        if row in profile.marked:
            line = lines.turn_label(turn, row in profile.outdated) + lines.quoted(profile.redactions.text(turn))
            size = cost(line)
        else:
            line, size = self._transcript.line(row)
        # An agent that repeats itself adds nothing, where the owner's words on another day may.
        said = turn.text if turn.role is Role.AGENT else line
        quoting = profile.quoting.get(row)
        shown = [index for index in quoting if self.insights.get(index)] if quoting else ()
        if section is not Section.LATEST and (said in self._said or (shown and profile.stand_for(row, shown))):
            self.turns[row] = None
            return True
        if size > (room := min(limit, self._page.room_in(section))):
            label = lines.turn_label(turn, row in profile.outdated)
            line = around is not None and lines.cut(label, profile.redactions.text(turn), room - 1, around)
            if not line:
                return False
            size = cost(line)
        order = turn.position if section is Section.LATEST else turn.at.timestamp() + turn.position * 1e-6
        entry = self.turns[row] = Entry(line, size, section, order, score, reason, SourceType.CONVERSATION, [turn.id])
        self._page.add(entry)
        self._said.add(said)
        for index in shown:
            earlier = self.insights[index]
            if earlier and earlier.section is not Section.ESSENTIAL and (words := self._quoted_in(entry, index)):
                self._page.absorb(earlier, words)
        return True

    def insight(
        self, index: int, section: Section, score: float, reason: str, limit: int, around: Sequence[str] | None = None
    ) -> bool:
        if index in self.insights:
            return True
        insight = self._profile.insights[index]
        statement = insight.statement
        source = self.turns.get(self._profile.sources.item(index))
        if source and section is not Section.ESSENTIAL and (line := self._quoted_in(source, index)):
            # Listed for the caller at no cost, after everything that adds words.
            size, score = 0, 0.0
        elif line := self._line(lines.insight_label(insight), statement.text, section, limit, around):
            size = cost(line)
        else:
            return False
        kind = SourceType.CONVERSATION if statement.type is InsightType.SUMMARY else SourceType.PROFILE
        order, ids = statement.said_at.timestamp(), self._ids(insight.citations)
        entry = self.insights[index] = Entry(line, size, section, order, score, reason, kind, ids, insight)
        self._page.add(entry)
        return True

    def name(self, name: str, score: float, limit: int) -> bool:
        if line := self._line("name: ", name, Section.PROFILE, limit, None):
            self._page.add(
                Entry(line, cost(line), Section.PROFILE, float("-inf"), score, "name", SourceType.PROFILE, [])
            )
        return bool(line)

    def summary(self, text: str, indexes: Sequence[int], score: float, limit: int) -> bool:
        """The rolling summary of a conversation, which stands for these summaries of its sessions."""
        insights = [self._profile.insights[index] for index in indexes]
        if line := self._line(lines.insight_label(insights[-1]), text, Section.LATEST, limit, ()):
            ids = self._ids([citation for insight in insights for citation in insight.citations])
            kind = SourceType.CONVERSATION
            self._page.add(Entry(line, cost(line), Section.LATEST, -1, score, "summary", kind, ids, insights[-1]))
            self.insights |= dict.fromkeys(indexes)
        return bool(line)

    def _line(self, label: str, words: str, section: Section, limit: int, around: Sequence[str] | None) -> str | None:
        line, room = label + lines.quoted(words), min(limit, self._page.room_in(section))
        if cost(line) <= room:
            return line
        return None if around is None else lines.cut(label, words, room - 1, around)

    def _quoted_in(self, entry: Entry, index: int) -> str | None:
        words = lines.quoted(self._profile.insights[index].statement.text)[1:-1]
        return words if words in entry.text else None

    def _ids(self, citations: Sequence[Citation]) -> list[str]:
        rows, turns = self._transcript.rows, self._transcript.turns
        keys = dict.fromkeys(citation.turn_key for citation in citations)
        return [turns[rows[key]].id for key in keys if key in rows]
