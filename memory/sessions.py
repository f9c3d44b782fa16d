"""A session's words, less what no summary may repeat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..model.insights import Act, Citation, Insight, InsightType, Statement
from ..model.stores import Store
from ..model.turns import Role, Turn
from .claims import Deletions, digest
from .extraction.languages import words_of
from .extraction.secrets import names_secret
from .extraction.sentences import Sentence, sentences
from .extraction.topics import Topics
from .fold import fold

_MAX_QUOTE = 160
# A long session is read at its two ends; its middle speaks through its statements.
_TURNS_AT_EACH_END = 100
_SENTENCES_OF_A_TURN = 20
_SHORT_REPLY = 8


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE].rsplit(" ", 1)[0]


@dataclass(frozen=True, slots=True)
class Line:
    turn: Turn
    sentence: Sentence

    @property
    def quote(self) -> str:
        return shortened(self.sentence.text)

    @property
    def citation(self) -> Citation:
        return Citation(turn_key=self.turn.key, start=self.sentence.start, end=self.sentence.end)

    @property
    def substantive(self) -> bool:
        language, text = self.sentence.language, self.sentence.text
        return bool(words_of(language.pleasantry.sub("", text) if language else text))


class Session:
    def __init__(self, turns: Sequence[Turn], statements: Sequence[Statement], store: Store) -> None:
        self._turns = sorted(turns, key=lambda turn: turn.position)
        self._ended_at = max(turn.at for turn in turns)
        self._excluded = Topics.of(store.excluded_topics)
        self._deletions = Deletions(each for each in statements if each.type is InsightType.SUMMARY)
        # Words that a caller corrected are as wrong in a summary as in an insight.
        edits = [each for each in statements if each.act in (Act.DELETE, Act.CORRECT)]
        struck = [each.model_copy(update={"act": Act.DELETE}) for each in edits if each.type is not InsightType.SUMMARY]
        # The same claim may rest on other words than those that the deletion names.
        repeats = filter(Deletions(edits).cover, (each for each in statements if each.type is not InsightType.SUMMARY))
        struck += [
            each.model_copy(update={"act": Act.DELETE, "covers": each.citations, "targets": (each.id,)})
            for each in repeats
        ]
        self._struck = Deletions(struck)
        self._statements = [each for each in statements if each.extractor and each.type is not InsightType.SUMMARY]

    def lines(self) -> Iterator[Line]:
        spoken = [turn for turn in self._turns if turn.role in (Role.USER, Role.AGENT)]
        # The agent may have echoed deleted words anywhere in the session.
        echoed = any(self._struck.touch(Citation(turn_key=turn.key, start=0, end=len(turn.text))) for turn in spoken)
        reach, withheld = _TURNS_AT_EACH_END, False
        for turn in spoken if len(spoken) <= 2 * reach else spoken[:reach] + spoken[-reach:]:
            agent = turn.role is Role.AGENT
            lines = [Line(turn, each) for each in islice(sentences(turn.text), _SENTENCES_OF_A_TURN)]
            allowed = [line for line in lines if self._allows(line.sentence.text, [line.citation])]
            # The reply to something withheld would give it away.
            if not (withheld or echoed if agent else withheld and len(turn.text.split()) <= _SHORT_REPLY):
                yield from (line for line in allowed if line.substantive)
            withheld = len(allowed) < len(lines) or names_secret(turn.text[-500:])

    def insights(self) -> list[Insight]:
        """What was extracted here and was not superseded here."""
        keys = {turn.key for turn in self._turns}
        own = [each for each in self._statements if each.citations and each.citations[0].turn_key in keys]
        return [
            each
            for each in fold((each for each in own if not self._struck.cover(each)), self._ended_at)
            if not each.superseded_by and self._allows(each.statement.text, each.statement.citations)
        ]

    def summary(self, text: str, citations: Iterable[Citation], extractor: str) -> Statement | None:
        last = self._turns[-1]
        summary = Statement(
            id=digest(last.key, text),
            type=InsightType.SUMMARY,
            text=text,
            said_at=self._ended_at,
            position=last.position,
            citations=tuple(dict.fromkeys(citations)),
            conversation_id=last.conversation_id,
            session_id=last.session_id,
            extractor=extractor,
        )
        return None if self._deletions.cover(summary) else summary

    def _allows(self, text: str, citations: Iterable[Citation]) -> bool:
        return not (self._excluded.cover(text) or any(map(self._struck.touch, citations)))
