"""A person's statements, indexed, and their fold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from ...model.insights import Insight, Statement
from ..claims import affirms
from ..fold import Folder, next_change
from .lexicon import Lexicon, weight
from .terms import Analyser
from .vectors import Vectors

_STATEMENT_BYTES = 4_500


@dataclass(frozen=True, slots=True, eq=False)
class Fold:
    """The insights from one moment until the next change."""

    at: datetime
    until: datetime | None
    insights: list[Insight] = field(repr=False)


class Ledger:
    def __init__(self, analyse: Analyser) -> None:
        self.statements: dict[str, Statement] = {}
        self.rows: dict[str, int] = {}
        self.lexicon = Lexicon(analyse)
        self.vectors = Vectors()
        self.size = 0
        self.embedded = False
        # What the owner last called themselves, for reading queries.
        self._named: Statement | None = None
        self._count = 0
        self._texts: list[str] = []
        self._waiting: dict[int, bytes] = {}
        self._folds: list[Fold] = []
        self._folder = Folder()

    def update(self, statements: Iterable[tuple[Statement, bytes | None]]) -> None:
        """Only takes note: `index` does the work. A statement whose words changed moves to a new row."""
        for statement, vector in statements:
            old = self.statements.get(statement.id)
            if old is None or old.text != statement.text:
                self.rows[statement.id] = self._count
                self._count += 1
                self._texts.append(f"{statement.text} {statement.slot or ''}")
                self.size += _STATEMENT_BYTES + weight(statement.text)
                self.size += weight(statement.item.model_dump_json()) if statement.item else 0
            if old is None or old != statement:
                self.statements[statement.id] = statement
                self._folds = []
            if vector:
                self._waiting[self.rows[statement.id]], self.embedded = vector, True
            if statement.slot == "name" and statement.value and affirms(statement):
                self._named = max(self._named or statement, statement, key=lambda each: (each.said_at, each.id))

    @property
    def name(self) -> str | None:
        return self._named.value if self._named else None

    def holds(self, fold: Fold) -> bool:
        return fold in self._folds

    def index(self) -> None:
        if self._texts or self._waiting:
            self.lexicon.extend(self._texts)
            self.vectors.put(self._waiting, self._count)
            self._texts, self._waiting = [], {}

    def fold(self, at: datetime) -> Fold:
        """Keeps the last two that were used, so that an as-of read does not displace the present."""
        held = (each for each in self._folds if each.at <= at and (each.until is None or at < each.until))
        statements = self.statements.values()
        found = next(held, None) or Fold(at, next_change(statements, at), self._folder.fold(statements, at))
        self._folds = [found, *(each for each in self._folds if each is not found)][:2]
        return found
