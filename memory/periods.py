"""A stretch of time in which one claim held, and the statements that bear on it."""

from dataclasses import dataclass, field
from datetime import datetime
from math import prod

from ..model.insights import Act, Insight, Statement


@dataclass(eq=False, slots=True)
class Period:
    shown: Statement
    subject: str
    statements: list[Statement] = field(default_factory=list[Statement])
    pinned: bool = False
    closed_at: datetime | None = None
    successor: str | None = None
    # The last insight that it gave, after the state that it was then in.
    _given: tuple[object, Insight] | None = None

    @property
    def id(self) -> str:
        return self.statements[0].id

    def end(self, at: datetime) -> datetime | None:
        expiry = self.shown.expiry
        return self.closed_at or (max(expiry, self.statements[0].said_at) if expiry and expiry <= at else None)

    def close(self, by: Statement, successor: "Period | None" = None) -> None:
        if self.end(by.said_at):
            return
        self.closed_at = by.said_at
        if successor:
            self.successor = successor.id
        else:
            self.statements.append(by)

    def confirm(self, statement: Statement) -> None:
        self.statements.append(statement)
        # The latest words stand for it, but a caller's words outrank an extractor's.
        if statement.extractor is None or self.shown.extractor is not None:
            critical = self.shown.critical and not statement.critical
            self.shown = statement.model_copy(update={"critical": True}) if critical else statement

    def insight(self, at: datetime) -> Insight:
        end = self.end(at)
        state = len(self.statements), self.shown, self.pinned, self.successor, end
        if self._given is None or self._given[0] != state:
            self._given = state, self._insight(end)
        return self._given[1]

    def _insight(self, end: datetime | None) -> Insight:
        evidence = [each for each in self.statements if each.act in (Act.ASSERT, Act.CORRECT)] or [self.shown]
        # Saying it twice in one message is one piece of evidence.
        doubts = {each.citations[0].turn_key if each.citations else each.id: 1 - each.confidence for each in evidence}
        return Insight(
            id=self.id,
            statement=self.shown,
            statement_ids=tuple(each.id for each in self.statements),
            citations=tuple(dict.fromkeys(citation for each in evidence for citation in each.citations)),
            confidence=round(1 - prod(doubts.values()), 4),
            active=end is None,
            pinned=self.pinned,
            valid_from=self.statements[0].said_at,
            valid_to=end,
            superseded_by=self.successor,
        )
