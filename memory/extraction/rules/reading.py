"""The rules in their order, applied to one sentence in the light of the agent's turn before it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ....model.insights import InsightType
from ...claims import DETAIL
from ..clauses import Clause, Tense, Who
from ..dates import Dates, Period
from ..findings import Finding, Utterance
from ..languages import is_critical
from ..pack import Language
from ..secrets import names_secret
from ..sentences import Sentence
from ..topics import Topics
from .answers import accepted_offer, answer, in_reply, short_answer
from .closings import retractions
from .events import event
from .facts import disclosure, fact
from .intents import complaint, request
from .parameters import answered_values, stated_values
from .preferences import preferences
from .slots import name
from .things import concrete, dangling


@dataclass(frozen=True, slots=True)
class Reading:
    utterance: Utterance
    prompt: list[Sentence]
    language: Language
    dates: Dates

    def findings(self, sentence: Sentence, clauses: list[Clause], brief: bool) -> list[Finding]:
        """`brief` says that the sentence opens a reply short enough to be a bare answer."""
        claims = [*filter(None, [name(sentence, self.language)])]
        others: list[Finding] = []
        for clause in clauses:
            wanted = complaint(clause, self.language) or self._request(clause)
            claims += [
                each for each in self._claims(clause, wanted) if not any(_repeats(each, kept) for kept in claims)
            ]
            others += retractions(clause, self.language)
            for parameter in self.utterance.store.parameters:
                others += stated_values(parameter, clause, wanted is not None, self.language)
        if brief:
            others += self._answers(sentence, clauses, understood=bool(claims))
        if not any(each.lasting and is_critical(each.text) for each in claims + others):
            others += filter(None, [disclosure(sentence, self.language)])
        return claims + others

    def _claims(self, clause: Clause, wanted: Finding | None) -> list[Finding]:
        store = self.utterance.store
        if liked := preferences(clause, self.language):
            return liked
        known = fact(clause, self.language)
        # "I'm Premier" gives a tier, and no name.
        if known and not (
            known.slot == "name" and any(known.value in each.allowed_values for each in store.parameters)
        ):
            return [replace(known, period=self._period(clause)) if known.slot and clause.tense is Tense.PAST else known]
        if found := wanted or event(clause, self._period(clause), self.utterance.turn.at, self.language):
            return [found]
        own = clause.stated and clause.who in (Who.SPEAKER, Who.THEIRS)
        favoured = own and Topics.of(store.favoured_topics).cover(clause.text)
        return [Finding.of(InsightType.MEMORY, clause)] if favoured else []

    def _period(self, clause: Clause) -> Period | None:
        """The time that the clause names, if it agrees with the tense. What has happened is over by now."""
        at = self.utterance.turn.at
        period = self.dates.period(clause.text, at, clause.past)
        if period and clause.past:
            return (period[0], min(period[1], at)) if period[0] <= at else None
        return period if period and period[1] > at else None

    def _request(self, clause: Clause) -> Finding | None:
        language, thing = self.language, clause.object
        opening = not self.prompt or bool(language.invitation.search(self.prompt[-1].text))
        if not (wanted := request(clause, opening, language)):
            return None
        # A booking lapses with its day, but a refund for Monday's order does not.
        if not clause.words & language.service - language.bookings:
            wanted = replace(wanted, period=self._period(clause))
        pointing = thing.head in language.pointers or thing.head in language.calendar.numbers or thing.head.isdigit()
        clear = not pointing and (clause.named or (concrete(thing, language) and not dangling(clause, language)))
        if not opening and any(language.filling.search(each.text) for each in self.prompt):
            # The agent is gathering what an earlier request needs.
            wanted = replace(wanted, slot=DETAIL)
            if not clear and clause.action not in language.errands - language.lookups and not clause.named:
                return None
        acting = clause.action in language.tasks | language.errands | language.wants
        unclear = not clause.named and (pointing or not clause.topic or (thing.vague and len(thing.text.split()) < 3))
        return self._in_reply(wanted) if unclear and acting else wanted

    def _in_reply(self, finding: Finding) -> Finding:
        turn = self.utterance.prompt
        return in_reply(finding, self.prompt, turn, self.language) if turn and self.prompt else finding

    def _answers(self, sentence: Sentence, clauses: list[Clause], understood: bool) -> Iterator[Finding]:
        language, question = self.language, next((each for each in reversed(self.prompt) if each.asked), None)
        if question is None or names_secret(question.text):
            return
        if text := short_answer(sentence, clauses, language):
            for parameter in self.utterance.store.parameters:
                yield from answered_values(parameter, text, (sentence.start, sentence.end), question.text, language)
        if understood:
            return
        if found := text and answer(text, sentence, question, language):
            yield found
        elif found := accepted_offer(sentence, question, language):
            yield self._in_reply(found)


def _repeats(finding: Finding, earlier: Finding) -> bool:
    """A clause inside one that was kept adds nothing, unless it is a fact that would not outlast it."""
    inside = finding.start < earlier.end and earlier.start < finding.end
    distinct = earlier.type is not InsightType.FACT or finding.slot not in (None, earlier.slot)
    return inside and not (finding.type is InsightType.FACT and distinct)
