"""The rules in their order, applied to one sentence in the light of the agent's turn before it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...model.insights import InsightType
from ..claims import DETAIL
from .answers import accepted_offer, answer, in_reply, short_answer
from .clauses import Clause, Tense, Who
from .dates import Dates
from .events import event
from .facts import disclosure, fact, name
from .findings import Finding, Utterance
from .intents import COMPLAINT, intent, retractions
from .languages import Language, is_critical
from .parameters import answered_values, stated_values
from .preferences import concrete, preferences
from .secrets import names_secret
from .sentences import Sentence
from .topics import Topics


@dataclass(frozen=True, slots=True)
class Reading:
    utterance: Utterance
    prompt: list[Sentence]
    language: Language
    dates: Dates

    @property
    def question(self) -> Sentence | None:
        return next((each for each in reversed(self.prompt) if each.asked), None)

    def findings(self, sentence: Sentence, clauses: list[Clause], brief: bool) -> list[Finding]:
        """`brief` says that the sentence opens a reply short enough to be a bare answer."""
        found = [*filter(None, [name(sentence, self.language)])]
        values: list[Finding] = []
        for clause in clauses:
            wanted = self._intent(clause)
            found += [each for each in self._claims(clause, wanted) if not any(_repeats(each, kept) for kept in found)]
            values += retractions(clause, self.language)
            for parameter in self.utterance.store.parameters:
                values += stated_values(parameter, clause, wanted is not None, self.language)
        if not any(
            each.type in (InsightType.FACT, InsightType.PREFERENCE) and is_critical(each.text) for each in found
        ):
            values += filter(None, [disclosure(sentence, self.language)])
        if brief:
            values += self._answers(sentence, clauses, understood=bool(found))
        return found + values

    def _claims(self, clause: Clause, wanted: Finding | None) -> list[Finding]:
        at = self.utterance.turn.at
        if liked := [*preferences(clause, self.language)]:
            return liked
        allowed = (value for parameter in self.utterance.store.parameters for value in parameter.allowed_values)
        # "I'm Premier" gives a tier, and no name.
        if (known := fact(clause, self.language)) and not (known.slot == "name" and known.value in allowed):
            moved = known.slot and clause.tense is Tense.PAST and self.dates.period(clause.text, at, past=True)
            return [replace(known, period=(moved[0], min(moved[1], at))) if moved and moved[0] <= at else known]
        if found := wanted or event(clause, self.language, self.dates, at):
            return [found]
        own = clause.stated and clause.who in (Who.SPEAKER, Who.THEIRS)
        favoured = own and Topics.of(self.utterance.store.favoured_topics).cover(clause.text)
        return [Finding(InsightType.MEMORY, clause.text, clause.start, clause.end)] if favoured else []

    def _intent(self, clause: Clause) -> Finding | None:
        language, prompt = self.language, self.utterance.prompt
        opening = not self.prompt or bool(language.invitation.search(self.prompt[-1].text))
        wanted = intent(clause, language, opening)
        if wanted is None or wanted.confidence == COMPLAINT:
            return wanted
        at = self.utterance.turn.at
        if (
            (period := self.dates.period(clause.text, at, past=False))
            and period[1] > at
            and not clause.words & language.service - language.bookings
        ):
            wanted = replace(wanted, period=period)
        thing = clause.object
        counted = thing.head.isdigit() or thing.head in language.calendar.numbers
        clear = not counted and thing.head not in language.pointers and (clause.named or concrete(thing, language))
        if not opening and any(language.filling.search(each.text) for each in self.prompt):
            # The agent is gathering what an earlier request needs.
            wanted = replace(wanted, slot=DETAIL)
            if not clear and (clause.inner or clause.verb) not in language.errands:
                return None
        acting = (clause.inner or clause.verb) in language.tasks | language.errands
        if not clear and not acting and not clause.links and len(clause.predicate.split()) < 3 and clause.topic.vague:
            return None
        if not clear and acting and prompt and self.prompt and len(clause.predicate.split()) < 7:
            # What it points at is most likely in the agent's fullest sentence.
            return in_reply(wanted, max(self.prompt[-3:], key=lambda each: len(each.text)), prompt, language)
        return wanted

    def _answers(self, sentence: Sentence, clauses: list[Clause], understood: bool) -> Iterator[Finding]:
        question, prompt, language = self.question, self.utterance.prompt, self.language
        if not (question and prompt) or names_secret(question.text):
            return
        if text := short_answer(sentence, clauses, language):
            for parameter in self.utterance.store.parameters:
                yield from answered_values(parameter, text, (sentence.start, sentence.end), question.text, language)
        if not understood:
            found = answer(text, sentence, question, language) if text else None
            yield from filter(None, [found or accepted_offer(sentence, question, prompt, language)])


def _repeats(finding: Finding, earlier: Finding) -> bool:
    """A clause inside one that was kept adds nothing, unless it is a fact that would not outlast it."""
    inside = finding.start < earlier.end and earlier.start < finding.end
    distinct = earlier.type is not InsightType.FACT or finding.slot not in (None, earlier.slot)
    return inside and not (finding.type is InsightType.FACT and distinct)
