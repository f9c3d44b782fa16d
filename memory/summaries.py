"""Extractive summaries: what a session's own sentences say was wanted, tried, decided and left open."""

from collections.abc import Iterable, Sequence

from ..model.insights import Citation, Insight, InsightType, Statement
from ..model.stores import Store
from ..model.turns import Role, Turn
from .extraction.languages import languages, words_of
from .sessions import Line, Session, shortened

VERSION = "extractive-1"
MAX_ROLLING_LENGTH = 3_000

# The parts in their order, each with how many of its first and of its last quotations it keeps.
_PARTS = {"wanted": (1, 1), "said": (3, 0), "tried": (1, 1), "decided": (0, 2), "agent": (0, 2), "open": (1, 2)}
_FEWEST_QUOTES = 3
_Quotes = dict[str, tuple[Citation, ...]]


def summarise(turns: Sequence[Turn], statements: Sequence[Statement], store: Store) -> Statement | None:
    if not (turns and store.enabled and store.summaries):
        return None
    session = Session(turns, statements, store)
    lines = list(session.lines())
    own = [line for line in lines if line.turn.role is Role.USER]
    parts = _extracted(session.insights())
    if not own and not any(parts.values()):
        return None
    _add_lines(parts, lines, own)
    codes = [line.sentence.language.code for line in own if line.sentence.language]
    labels = max(languages(), key=lambda language: codes.count(language.code)).labels
    chosen = {part: _ends(quotes, *_PARTS[part]) for part, quotes in parts.items() if quotes}
    text = " ".join(f"{labels[part]}: {'; '.join(map(_quoted, quotes))}." for part, quotes in chosen.items())
    citations = (citation for quotes in chosen.values() for cited in quotes.values() for citation in cited)
    return session.summary(text, citations, VERSION)


def conversation_summary(insights: Iterable[Insight], conversation_id: str) -> str | None:
    """The sessions' summaries in order, dated. When they outgrow the limit, the first and the latest stay."""
    summaries = (each.statement for each in insights if each.active and each.statement.type is InsightType.SUMMARY)
    own = [each for each in summaries if each.conversation_id == conversation_id]
    entries = [f"[{each.said_at.date()}] {each.text}" for each in sorted(own, key=lambda e: (e.said_at, e.position))]
    if not entries:
        return None
    kept, room = [len(entries) - 1], MAX_ROLLING_LENGTH - len(entries[-1])
    for place in (0, *range(len(entries) - 2, 0, -1))[: len(entries) - 1]:
        room -= len(entries[place]) + 1
        if room < 0:
            break
        kept.append(place)
    return "\n".join(entries[place] for place in sorted(kept))


def _extracted(insights: list[Insight]) -> dict[str, _Quotes]:
    parts: dict[str, _Quotes] = {part: {} for part in _PARTS}
    for insight in sorted(insights, key=lambda each: not each.statement.critical):
        statement = insight.statement
        if statement.type is InsightType.OPEN_INTENT:
            text, citations = _own_words(statement)
            parts["open" if insight.active else "wanted"][text] = citations
        elif statement.type is not InsightType.PARAMETER:
            parts["said"][statement.text] = statement.citations
    return {part: _ends(quotes, *_PARTS[part]) for part, quotes in parts.items()}


def _own_words(intent: Statement) -> tuple[str, tuple[Citation, ...]]:
    """Drops the agent's words from a request that says enough without them."""
    own = intent.citations[0]
    words = intent.text[: own.end - own.start]
    return (words, (own,)) if len(intent.citations) > 1 and len(words.split()) > 4 else (intent.text, intent.citations)


def _add_lines(parts: dict[str, _Quotes], lines: list[Line], own: list[Line]) -> None:
    """Fills in what extraction does not give: attempts, decisions, the outcome, and failing those, the gist."""

    def fresh(line: Line, quoted: list[Citation]) -> bool:
        return not any(line.citation.overlaps(citation) for citation in quoted)

    def cited() -> list[Citation]:
        return [citation for quotes in parts.values() for citations in quotes.values() for citation in citations]

    extracted = cited()
    for line in lines:
        if (part := _part(line)) and fresh(line, extracted):
            parts[part][line.sentence.text] = (line.citation,)
    if (room := _FEWEST_QUOTES - sum(len(quotes) for part, quotes in parts.items() if part != "agent")) > 0:
        quoted = cited()
        fullest = sorted((line for line in own if fresh(line, quoted)), key=_weight, reverse=True)[:room]
        parts["said"] |= {line.sentence.text: (line.citation,) for line in own if line in fullest}
    replies = [line for line in lines if line.turn.role is Role.AGENT and not line.sentence.asked and _weight(line) > 2]
    parts["agent"] = parts["agent"] or {line.sentence.text: (line.citation,) for line in replies[-1:]}


def _part(line: Line) -> str | None:
    language, text = line.sentence.language, line.sentence.text
    if language is None or line.sentence.asked:
        return None
    if line.turn.role is Role.AGENT:
        return "agent" if language.completion.search(text) or language.attempt.search(text) else None
    settled = language.decision.search(text) or language.satisfaction.search(text) or language.withdrawal.search(text)
    return "decided" if settled else "tried" if language.attempt.search(text) else None


def _weight(line: Line) -> int:
    language = line.sentence.language
    return len({word for word in words_of(line.quote) if not (language and word in language.common)})


def _ends(quotes: _Quotes, first: int, last: int) -> _Quotes:
    return {text: cited for at, (text, cited) in enumerate(quotes.items()) if at < first or at >= len(quotes) - last}


def _quoted(text: str) -> str:
    whole = " ".join(text.split()).rstrip(".")
    words = shortened(whole)
    return f"“{words}”" if words == whole else f"“{words}…”"
