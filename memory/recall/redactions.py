"""The words of messages that a deletion or a correction has taken back."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from ...model.insights import Act, Citation, InsightType, Statement
from ...model.turns import Turn
from ..claims import Deletions

MARK = "[removed]"


class Redactions:
    def __init__(self, statements: Collection[Statement], at: datetime) -> None:
        self.spans: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        deletions = Deletions(statements)
        for statement in statements:
            # A summary only repeats other messages, which outlive it.
            if statement.type is InsightType.SUMMARY:
                continue
            if statement.act is Act.DELETE or (statement.act is Act.CORRECT and statement.said_at <= at):
                self._add((*statement.covers, *statement.citations) if not statement.text else statement.covers)
            elif deletions.cover(statement):
                self._add(statement.citations)

    def touch(self, citations: Iterable[Citation]) -> bool:
        return bool(self.spans) and any(
            start < citation.end and citation.start < end
            for citation in citations
            for start, end in self.spans.get(citation.turn_key, ())
        )

    def text(self, turn: Turn) -> str:
        """What may still be quoted: nothing, if no word is left."""
        if turn.key not in self.spans:
            return turn.text
        kept = outside(turn.text, self.spans[turn.key])
        return MARK.join(kept) if any(map(str.isalnum, "".join(kept))) else ""

    def _add(self, citations: Iterable[Citation]) -> None:
        for citation in citations:
            self.spans[citation.turn_key].append((citation.start, citation.end))


def outside(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """The pieces before, between and after the spans, which may overlap."""
    pieces: list[str] = []
    reached = 0
    for start, end in sorted(spans):
        if start > reached or not pieces:
            pieces.append(text[reached:start])
        reached = max(reached, end)
    return [*pieces, text[reached:]]
