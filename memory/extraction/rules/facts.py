"""What lasts about a person: who they are, what they have and need, and who their family is."""

import re
from dataclasses import replace

from ....model.insights import InsightType
from ..clauses import Clause, Tense, Who
from ..findings import Finding
from ..languages import is_critical, words_of
from ..pack import Language, weight
from ..sentences import Sentence
from .habits import is_habit
from .slots import attribute, employer_left, filled_slot
from .things import concrete, dangling, deictic

_LASTING = (Tense.PRESENT, Tense.PROGRESSIVE, Tense.PERFECT, Tense.FORMER)


def fact(clause: Clause, language: Language) -> Finding | None:
    if not clause.stated:
        return None
    claim = clause.predicate if clause.verb in language.be else f"{clause.verb} {clause.predicate}".strip()
    found = replace(
        Finding.of(InsightType.FACT, clause), value=claim, negated=clause.negated or clause.tense is Tense.FORMER
    )
    if clause.who is Who.THEIRS:
        return _of_theirs(clause, replace(found, value=f"{clause.subject.text} {claim}"), language)
    if clause.who is not Who.SPEAKER:
        return None
    if firm := employer_left(clause, language):
        return replace(found, slot="employer", value=firm, negated=True)
    if filled := filled_slot(clause, language):
        slot = None if clause.adverbs & language.additions else filled[0]
        return replace(found, slot=slot, value=filled[1], confidence=0.9)
    lasting = any(rule(clause, language) for rule in (_need, _identity, _possession, is_habit))
    return found if lasting and not clause.words & language.listeners else None


def disclosure(sentence: Sentence, language: Language) -> Finding | None:
    """A need that is mentioned in passing, even in a question, is too important to leave to the parse."""
    found = language.disclosure.search(sentence.text)
    if not found or (language.conditions | language.reports).intersection(words_of(sentence.text[: found.start()])):
        return None
    text = sentence.text.rstrip(".!")
    return Finding(InsightType.FACT, text, sentence.start, sentence.start + len(text), 0.7, critical=True)


def _need(clause: Clause, language: Language) -> bool:
    """Anything that the speaker says of their own health, diet or access."""
    if not is_critical(clause.text) or clause.tense in (Tense.FUTURE, Tense.CONDITIONAL) or clause.topic.vague:
        return False
    if clause.verb in language.wants:
        return clause.verb in language.necessities and not clause.inner and clause.object.head not in language.abstract
    if clause.tense is Tense.PAST:
        return clause.verb in language.diagnoses
    if clause.verb in language.be:
        return not clause.object or is_critical(clause.object.text)
    return clause.verb in language.have | language.habits | language.states | language.diagnoses


def _identity(clause: Clause, language: Language) -> bool:
    thing = clause.object
    if clause.tense not in _LASTING or dangling(clause, language):
        return False
    if clause.verb not in language.be:
        # "I am married" may be parsed as a passive.
        described = clause.verb in language.passives and bool(clause.words & language.traits)
        return described and clause.tense is Tense.PRESENT and not thing
    role = thing.words & language.indefinite or (
        thing.words & language.definite and (clause.named or thing.head in language.jobs)
    )
    plain = not clause.inner and thing.head not in language.abstract and not thing.words & language.degrees
    plain = plain and not weight(language.attitudes, thing.head)
    return thing.head in language.traits or (bool(role) and plain)


def _possession(clause: Clause, language: Language) -> bool:
    thing = clause.object
    has = clause.verb in language.have or (clause.tense is Tense.PERFECT and "got" in clause.words)
    owned = thing.head in language.kin | language.belongings or language.ailment.search(thing.text)
    in_hand = thing.words & (language.possessives | language.definite) or clause.words & language.passing
    return (
        has
        and bool(owned)
        and clause.tense in _LASTING
        and not (in_hand or dangling(clause, language) or deictic(clause, language))
    )


def _of_theirs(clause: Clause, found: Finding, language: Language) -> Finding | None:
    subject, thing = clause.subject, clause.object
    if clause.tense is not Tense.PRESENT or clause.words & language.listeners:
        return None
    if subject.words & language.kin:
        return found if _of_kin(clause, language) else None
    if clause.verb not in language.be or clause.negated or thing.vague or "'s" in subject.text:
        return None
    specific = bool(thing.name or clause.named or re.search(r"[\d@]", clause.predicate))
    slot = attribute(clause, language)
    if slot and (specific or (slot == "occupation" and thing.words & language.indefinite)):
        return replace(found, slot=slot, value=clause.predicate)
    if subject.head in language.plain_details:
        return found if specific or (concrete(thing, language) and thing.head not in language.troubles) else None
    return found if specific and subject.head in language.details else None


def _of_kin(clause: Clause, language: Language) -> bool:
    thing = clause.object
    if is_critical(clause.text) or filled_slot(clause, language):
        return True
    if clause.verb not in language.be:
        return clause.named and clause.verb in language.callings | language.passives
    role = thing.words & language.indefinite and concrete(thing, language)
    return bool(
        role or thing.name or thing.head in language.traits or clause.subject.head in language.attributes["birthday"]
    )
