"""What lasts about a person: who they are, where they live, what they have and do."""

import re
from dataclasses import replace

from ...model.insights import InsightType
from .clauses import Clause, Phrase, Tense, Who
from .findings import Finding
from .languages import Language, is_critical, words_of
from .preferences import concrete
from .sentences import Sentence

_CURRENT = (Tense.PRESENT, Tense.PROGRESSIVE, Tense.PERFECT)


def name(sentence: Sentence, language: Language) -> Finding | None:
    found = language.naming.search(sentence.text)
    if not found or found["name"].casefold() in language.common | language.negations | language.fillers:
        return None
    before, after = sentence.text[: found.start()].casefold().replace("'", " ").split(), sentence.text[found.end() :]
    # "Call me tomorrow" and "my name is misspelled" give no name.
    word = found["name"].casefold()
    plain = found["name"].islower() and (
        word in language.not_names or word.endswith(("ed", "ing")) or re.match(r" (?!and\b|e\b)\w", after)
    )
    dated = word in language.calendar.weekdays or word in language.calendar.days or word in language.not_names
    if plain or dated or (language.negations | language.conditions | language.reports).intersection(before):
        return None
    start = sentence.start + found.start()
    return Finding(
        InsightType.FACT, found[0], start, sentence.start + found.end(), 0.95, slot="name", value=found["name"]
    )


def disclosure(sentence: Sentence, language: Language) -> Finding | None:
    """A need that is mentioned in passing, even in a question, is too important to leave to the parse."""
    found = language.disclosure.search(sentence.text)
    if not found or (language.conditions | language.reports).intersection(words_of(sentence.text[: found.start()])):
        return None
    text = sentence.text.rstrip(".!")
    return Finding(InsightType.FACT, text, sentence.start, sentence.start + len(text), 0.7, critical=True)


def fact(clause: Clause, language: Language) -> Finding | None:
    if not clause.stated:
        return None
    denied = clause.negated or clause.tense is Tense.FORMER
    verb = "" if clause.verb in language.be else clause.verb
    plain = Finding(
        InsightType.FACT,
        clause.text,
        clause.start,
        clause.end,
        value=f"{verb} {clause.predicate}".strip(),
        negated=denied,
    )
    if clause.who is Who.THEIRS:
        return _of_theirs(clause, plain, language)
    if clause.who is not Who.SPEAKER:
        return None
    if clause.verb in language.departures and clause.tense in (Tense.PAST, Tense.PERFECT) and not denied:
        # "I left Acme", "I quit my job at Acme"; but not "I left my bag at Heathrow".
        job = clause.object.head in language.attributes["occupation"]
        if firm := next(
            (each.name for each in clause.links.values() if job and each.name),
            "" if clause.links else clause.object.name,
        ):
            return replace(plain, slot="employer", value=firm, negated=True)
    if filled := _slot(clause, language):
        slot, value = filled
        single = not clause.adverbs & language.additions
        return replace(plain, slot=slot if single else None, value=value, confidence=0.9)
    lasting = (
        _need(clause, language)
        or _identity(clause, language)
        or _possession(clause, language)
        or _habit(clause, language)
    )
    return plain if lasting else None


def _slot(clause: Clause, language: Language) -> tuple[str, str] | None:
    current = clause.tense in (*_CURRENT, Tense.FORMER) and (
        clause.tense is not Tense.PROGRESSIVE or clause.verb in language.states
    )
    changed = clause.tense in (Tense.PAST, Tense.PERFECT) and not clause.negated
    for link, place in clause.links.items():
        for label, pairs in language.slots.items():
            slot, _, change = label.partition(" ")
            verb = "work" if clause.verb in language.be and clause.object.head in language.jobs else clause.verb
            if f"{verb} {link}" in pairs and (changed if change else current) and not clause.inner and not place.vague:
                lowercase = place.text.islower() and place.text == place.head and slot != "employer"
                bare = lowercase and place.head not in language.abstract | language.not_names
                if slot == "occupation" or ((place.name or bare) and (not clause.object or verb not in language.be)):
                    return slot, place.name or place.text
    if clause.tense is not Tense.PRESENT or clause.negated:
        return None
    if clause.verb in language.be | language.have and (age := language.age.fullmatch(clause.predicate)):
        return "age", age[1]
    thing = clause.object
    called = clause.verb in language.be and thing.name and thing.text.startswith(thing.name) and thing.name.istitle()
    unknown = not thing.words & (language.traits | language.common | language.not_names)
    return ("name", thing.name) if called and unknown and "'s" not in thing.text else None


def _need(clause: Clause, language: Language) -> bool:
    """Anything that the speaker says of their own health, diet or access."""
    if not is_critical(clause.text) or clause.words & language.listeners:
        return False
    if clause.verb in language.wants:
        return clause.verb in language.necessities and not clause.inner and clause.object.head not in language.abstract
    if clause.tense is Tense.PAST:
        return clause.verb in language.diagnoses
    personal = language.be | language.have | language.habits | language.states | language.diagnoses
    pointing = clause.topic.vague or (
        clause.verb in language.be and clause.object and not is_critical(clause.object.text)
    )
    return clause.tense not in (Tense.FUTURE, Tense.CONDITIONAL) and clause.verb in personal and not pointing


def _identity(clause: Clause, language: Language) -> bool:
    thing = clause.object
    if (
        (clause.inner and thing.head not in language.traits)
        or clause.tense not in (*_CURRENT, Tense.FORMER)
        or any(each.vague for each in (thing, *clause.links.values()))
    ):
        return False
    if clause.verb not in language.be:
        return (
            clause.tense is Tense.PRESENT
            and not thing
            and bool(clause.words & language.traits)
            and len(clause.predicate.split()) < 5
            and clause.verb in language.passives
        )
    if thing.head in language.traits:
        return True
    role = thing.words & language.indefinite or (thing.words & language.definite and clause.named)
    return bool(role) and thing.head not in language.abstract and not thing.words & language.degrees


def _possession(clause: Clause, language: Language) -> bool:
    thing = clause.object
    got = clause.tense is Tense.PERFECT and "got" in clause.words
    if not (got or (clause.verb in language.have and clause.tense in (*_CURRENT, Tense.FORMER))) or thing.vague:
        return False
    owned = thing.head in language.kin | language.belongings or language.ailment.search(thing.text)
    return (
        bool(owned)
        and not thing.words & (language.possessives | language.definite)
        and not clause.words & language.passing
    )


def _habit(clause: Clause, language: Language) -> bool:
    verb, topic = clause.verb, clause.topic
    if clause.words & (language.passing | language.listeners) or any(each.vague for each in (topic, clause.object)):
        return False
    if topic.head in language.service and not topic.name and not clause.adverbs & language.habitual:
        return False
    usual = bool(clause.adverbs & language.habitual)
    general = concrete(topic, language) and not (
        topic.words & language.definite and not topic.name and verb not in language.pastimes
    )
    if clause.tense is Tense.FORMER:
        return verb not in language.mental and (general or (not topic and verb in language.states | language.habits))
    if verb in language.states and clause.tense in _CURRENT:
        # "I'm working on", "I'm running late" and "I've managed to" are of the moment.
        steady = clause.tense is Tense.PRESENT or verb in language.callings
        return steady and not clause.inner and (general or (not clause.predicate and verb in language.callings))
    if clause.tense is Tense.PROGRESSIVE:
        return verb in language.pursuits and bool(
            topic.name or topic.head in language.pastimes | language.occasions_of_life
        )
    if clause.tense is Tense.PRESENT:
        if verb in language.habits and not clause.inner:
            return (general and not clause.words & language.degrees) or (
                not topic and (usual or clause.negated) and verb in language.pastimes
            )
        return (
            usual and general and (clause.inner or verb) not in language.mental and not clause.words & language.service
        )
    if clause.tense in (Tense.ABILITY, Tense.FUTURE, Tense.DUTY):
        limited = usual or (clause.negated and clause.tense is not Tense.DUTY)
        return (
            limited
            and verb in language.habits | language.states
            and general
            and (usual or not (topic.words & language.possessives or clause.words & language.service))
        )
    return (
        clause.tense is Tense.PERFECT
        and verb in language.pastimes
        and not clause.negated
        and (general or not topic)
        and "been" in clause.words
    )


def _of_theirs(clause: Clause, plain: Finding, language: Language) -> Finding | None:
    subject, thing = clause.subject, clause.object
    if clause.tense is not Tense.PRESENT or clause.words & language.listeners:
        return None
    plain = replace(plain, value=f"{subject.text} {plain.value}")
    if subject.words & language.kin:
        return plain if _of_kin(clause, language) else None
    if clause.verb not in language.be or clause.negated or thing.vague or "'s" in subject.text:
        return None
    value = clause.predicate
    specific = bool(thing.name or clause.named or re.search(r"[\d@]", value))
    nouns = {subject.head, " ".join(subject.text.casefold().split()[-2:])}
    for slot, words in language.attributes.items():
        if (
            nouns & words
            and (specific or (slot == "occupation" and thing.words & language.indefinite))
            and slot != "name"
        ):
            slot = "email" if "@" in value else slot
            # A work address and a home address are two things.
            kinds = sorted(
                subject.words
                - language.common
                - language.fillers
                - {"new", "current", "address", "number", slot}
                - words
            )
            return replace(plain, slot=" ".join((*kinds, slot)), value=value)
    described = specific or (
        thing and thing.head not in language.troubles | language.abstract and subject.head in language.plain_details
    )
    return plain if subject.head in language.details | language.plain_details and described else None


def _of_kin(clause: Clause, language: Language) -> bool:
    thing: Phrase = clause.object
    if is_critical(clause.text) or _slot(clause, language):
        return True
    if clause.verb in language.be:
        dated = clause.subject.head in language.attributes["birthday"]
        return bool(
            thing.name
            or dated
            or thing.head in language.traits
            or (thing.words & language.indefinite and concrete(thing, language))
        )
    return clause.named and clause.verb in language.callings | language.passives
