"""What a person does as a rule, as against what they are doing just now."""

from dataclasses import replace

from ..clauses import Clause, Tense
from ..pack import Language
from .things import concrete


def is_habit(clause: Clause, language: Language) -> bool:
    verb, topic, tense = clause.verb, clause.topic, clause.tense
    if topic.head in language.unknowns:
        topic = next(iter(clause.links.values()), topic)
    if verb in language.efforts and clause.negated:
        verb, clause = clause.inner, replace(clause, inner="")
    usual = bool(clause.adverbs & language.habitual)
    if clause.words & language.passing or topic.vague or (topic.head in language.service and not (topic.name or usual)):
        return False
    particular = topic.words & language.definite and not topic.name and verb not in language.pastimes
    general = concrete(topic, language) and not particular
    known = verb in language.habits or verb in language.states or (clause.negated and verb in language.goings)
    if tense is Tense.FORMER:
        return verb not in language.mental and (general or (known and not topic))
    if verb in language.states and tense in (Tense.PRESENT, Tense.PROGRESSIVE, Tense.PERFECT):
        # "I'm working on", "I'm running late" and "I've managed to" are of the moment.
        lasting = verb in language.callings
        return (
            not clause.inner and (general or (lasting and not clause.predicate)) and (lasting or tense is Tense.PRESENT)
        )
    if tense is Tense.PROGRESSIVE:
        return verb in language.pursuits and bool(
            topic.name or topic.head in language.pastimes | language.occasions_of_life
        )
    if tense is Tense.PRESENT and known and not clause.inner:
        return general or (not topic and (usual or clause.negated) and verb in language.pastimes)
    if tense is Tense.PRESENT:
        return usual and general and clause.action not in language.mental and not clause.words & language.service
    if tense in (Tense.ABILITY, Tense.FUTURE, Tense.DUTY):
        # "I can't drive a manual" lasts; "I can't use my card" is a complaint.
        complaint = topic.words & language.possessives or clause.words & language.service
        return known and general and (usual or (clause.negated and tense is not Tense.DUTY and not complaint))
    ongoing = tense is Tense.PERFECT and bool(clause.words & language.be) and not clause.negated
    return (
        ongoing
        and verb in language.pastimes
        and general
        and bool(clause.object or topic.head in language.calendar.units["year"])
    )
