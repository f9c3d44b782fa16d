"""Extractive summaries: what a session's own sentences say was wanted, tried, decided and left open."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..model.insights import Act, Citation, Insight, InsightType, Statement
from ..model.stores import Store
from ..model.turns import Role, Turn
from .claims import Deletions, digest
from .extraction.languages import Language, languages, words_of
from .extraction.secrets import names_secret
from .extraction.sentences import Sentence, sentences
from .extraction.topics import Topics
from .fold import fold

VERSION = "extractive-1"
MAX_ROLLING_LENGTH = 2_000
_MAX_QUOTE = 160
# A long session is read at its two ends; its middle speaks through its statements.
_TURNS_AT_EACH_END = 100
_SENTENCES_OF_A_TURN = 20
_ROOM = {"wanted": 2, "said": 3, "tried": 2, "decided": 2, "agent": 2, "open": 3}


@dataclass(frozen=True, slots=True)
class Line:
    """Words of a turn that a summary may repeat."""

    turn: Turn
    sentence: Sentence

    @property
    def citation(self) -> Citation:
        return Citation(turn_key=self.turn.key, start=self.sentence.start, end=self.sentence.start + len(self.quote))

    @property
    def quote(self) -> str:
        text = self.sentence.text
        return text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE].rsplit(" ", 1)[0]


class Session:
    """A session's turns, less what no summary may repeat."""

    def __init__(self, turns: Sequence[Turn], statements: Sequence[Statement], store: Store) -> None:
        self.turns = sorted(turns, key=lambda turn: turn.position)
        self._statements = statements
        self._excluded = Topics.of(store.excluded_topics)
        self._deletions = Deletions(statements)
        # Words that a caller corrected are as wrong in a summary as in an insight.
        self._corrections = Deletions(each.model_copy(update={"act": Act.DELETE}) for each in statements if each.act is Act.CORRECT)
        self._erased = any(self._deletions.touch(Citation(turn_key=turn.key, start=0, end=len(turn.text))) for turn in turns)

    def lines(self) -> Iterator[Line]:
        turns, reach = self.turns, _TURNS_AT_EACH_END
        spoken = [turn for turn in turns if turn.role in (Role.USER, Role.AGENT)]
        secret = hidden = False
        for turn in spoken if len(spoken) <= 2 * reach else spoken[:reach] + spoken[-reach:]:
            agent = turn.role is Role.AGENT
            lines = [Line(turn, each) for each in islice(sentences(turn.text), _SENTENCES_OF_A_TURN)]
            allowed = [line for line in lines if self.allows(line)]
            # An agent echoes what it was told, and a short reply gives away what was asked.
            if not (self._erased if agent else (secret or hidden) and len(turn.text.split()) <= 8):
                yield from (line for line in allowed if not (agent and hidden) and _substantive(line.sentence))
            secret, hidden = agent and names_secret(turn.text[-500:]), len(allowed) < len(lines)

    def allows(self, line: Line) -> bool:
        whole = Citation(turn_key=line.turn.key, start=line.sentence.start, end=line.sentence.end)
        return not (self._excluded.cover(line.sentence.text) or self._deletions.touch(whole) or self._corrections.touch(whole))

    def insights(self) -> Iterator[tuple[Insight, Line]]:
        """What was extracted here, each with the owner's words behind it."""
        by_key = {turn.key: turn for turn in self.turns if turn.role is Role.USER}
        extracted = [each for each in self._statements if each.type is not InsightType.SUMMARY and each.act is not Act.PIN]
        for insight in fold(extracted, max(turn.at for turn in self.turns)):
            statement = insight.statement
            if statement.citations and (turn := by_key.get(statement.citations[0].turn_key)) and not insight.superseded_by:
                line = Line(turn, Sentence(statement.text, statement.citations[0].start, None))
                if statement.type is not InsightType.PARAMETER and not self._excluded.cover(statement.text):
                    yield insight, line

    def summary(self, text: str, citations: Iterable[Citation], extractor: str) -> Statement | None:
        last = self.turns[-1]
        summary = Statement(
            id=digest(last.key, text),
            type=InsightType.SUMMARY,
            text=text,
            said_at=max(turn.at for turn in self.turns),
            position=last.position,
            citations=tuple(dict.fromkeys(citations)),
            conversation_id=last.conversation_id,
            session_id=last.session_id,
            extractor=extractor,
        )
        return None if self._deletions.cover(summary) else summary


def summarise(turns: Sequence[Turn], statements: Sequence[Statement], store: Store) -> Statement | None:
    if not (turns and store.enabled and store.summaries):
        return None
    session = Session(turns, statements, store)
    lines = list(session.lines())
    own = [line for line in lines if line.turn.role is Role.USER]
    parts: dict[str, list[tuple[str, tuple[Citation, ...]]]] = {part: [] for part in _ROOM}
    for insight, _ in sorted(session.insights(), key=lambda pair: not pair[0].statement.critical):
        statement = insight.statement
        part = "said" if statement.type is not InsightType.OPEN_INTENT else "open" if insight.active else "wanted"
        parts[part].append((_cut(statement.text), statement.citations))
    if not own and not any(parts.values()):
        return None
    parts["open"] = parts["open"][:1] + parts["open"][1:][1 - _ROOM["open"] :]
    quoted = {citation.turn_key for items in parts.values() for _, cited in items[:3] for citation in cited}
    for line in lines:
        if part := _part(line):
            spans = (citation for items in parts.values() for _, cited in items[:3] for citation in cited)
            if line.turn.key not in quoted or not any(line.citation.overlaps(span) for span in spans):
                parts[part].append((_cut(line.sentence.text), (line.citation,)))
    used = {citation.turn_key for items in parts.values() for _, cited in items for citation in cited}
    spare = sorted((line for line in own if line.turn.key not in used), key=_weight, reverse=True)
    room = max(0, 3 - sum(len(items) for part, items in parts.items() if part != "agent"))
    parts["said"] += [(_cut(line.sentence.text), (line.citation,)) for line in sorted(spare[:room], key=lambda line: (line.turn.position, line.sentence.start))]
    if not parts["agent"]:
        replies = [line for line in lines if line.turn.role is Role.AGENT and not line.sentence.asked and _weight(line) > 2]
        parts["agent"] = [(_cut(line.sentence.text), (line.citation,)) for line in replies[-1:]]
    # The outcome is in the latest decisions and replies.
    chosen = {part: items[-_ROOM[part] :] if part in ("decided", "agent") else items[: _ROOM[part]] for part, items in parts.items() if items}
    labels = _language(own).labels
    text = " ".join(f"{labels[part]}: {'; '.join(dict.fromkeys(f'“{words}”' for words, _ in items))}." for part, items in chosen.items())
    return session.summary(text, (each for items in chosen.values() for _, cited in items for each in cited), VERSION)


def conversation_summary(insights: Iterable[Insight], conversation_id: str) -> str | None:
    """The sessions' summaries in order, dated. When they outgrow the limit, the first and the latest stay."""
    current = [each.statement for each in insights if each.active and each.statement.type is InsightType.SUMMARY]
    ordered = sorted((each for each in current if each.conversation_id == conversation_id), key=lambda each: (each.said_at, each.position))
    entries = [f"[{each.said_at.date().isoformat()}] {each.text}" for each in ordered]
    if not entries:
        return None
    kept, room = [len(entries) - 1], MAX_ROLLING_LENGTH - len(entries[-1])
    for place in (0, *range(len(entries) - 2, 0, -1))[: len(entries) - 1]:
        room -= len(entries[place]) + 1
        if room < 0:
            break
        kept.append(place)
    return "\n".join(entries[place] for place in sorted(kept))


def _part(line: Line) -> str | None:
    language, text = line.sentence.language, line.sentence.text
    if language is None or line.sentence.asked:
        return None
    if line.turn.role is Role.AGENT:
        return "agent" if language.completion.search(text) or language.attempt.search(text) else None
    settled = language.decision.search(text) or language.satisfaction.search(text) or language.withdrawal.search(text)
    return "decided" if settled else "tried" if language.attempt.search(text) else None


def _substantive(sentence: Sentence) -> bool:
    return bool(words_of(sentence.language.pleasantry.sub("", sentence.text) if sentence.language else sentence.text))


def _weight(line: Line) -> int:
    language = line.sentence.language
    return len(set(words_of(line.quote)) - (language.common if language else set()))


def _language(lines: list[Line]) -> Language:
    codes = [line.sentence.language.code for line in lines if line.sentence.language]
    return max(languages(), key=lambda language: codes.count(language.code))


def _cut(text: str) -> str:
    text = " ".join(text.split()).rstrip(".")
    return text if len(text) <= _MAX_QUOTE else f"{text[:_MAX_QUOTE].rsplit(' ', 1)[0]}…"
