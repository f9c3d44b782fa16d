"""The built-in extractor: sentences, then clauses, then the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...model.insights import InsightType
from .answers import accepted_offer, answer, in_reply, short_answer
from .clauses import Clause, Tense, Who
from .dates import Dates
from .endings import EndingsReader
from .events import event
from .facts import fact, name
from .findings import Finding, Utterance, statements
from .intents import closings, intent, retractions
from .languages import Language, languages, words_of
from .parameters import answered_values, stated_values
from .preferences import preferences
from .secrets import names_secret
from .sentences import Sentence, sentences
from .topics import Topics
from ...model.insights import Statement

_PROMPT_TAIL = 2_000


class Extractor:
    version = "rules-1"

    def __init__(self, model_path: Path) -> None:
        # Imported here so that a process which only folds never pays for spaCy.
        from .english import EnglishReader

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

    def _findings(self, utterance: Utterance, prompt: list[Sentence], said: list[Sentence], clauses: dict[int, list[Clause]]) -> Iterator[Finding]:
        yield from closings(said, prompt)
        question = next((each for each in reversed(prompt) if each.asked), None)
        for sentence in said:
            if not (language := sentence.language):
                continue
            parsed = clauses.get(id(sentence), [])
            found = [*filter(None, [name(sentence, language)])]
            for clause in parsed:
                for finding in self._from_clause(clause, language, utterance, question or (prompt[-1] if prompt else None)):
                    if finding.type is InsightType.PARAMETER or not any(_repeats(finding, each) for each in found):
                        found.append(finding)
            if question and sentence is said[0]:
                found += _from_answer(sentence, parsed, question, utterance, language, bool(found) or len(said) > 1 and len(words_of(sentence.text)) < 3 and False)
            yield from found

    def _from_clause(self, clause: Clause, language: Language, utterance: Utterance, prompt: Sentence | None) -> Iterator[Finding]:
        dates, at = self._dates[language.code], utterance.turn.at
        yield from retractions(clause, language)
        wanted = intent(clause, language)
        if liked := [*preferences(clause, language)]:
            yield from liked
        elif known := fact(clause, language):
            moved = known.slot and clause.tense is Tense.PAST and dates.period(clause.text, at, True)
            yield replace(known, period=(moved[0], min(moved[1], at))) if moved and moved[0] <= at else known
        elif wanted:
            period = dates.period(clause.text, at, clause.tense in (Tense.PAST, Tense.PERFECT))
            # A complaint does not lapse with the day that it names.
            wanted = replace(wanted, period=period if period and period[1] > at and wanted.confidence >= 0.8 else None)
            unclear = not clause.named and (not clause.topic or clause.topic.head in language.pointers) and len(clause.predicate.split()) < 5
            yield in_reply(wanted, prompt, utterance.prompt, language) if unclear and prompt and utterance.prompt else wanted
        elif happened := event(clause, language, dates, at):
            yield happened
        elif clause.stated and clause.who in (Who.SPEAKER, Who.THEIRS) and Topics.of(utterance.store.favoured_topics).cover(clause.text):
            yield Finding(InsightType.MEMORY, clause.text, clause.start, clause.end)
        for parameter in utterance.store.parameters:
            yield from stated_values(parameter, clause, wanted is not None, language)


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


def _repeats(finding: Finding, earlier: Finding) -> bool:
    """A clause inside one that was kept adds nothing, unless it fills a slot of its own."""
    inside = finding.start < earlier.end and earlier.start < finding.end and finding.act is earlier.act
    lasting = finding.type is InsightType.FACT and (earlier.type is not InsightType.FACT or finding.slot != earlier.slot)
    return inside and bool(finding.text) and finding.act.value == "ASSERT" and earlier.type is not InsightType.PARAMETER and not (lasting and earlier.slot != "name")


def _from_answer(sentence: Sentence, clauses: list[Clause], question: Sentence, utterance: Utterance, language: Language, understood: bool) -> Iterator[Finding]:
    if names_secret(question.text) or not utterance.prompt:
        return
    if text := short_answer(sentence, clauses, language):
        for parameter in utterance.store.parameters:
            yield from answered_values(parameter, text, (sentence.start, sentence.end), question.text, language)
    if not understood:
        found = text and answer(text, sentence, question, language)
        if found := found or accepted_offer(sentence, question, utterance.prompt, language):
            yield found
