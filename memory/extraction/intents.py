"""What the person wants done, and the words that close it."""

from collections.abc import Iterator

from ...model.insights import Act, InsightType
from ..claims import LOOKUP
from .clauses import Clause, Phrase, Tense, Who
from .findings import Finding
from .languages import Language, words_of
from .sentences import Sentence

_WISHING = (Tense.PRESENT, Tense.PROGRESSIVE, Tense.CONDITIONAL, Tense.FUTURE, Tense.PERFECT)


def intent(clause: Clause, language: Language) -> Finding | None:
    if _trouble(clause, language):
        return Finding(InsightType.OPEN_INTENT, clause.text, clause.start, clause.end, 0.75)
    if not _request(clause, language):
        return None
    action = clause.inner or clause.verb
    looking = action in language.lookups - language.helps or (clause.asked and action not in language.tasks | language.helps)
    return Finding(InsightType.OPEN_INTENT, clause.text, clause.start, clause.end, 0.8, slot=LOOKUP if looking else None)


def _request(clause: Clause, language: Language) -> bool:
    if clause.negated or clause.words & language.musings:
        return False
    verb, inner, topic = clause.verb, clause.inner, clause.topic
    actions = language.tasks | language.lookups
    if clause.asked and language.enquiry.search(clause.text):
        return True
    idle = topic.head in language.abstract - language.requestable and not clause.named and (inner or verb) not in language.errands
    if idle or topic.words & language.listeners and topic.head not in language.requestable:
        return False
    if clause.who is Who.LISTENER:
        direct = not clause.subject or (clause.asked and clause.tense in (Tense.ABILITY, Tense.CONDITIONAL, Tense.FUTURE))
        action = inner if inner in actions else verb
        return direct and action in actions and (bool(topic) or action in language.errands or len(clause.predicate.split()) > 2)
    if clause.who is not Who.SPEAKER or (clause.supposed and clause.tense is not Tense.CONDITIONAL):
        return False
    if clause.asked and clause.tense is Tense.ABILITY:
        return verb in actions and bool(topic)
    if clause.tense is Tense.DUTY or verb in language.errands:
        return (inner or verb) in language.errands and clause.tense not in (Tense.PAST, Tense.PERFECT, Tense.FORMER, Tense.ABILITY)
    liking = verb in language.wishes and (clause.tense is Tense.CONDITIONAL or inner in language.errands)
    if (verb in language.wants or liking) and clause.tense in _WISHING:
        return inner in actions if inner else bool(topic) and not (topic.vague and topic.head in language.pointers)
    if clause.tense in (Tense.PAST, Tense.FORMER):
        return False
    # "I'm trying to book", "I'm interested in finding", "I'm in need of".
    if verb in language.efforts:
        return inner in actions - language.pastimes and clause.tense is not Tense.PRESENT or inner in language.errands
    return bool(clause.words & language.inclinations) and any(each.head in actions or each.words & language.indefinite or each.head in language.inclinations for each in clause.links.values())


def _trouble(clause: Clause, language: Language) -> bool:
    """A complaint asks for a remedy without saying so."""
    if clause.supposed or clause.who is Who.LISTENER or not clause.words & language.service:
        return False
    if clause.who is Who.OTHER and not clause.words & language.possessives and not clause.subject.words & language.service:
        return False
    failing = clause.negated and (clause.verb in language.workings or (clause.who is Who.SPEAKER and clause.tense is Tense.ABILITY))
    amiss = not clause.negated and bool({clause.verb, clause.object.head} & language.troubles)
    return (failing or amiss) and clause.tense not in (Tense.FUTURE, Tense.CONDITIONAL, Tense.DOUBT) and not (clause.asked and clause.who is Who.SPEAKER)


def retractions(clause: Clause, language: Language) -> Iterator[Finding]:
    """A request or a plan, named by the speaker, that is met or called off."""
    if not clause.stated:
        return
    own, done = clause.who is Who.SPEAKER, clause.tense in (Tense.PAST, Tense.PERFECT)
    thing = clause.topic if own else clause.subject
    unwanted = own and clause.negated and clause.verb in language.wants
    not_going = own and clause.negated and clause.tense in (Tense.PROGRESSIVE, Tense.FUTURE) and (clause.inner or clause.verb) in language.milestones | language.plans
    called_off = not clause.negated and clause.verb in language.cancels and (done or not own) and clause.who is not Who.LISTENER
    settled = clause.verb in language.receives and (done or not own) and bool(thing.words & (language.possessives | language.definite))
    working = not own and clause.verb in language.workings and bool(clause.adverbs & language.recoveries)
    met = not clause.negated and (settled or working) and not clause.words & language.troubles - language.abstract and clause.tense is not Tense.FUTURE
    if (unwanted or not_going or called_off or met) and (named := _named(thing, clause, language)):
        kinds = (InsightType.OPEN_INTENT, InsightType.MEMORY) if not_going or called_off else (InsightType.OPEN_INTENT,)
        for kind in kinds:
            yield Finding(kind, clause.text, clause.start, clause.end, act=Act.RETRACT, value=named)


def _named(thing: Phrase, clause: Clause, language: Language) -> str | None:
    if not thing or thing.head in language.pointers:
        return None
    names = [word for word in thing.text.split()[not thing.name :] if word.istitle()]
    return " ".join(names) or thing.head


def closings(said: list[Sentence], prompt: list[Sentence]) -> Iterator[Finding]:
    """Words that close this conversation's requests without naming them."""
    for sentence in said:
        if not (language := sentence.language) or sentence.asked:
            continue
        if language.withdrawal.search(sentence.text):
            yield _closing(sentence)
        elif not _doubtful(sentence, language) and language.satisfaction.search(sentence.text):
            yield _closing(sentence)
        elif not _doubtful(sentence, language, 1) and language.acceptance.search(sentence.text):
            yield _closing(sentence, LOOKUP)
    # The agent's word that it is done counts once the person has replied without objecting.
    done = any(each.language and not each.asked and each.language.completion.search(each.text) and not _doubtful(each, each.language) for each in prompt)
    if done and said and not any(each.language is None or _doubtful(each, each.language, 1) for each in said):
        yield _closing(said[0])


def _doubtful(sentence: Sentence, language: Language, skip: int = 0) -> bool:
    """`skip` passes over the "no" of "no, thanks"."""
    doubts = language.negations | language.conditions | language.objections
    return bool(doubts.intersection(words_of(sentence.text)[skip:]))


def _closing(sentence: Sentence, kind: str | None = None) -> Finding:
    # Its span starts the sentence, so that it folds before any new request there.
    return Finding(InsightType.OPEN_INTENT, "", sentence.start, sentence.start + len(sentence.text.split()[0]), act=Act.RETRACT, slot=kind)
