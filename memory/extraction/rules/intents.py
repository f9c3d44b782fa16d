"""What the person wants done."""

from dataclasses import replace

from ....model.insights import InsightType
from ...claims import LOOKUP
from ..clauses import Clause, Tense, Who
from ..findings import Finding
from ..languages import words_of
from ..pack import Language
from .things import bookable, concrete, dangling


def request(clause: Clause, opening: bool, language: Language) -> Finding | None:
    """`opening` says that the floor is the speaker's: nothing was said yet, or the agent asked what they need."""
    looking = clause.action in language.lookups or (clause.asked and clause.action not in language.tasks)
    looking = looking and clause.action not in language.helps
    if clause.negated or clause.words & language.musings or language.sociable.search(clause.text):
        return None
    if not opening and (
        language.follow_up.search(clause.text) or ((looking or clause.asked) and _follows_up(clause, language))
    ):
        return None
    if _enquires(clause, opening, language) or _ordered(clause, language) or _wished(clause, language):
        return replace(Finding.of(InsightType.OPEN_INTENT, clause, 0.8), slot=LOOKUP if looking else None)
    return None


def complaint(clause: Clause, language: Language) -> Finding | None:
    """It asks for a remedy without saying so."""
    own = clause.who in (Who.SPEAKER, Who.THEIRS) or clause.words & language.possessives
    unreal = clause.supposed or clause.tense in (Tense.FUTURE, Tense.CONDITIONAL, Tense.DOUBT)
    if unreal or clause.who is Who.LISTENER or (clause.asked and clause.who is Who.SPEAKER):
        return None
    if not (clause.words if own else clause.subject.words) & language.service:
        return None
    if clause.negated:
        unable = clause.who is Who.SPEAKER and clause.tense is Tense.ABILITY and clause.verb not in language.hedges
        amiss = unable or clause.verb in language.workings
    else:
        over = clause.verb in language.have and clause.tense is Tense.PAST
        amiss = not over and bool({clause.verb, clause.inner, clause.object.head} & language.troubles)
    return Finding.of(InsightType.OPEN_INTENT, clause, 0.75) if amiss else None


def _follows_up(clause: Clause, language: Language) -> bool:
    """It asks more about what was just said, and the next reply settles it."""
    if clause.action in language.errands - language.lookups:
        return False
    pointing = clause.action not in language.errands | language.tasks - language.light and dangling(clause, language)
    particular = {clause.topic.head, clause.subject.head} & language.particulars
    return bool(particular or clause.words & language.alternatives or (pointing and not clause.named))


def _enquires(clause: Clause, opening: bool, language: Language) -> bool:
    if not language.browsing.search(clause.text):
        return clause.asked and bool(language.enquiry.search(clause.text))
    return (clause.asked and opening) or bool(
        clause.words & language.bookings and not clause.words & language.alternatives
    )


def _pointed(clause: Clause, language: Language) -> bool:
    """It has an object, or a verb, that someone could act on."""
    topic = clause.topic
    if clause.action in language.errands:
        return True
    if clause.action in language.helps and len(clause.predicate.split()) < 3:
        return False
    if topic.head in language.abstract - language.requestable and not clause.named:
        return False
    if any(each.words & language.listeners for each in (clause.object, *clause.links.values())):
        return topic.head in language.requestable or bookable(clause, language)
    if topic.head in language.pointers and len(topic.text.split()) < 3:
        return clause.action not in language.light or clause.named or topic.head in language.unknowns
    return bool(topic) or len(clause.predicate.split()) > 2


def _ordered(clause: Clause, language: Language) -> bool:
    """A request put to the listener, as against a cheer such as "keep going" or "stay safe"."""
    action = clause.inner if clause.inner and clause.verb not in language.actions - language.light else clause.verb
    if clause.who is not Who.LISTENER or action not in language.actions or not _pointed(clause, language):
        return False
    if clause.verb in language.wants - language.lookups:
        return False
    if clause.subject and not clause.words & language.cheers:
        polite = clause.asked and clause.tense in (Tense.ABILITY, Tense.CONDITIONAL, Tense.FUTURE)
        # "Would you like me to" offers, and "where would you go" only wonders.
        wondering = (
            words_of(clause.text)[0] in language.interrogatives and action not in language.lookups | language.errands
        )
        return polite and not wondering and clause.verb not in language.wishes
    if action in language.errands - language.lookups or (
        action in language.errands and clause.object.words & language.indefinite
    ):
        return True
    if clause.supposed or clause.words & language.listeners or (clause.object.vague and action in language.lookups):
        return False
    if action in language.light or clause.words & language.cheers:
        return bookable(clause, language) or (bool(clause.object) and bool(clause.words & language.beneficiaries))
    return True


def _wished(clause: Clause, language: Language) -> bool:
    verb, inner, tense = clause.verb, clause.inner, clause.tense
    if clause.who is not Who.SPEAKER or (clause.supposed and tense is not Tense.CONDITIONAL):
        return False
    if clause.adverbs & language.always or not _pointed(clause, language):
        return False
    if clause.asked and tense is Tense.ABILITY:
        return verb in language.actions - language.light or bookable(clause, language)
    if tense is Tense.DUTY:
        return (inner or verb) in language.errands
    if tense is Tense.FUTURE:
        return verb in language.necessities and (inner in language.errands or bookable(clause, language))
    if tense in (Tense.PAST, Tense.FORMER):
        return verb in language.wants and inner in language.errands and tense is Tense.PAST and bool(clause.object)
    if verb in language.wants or (verb in language.wishes and tense is Tense.CONDITIONAL):
        if inner:
            return _doable(clause, language)
        unspecified = clause.topic.vague or (clause.object.head in language.helps and len(clause.predicate.split()) < 3)
        if unspecified and (verb in language.wishes or not clause.topic.vague) and not bookable(clause, language):
            return False
        # "We need better schools" is an opinion.
        return (
            clause.subject.head not in language.plurals
            or bool(clause.topic.words & language.indefinite)
            or bookable(clause, language)
        )
    # "I like to book" is "I'd like to book"; "I'm trying to book" and "I'm in need of" also ask.
    if verb in language.efforts | language.loose_wishes:
        habit = verb in language.efforts and tense is Tense.PRESENT
        return (not habit and inner in language.errands) or (tense is Tense.PROGRESSIVE and bookable(clause, language))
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
    if clause.inner in language.actions - language.light or bookable(clause, language):
        return True
    if clause.verb in language.wishes - language.loose_wishes and not clause.named:
        return False
    some = clause.object.words & language.indefinite and concrete(clause.object, language)
    return clause.inner not in language.hopes and bool(
        some
        or (clause.inner in language.actions and (clause.named or clause.inner in language.lookups | language.goings))
    )
