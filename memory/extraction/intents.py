"""What the person wants done, and the words that close it."""

from collections.abc import Iterator
from dataclasses import replace

from ...model.insights import Act, InsightType
from ..claims import LOOKUP
from .clauses import Clause, Phrase, Tense, Who
from .findings import Finding
from .languages import Language, words_of
from .preferences import concrete
from .sentences import Sentence

COMPLAINT = 0.75


def intent(clause: Clause, language: Language, opening: bool) -> Finding | None:
    """`opening` says that the floor is the speaker's: nothing was said yet, or the agent asked what they need."""
    found = Finding(InsightType.OPEN_INTENT, clause.text, clause.start, clause.end, 0.8)
    if _trouble(clause, language):
        return replace(found, confidence=COMPLAINT)
    action = clause.inner or clause.verb
    looking = action in language.lookups - language.helps or (
        clause.asked and action not in language.tasks | language.helps
    )
    if (
        clause.negated
        or clause.words & language.musings
        or ((looking or clause.asked) and not opening and _follows_up(clause, language))
    ):
        return None
    enquiring = clause.asked and (
        language.enquiry.search(clause.text) or (opening and language.browsing.search(clause.text))
    )
    enquiring = enquiring or (
        language.browsing.search(clause.text)
        and clause.words & language.bookings
        and not clause.words & language.alternatives
    )
    if enquiring or _ordered(clause, language) or _wished(clause, language):
        return replace(found, slot=LOOKUP if looking else None)
    return None


def _follows_up(clause: Clause, language: Language) -> bool:
    """It asks more about what was just offered, and the next reply settles it."""
    fresh = (clause.inner or clause.verb) in language.errands - language.lookups
    return not fresh and bool(
        clause.words & language.alternatives or {clause.topic.head, clause.subject.head} & language.particulars
    )


def _pointed(clause: Clause, language: Language) -> bool:
    """It has an object, or a verb, that someone could act on."""
    topic, action = clause.topic, clause.inner or clause.verb
    if action in language.errands:
        return True
    if topic.head in language.abstract - language.requestable and not clause.named:
        return False
    if topic.words & language.listeners or clause.words & language.listeners - {
        *clause.subject.words,
        *clause.words & {"you"},
    }:
        return topic.head in language.requestable
    if topic.head in language.pointers and len(topic.text.split()) < 3:
        return action not in language.light or clause.named or clause.object.head in language.unknowns
    return bool(topic) or len(clause.predicate.split()) > 2


def _ordered(clause: Clause, language: Language) -> bool:
    """A request put to the listener, as against a cheer such as "keep going" or "stay safe"."""
    action = clause.inner if clause.inner and clause.verb not in language.actions - language.light else clause.verb
    if clause.who is not Who.LISTENER or action not in language.actions or not _pointed(clause, language):
        return False
    if clause.subject and not clause.words & language.cheers:
        return clause.asked and clause.tense in (Tense.ABILITY, Tense.CONDITIONAL, Tense.FUTURE)
    if action in language.errands - language.lookups or (
        action in language.errands and clause.object.words & language.indefinite
    ):
        return True
    if clause.supposed or clause.words & language.listeners or (clause.object.vague and action in language.lookups):
        return False
    if action in language.light or clause.words & language.cheers:
        return _bookable(clause, language) or (bool(clause.object) and bool(clause.words & language.beneficiaries))
    return True


def _bookable(clause: Clause, language: Language) -> bool:
    """A light verb such as "make" or "get" asks for something only with the right object."""
    things = (clause.object, *clause.links.values())
    return any(each.words & (language.service | language.bookings) for each in things)


def _wished(clause: Clause, language: Language) -> bool:
    verb, inner, tense = clause.verb, clause.inner, clause.tense
    if clause.who is not Who.SPEAKER or (clause.supposed and tense is not Tense.CONDITIONAL):
        return False
    if clause.adverbs & language.always or not _pointed(clause, language):
        return False
    if clause.asked and tense is Tense.ABILITY:
        return verb in language.actions - language.light or _bookable(clause, language)
    if tense is Tense.DUTY:
        return (inner or verb) in language.errands
    if tense is Tense.FUTURE:
        return verb in language.necessities and (inner in language.errands or _bookable(clause, language))
    if tense in (Tense.PAST, Tense.FORMER):
        return verb in language.wants and inner in language.errands and tense is Tense.PAST and bool(clause.object)
    if verb in language.wants or (verb in language.wishes and tense is Tense.CONDITIONAL):
        if inner:
            return _doable(clause, language)
        # "We need better schools" is an opinion.
        return (
            clause.subject.head not in language.plurals
            or bool(clause.topic.words & language.indefinite)
            or _bookable(clause, language)
        )
    # "I like to book" is "I'd like to book"; "I'm trying to book" and "I'm in need of" also ask.
    if verb in language.efforts | language.loose_wishes:
        habit = verb in language.efforts and tense is Tense.PRESENT
        return (not habit and inner in language.errands) or (tense is Tense.PROGRESSIVE and _bookable(clause, language))
    if verb in language.lookups:
        return verb in language.wants | language.errands - language.judges and tense is Tense.PROGRESSIVE
    return bool(clause.words & language.inclinations) and any(
        each.head in language.errands | language.inclinations or each.words & language.indefinite
        for each in clause.links.values()
    )


def _doable(clause: Clause, language: Language) -> bool:
    """The wish is for something that an agent could help with, and not for a better life."""
    if clause.inner in language.helps:
        return bool(clause.words & language.listeners)
    if clause.inner in language.actions - language.light or _bookable(clause, language):
        return True
    if clause.verb in language.wishes - language.loose_wishes and not clause.named:
        return False
    some = clause.object.words & language.indefinite and concrete(clause.object, language)
    return clause.inner not in language.hopes and bool(
        some
        or (clause.inner in language.actions and (clause.named or clause.inner in language.lookups | language.goings))
    )


def _trouble(clause: Clause, language: Language) -> bool:
    """A complaint asks for a remedy without saying so."""
    if clause.supposed or clause.who is Who.LISTENER or not clause.words & language.service:
        return False
    if (
        clause.who is Who.OTHER
        and not clause.words & language.possessives
        and not clause.subject.words & language.service
    ):
        return False
    failing = clause.negated and (
        clause.verb in language.workings or (clause.who is Who.SPEAKER and clause.tense is Tense.ABILITY)
    )
    amiss = not clause.negated and bool({clause.verb, clause.inner, clause.object.head} & language.troubles)
    amiss = amiss and not (clause.verb in language.have and clause.tense is Tense.PAST)
    return (
        (failing or amiss)
        and clause.tense not in (Tense.FUTURE, Tense.CONDITIONAL, Tense.DOUBT)
        and not (clause.asked and clause.who is Who.SPEAKER)
    )


def retractions(clause: Clause, language: Language) -> Iterator[Finding]:
    """A request or a plan, named by the speaker, that is met or called off."""
    if not clause.stated:
        return
    own, done = clause.who is Who.SPEAKER, clause.tense in (Tense.PAST, Tense.PERFECT)
    ordered = clause.who is Who.LISTENER and not clause.subject and not clause.negated
    thing = clause.topic if own or ordered else clause.subject
    unwanted = own and clause.negated and clause.verb in language.wants and clause.inner not in language.contacts
    unwanted = unwanted or (ordered and clause.verb in language.dismissals)
    not_going = (
        own
        and clause.negated
        and clause.tense in (Tense.PROGRESSIVE, Tense.FUTURE)
        and (clause.inner or clause.verb) in language.milestones | language.plans
    )
    called_off = (
        not clause.negated
        and clause.verb in language.cancels
        and (done if own else not clause.object)
        and clause.who is not Who.LISTENER
    )
    called_off = called_off or (
        ordered and clause.verb in language.cancels and thing.head in language.occasions_of_life
    )
    settled = (
        clause.verb in language.receives
        and (done or not (own or ordered))
        and bool(thing.words & (language.possessives | language.definite))
    )
    working = not own and clause.verb in language.workings and bool(clause.adverbs & language.recoveries)
    met = (
        not clause.negated
        and (settled or working)
        and not clause.words & language.troubles - language.abstract
        and clause.tense is not Tense.FUTURE
    )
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
        if language.withdrawal.search(sentence.text) or (
            not _doubtful(sentence, language) and language.satisfaction.search(sentence.text)
        ):
            yield _closing(sentence)
        elif not _doubtful(sentence, language, 1) and language.acceptance.search(sentence.text):
            yield _closing(sentence, LOOKUP)
    # The agent's word that it is done counts once the person has replied without objecting.
    done = any(
        each.language
        and not each.asked
        and each.language.completion.search(each.text)
        and not _doubtful(each, each.language)
        for each in prompt
    )
    if done and said and not any(each.language is None or _doubtful(each, each.language, 1) for each in said):
        yield _closing(said[0])


def _doubtful(sentence: Sentence, language: Language, skip: int = 0) -> bool:
    """`skip` passes over the "no" of "no, thanks"."""
    doubts = language.negations | language.conditions | language.objections
    return bool(doubts.intersection(words_of(sentence.text)[skip:]))


def _closing(sentence: Sentence, kind: str | None = None) -> Finding:
    # Its span starts the sentence, so that it folds before any new request there.
    return Finding(
        InsightType.OPEN_INTENT,
        "",
        sentence.start,
        sentence.start + len(sentence.text.split()[0]),
        act=Act.RETRACT,
        slot=kind,
    )
