"""When two statements say the same thing, and what a deletion covers."""

import hashlib
import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, cast

import Stemmer

from ..model.insights import Act, Citation, InsightType, Statement

# Kinds of intent: one that only seeks information, and one that adds to the request before it.
LOOKUP = "lookup"
DETAIL = "detail"

_HAVING = frozenset({"have", "aver"})
_WORD = re.compile(r"\w+[+#]*")
_FILLER = frozenset(
    {"a", "an", "the", "my", "our", "some", "any", "i", "m", "am", "s", "really", "very", "also", "please", "to"}
    | {"il", "lo", "la", "l", "gli", "le", "un", "una", "uno", "molto", "anche"}
)


class _Stemmer(threading.local):
    """One for each thread, as it is not thread-safe, and without a cache, which would keep deleted words."""

    def __init__(self) -> None:
        self.stem: Callable[[list[str]], list[str]] = cast("Any", Stemmer).Stemmer("english", 0).stemWords


_STEMMER = _Stemmer()


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


def stems(text: str) -> list[str]:
    words = [word for word in _WORD.findall(text.casefold()) if word not in _FILLER]
    return _STEMMER.stem(words)


def affirms(statement: Statement) -> bool:
    return not statement.negated and (statement.strength or 0) >= 0


def subject_of(statement: Statement) -> str:
    """A hash shared by the statements that affirm or deny one thing."""
    if statement.appended:
        return digest(statement.slot, statement.value, statement.citations or statement.id)
    if statement.type is InsightType.SUMMARY and statement.session_id:
        return digest(statement.conversation_id, statement.session_id, statement.text)
    if statement.type is InsightType.PARAMETER:
        return digest(statement.slot, (statement.value or statement.text).casefold())
    said = statement.value or statement.text
    kind = InsightType.FACT if statement.type is InsightType.PREFERENCE else statement.type
    day = statement.starts_at.date().isoformat() if statement.starts_at and kind is not InsightType.FACT else None
    return digest(statement.category or kind.value, statement.slot, stems(said) or said, day)


def claim_of(statement: Statement) -> str:
    return digest(subject_of(statement), affirms(statement))


def slot_of(statement: Statement) -> tuple[str | None, ...] | None:
    """The single-valued place that the statement fills, if any."""
    if statement.type is InsightType.SUMMARY and statement.session_id:
        return statement.conversation_id, statement.session_id
    if statement.slot and not statement.appended and statement.type is not InsightType.OPEN_INTENT:
        return (family_of(statement), statement.slot, None) if affirms(statement) else None
    return None


def roots(text: str) -> list[str]:
    """Stems cut short, so that "allergic" meets "allergies" and "member" meets "membership"."""
    return [stem[:6] for stem in stems(text.replace("_", " "))]


def denied_wholesale(statement: Statement) -> str | None:
    """The root of what "I have no allergies" denies."""
    if statement.type is not InsightType.FACT or not statement.negated or statement.slot:
        return None
    *verb, thing = roots(statement.value or "") or [""]
    return thing if (verb and set(verb) <= _HAVING) or (not verb and thing == "allerg") else None


def instances(statement: Statement) -> list[str]:
    """The roots of what a fact says that someone has."""
    words = roots(statement.value or statement.text) if statement.type is InsightType.FACT else []
    return words if affirms(statement) and (statement.critical or _HAVING.intersection(words[:1])) else []


def family_of(statement: Statement) -> str:
    """Extractors may disagree on a type, but a parameter or a summary stands beside what else its words gave."""
    if statement.type is InsightType.PARAMETER:
        return f"parameter {statement.slot}"
    return "summary" if statement.type is InsightType.SUMMARY else "profile"


class Deletions:
    def __init__(self, statements: Iterable[Statement]) -> None:
        self._until: dict[str, datetime] = {}
        self._spans: defaultdict[str, list[tuple[str, Citation]]] = defaultdict(list)
        for deletion in statements:
            if deletion.act is Act.DELETE:
                until = deletion.ends_at or deletion.said_at
                self._until.update({mark: max(until, self._until.get(mark, until)) for mark in deletion.targets})
                for span in deletion.covers:
                    self._spans[span.turn_key].append((family_of(deletion), span))

    def cover(self, statement: Statement) -> bool:
        if not self._until:
            return False
        if statement.id in self._until:
            return True
        if statement.act is not Act.ASSERT:
            return False
        until = self._until.get(claim_of(statement))
        if until and statement.said_at <= until:
            return True
        family = family_of(statement)
        return any(
            span.overlaps(citation)
            for citation in statement.citations
            for deleted, span in self._spans.get(citation.turn_key, ())
            if family in (deleted, "summary")
        )

    def touch(self, words: Citation) -> bool:
        """Whether quoting these words would repeat something deleted."""
        return any(span.start < words.end and words.start < span.end for _, span in self._spans.get(words.turn_key, ()))
