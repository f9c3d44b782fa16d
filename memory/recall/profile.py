"""The current insights that a read may offer, and how they bear on the turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...model.insights import Act, Citation, Insight, InsightType
from .arrays import Mask, Rows
from .ledger import Fold, Ledger
from .lines import Line, Lines
from .page import EARLIER, PROFILE
from .redactions import Redactions, outside
from .topics import about
from .transcript import Transcript

LASTING = (InsightType.FACT, InsightType.PREFERENCE)
# An insight is scored through this many of the latest messages behind it.
MAX_EVIDENCE = 3
# Insights stand in for a message when they leave at most this much of it unsaid, such as a greeting.
SLACK_CHARACTERS = 12


@dataclass(frozen=True, slots=True)
class Scope:
    summaries: bool
    profile_extraction: bool
    favoured_topics: tuple[str, ...]
    # In a restricted handoff, the one conversation that may be drawn on.
    conversation_id: str | None


class Profile:
    """Arrays are by index into `insights`."""

    def __init__(self, ledger: Ledger, transcript: Transcript, fold: Fold, scope: Scope) -> None:
        self.fold, self.scope, self._transcript = fold, scope, transcript
        self.redactions = Redactions(ledger.statements.values(), fold.at)
        current = (each for each in fold.insights if each.active and self._allowed(each))
        self.insights = [*(current if scope.conversation_id is None else self._within(current, ledger))]
        statements = [insight.statement for insight in self.insights]
        self.rows: Rows = np.array([ledger.rows[statement.id] for statement in statements], np.int64)
        self.lasting: Mask = np.array([statement.type in LASTING for statement in statements], np.bool_)
        self.is_summary: Mask = np.array([each.type is InsightType.SUMMARY for each in statements], np.bool_)
        self.essential = {index for index, each in enumerate(self.insights) if each.pinned or each.statement.critical}
        self.sections = [PROFILE if statement.type in LASTING else EARLIER for statement in statements]
        insights = self.insights
        self.lines = Lines(lambda index: Line.of_insight(insights[index], transcript.ids(insights[index].citations)))
        self.favoured: Mask = about(ledger.lexicon, scope.favoured_topics)[self.rows]
        self.standing = sorted(np.flatnonzero(~self.is_summary).tolist(), key=self._standing, reverse=True)
        self.summaries: list[int] = np.flatnonzero(self.is_summary).tolist()

        # The turns that were cited before they arrived.
        self.awaited: set[str] = set()
        # By turn row, the insights that quote it; and by insight, the turn that it quotes, or -1.
        self.quoting: defaultdict[int, list[int]] = defaultdict(list)
        self.sources: Rows = np.full(len(statements), -1)
        evidence: list[tuple[int, int]] = []
        for index, insight in enumerate(self.insights):
            if insight.statement.type is not InsightType.SUMMARY:
                evidence += [(index, row) for row in self._cited(insight.citations)[-MAX_EVIDENCE:]]
                for row in self._cited(insight.statement.citations[:1]):
                    self.sources[index] = row
                    self.quoting[row].append(index)
        self.evidence: Rows = np.array(evidence, np.int64).reshape(-1, 2).T
        self.dated = {
            row: indexes[0]
            for row, indexes in self.quoting.items()
            if statements[indexes[0]].starts_at and self.stand_for(row, indexes[:1])
        }
        self.outdated: set[int] = set()
        self.heirs: Rows = np.array([*self._heirs()], np.int64).reshape(-1, 2).T
        redacted = self._cited(Citation(turn_key=key, start=0, end=0) for key in self.redactions.spans)
        self.erased = [row for row in redacted if not self.redactions.text(transcript.turns[row])]
        self.marked = self.outdated.union(redacted)
        # The turns that extraction made something of, and the insights said along with a request.
        cited = [(each.type, self._cited(each.citations[:1])) for each in ledger.statements.values()]
        understood = (row for kind, rows in cited if kind is not InsightType.SUMMARY for row in rows)
        self.understood: Rows = np.array([*understood, *redacted], np.int64)
        requests = {row for kind, rows in cited if kind is InsightType.OPEN_INTENT for row in rows}
        self.in_passing: Mask = np.array([row in requests for row in self.sources.tolist()], np.bool_)

    def marked_line(self, row: int) -> Line:
        turn = self._transcript.turns[row]
        return Line.of_turn(turn, self.redactions.text(turn), row in self.outdated)

    def stand_for(self, row: int, indexes: Iterable[int]) -> bool:
        """Whether these insights, which quote the turn, leave nothing of it worth reading."""
        turn = self._transcript.turns[row]
        cited = (citation for index in indexes for citation in self.insights[index].statement.citations)
        rest = "".join(outside(turn.text, [(each.start, each.end) for each in cited if each.turn_key == turn.key]))
        return len(rest) <= min(SLACK_CHARACTERS, len(turn.text) // 2) and not any(map(str.isdigit, rest))

    def _allowed(self, insight: Insight) -> bool:
        statement = insight.statement
        if statement.type is InsightType.SUMMARY:
            return self.scope.summaries and not self.redactions.touch(statement.citations)
        if statement.item and not statement.text:
            return False
        extracted = statement.extractor is not None and not insight.pinned
        return self.scope.profile_extraction or not extracted

    def _within(self, insights: Iterable[Insight], ledger: Ledger) -> Iterator[Insight]:
        """Each insight as this conversation alone put it. One that was corrected elsewhere is left out."""
        for insight in insights:
            behind = (ledger.statements[each] for each in insight.statement_ids)
            here = [each for each in behind if each.conversation_id == self.scope.conversation_id]
            said = [each for each in here if each.act is Act.ASSERT and not self.redactions.touch(each.citations)]
            if insight.statement.conversation_id == self.scope.conversation_id:
                said.append(insight.statement)
            if said:
                turns, rows = self._transcript.turns, self._transcript.rows
                inside = [
                    citation
                    for citation in insight.citations
                    if citation.turn_key in rows
                    and turns[rows[citation.turn_key]].conversation_id == self.scope.conversation_id
                ]
                yield replace(
                    insight,
                    statement=said[-1],
                    statement_ids=tuple(each.id for each in here),
                    citations=tuple(inside),
                    valid_from=said[0].said_at,
                )

    def _heirs(self) -> Iterator[tuple[int, int]]:
        """Pairs a current insight with the turns behind those that it replaced: a query may use the old words."""
        heirs = {insight.id: index for index, insight in enumerate(self.insights)}
        for insight in reversed(self.fold.insights):
            if insight.active or insight.statement.type not in (*LASTING, InsightType.PARAMETER):
                continue
            rows = self._cited(insight.citations)
            if self.scope.conversation_id is None or insight.superseded_by in heirs:
                self.outdated.update(rows)
            if (heir := heirs.get(insight.superseded_by or "")) is not None:
                heirs[insight.id] = heir
                yield from ((heir, row) for row in rows)

    def _cited(self, citations: Iterable[Citation]) -> list[int]:
        rows: list[int] = []
        for citation in citations:
            if (row := self._transcript.rows.get(citation.turn_key)) is None:
                self.awaited.add(citation.turn_key)
            else:
                rows.append(row)
        return rows

    def _standing(self, index: int) -> tuple[object, ...]:
        """What is known of a person without being asked: who they are, what they want, like and plan, then events."""
        insight = self.insights[index]
        statement = insight.statement
        single = bool(statement.slot) and not statement.appended and statement.type is not InsightType.OPEN_INTENT
        past = statement.type is InsightType.MEMORY and not statement.expiry
        return (
            single or statement.extractor is None or self.favoured.item(index),
            not past,
            min(len(insight.citations), 3),
            statement.said_at,
        )
