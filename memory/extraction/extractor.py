"""The built-in extractor: sentences, then clauses, then the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...model.insights import Statement
from .clauses import Clause
from .dates import Dates
from .endings import EndingsReader
from .findings import Finding, Utterance, statements
from .languages import languages, words_of
from .rules.closings import closings
from .rules.reading import Reading
from .sentences import Sentence, sentences

_PROMPT_TAIL = 2_000


class Extractor:
    version = "rules-1"

    def __init__(self, model_path: Path) -> None:
        # Imported here so that a process which only folds never pays for spaCy.
        from .english.reader import EnglishReader

        self._readers = {
            each.code: EndingsReader(each, each.grammar) if each.grammar else EnglishReader(model_path, each)
            for each in languages()
        }
        self._dates = {each.code: Dates(each.calendar) for each in languages()}

    def extract(self, utterances: Sequence[Utterance]) -> list[list[Statement]]:
        """The statements of each utterance, in order."""
        prompts = [_prompt(each) for each in utterances]
        said = [_said(each, prompt) for each, prompt in zip(utterances, prompts, strict=True)]
        clauses: dict[int, list[Clause]] = {}
        for code, reader in self._readers.items():
            batch = [each for message in said for each in message if _worth_parsing(each, code)]
            clauses.update(zip(map(id, batch), reader.read(batch), strict=True))
        return [
            statements(self._findings(utterance, prompt, own, clauses), utterance, self.version)
            for utterance, prompt, own in zip(utterances, prompts, said, strict=True)
        ]

    def _findings(
        self, utterance: Utterance, prompt: list[Sentence], said: list[Sentence], clauses: dict[int, list[Clause]]
    ) -> Iterator[Finding]:
        yield from closings(said, prompt)
        for sentence in said:
            if sentence.language:
                reading = Reading(utterance, prompt, sentence.language, self._dates[sentence.language.code])
                brief = sentence is said[0] and (len(said) <= 2 or bool(sentence.language.no.search(sentence.text)))
                yield from reading.findings(sentence, clauses.get(id(sentence), []), brief)


def _prompt(utterance: Utterance) -> list[Sentence]:
    """The end of the agent's turn."""
    if not (utterance.extractable and utterance.prompt):
        return []
    skipped = max(0, len(utterance.prompt.text) - _PROMPT_TAIL)
    return [replace(each, start=each.start + skipped) for each in sentences(utterance.prompt.text[skipped:])]


def _said(utterance: Utterance, prompt: list[Sentence]) -> list[Sentence]:
    if not utterance.extractable:
        return []
    said = sentences(utterance.turn.text, prompt[-1].language if prompt else None)
    return [each for each in said if not (each.language and each.language.unreal.search(each.text))]


def _worth_parsing(sentence: Sentence, code: str) -> bool:
    language = sentence.language
    return bool(language and language.code == code and words_of(language.pleasantry.sub("", sentence.text)))
