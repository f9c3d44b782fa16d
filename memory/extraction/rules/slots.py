"""The facts that have one value at a time: name, age, home, work and contact details."""

import re

from ....model.insights import InsightType
from ..clauses import Clause, Tense
from ..findings import Finding
from ..languages import words_of
from ..pack import Language
from ..sentences import Sentence


def name(sentence: Sentence, language: Language) -> Finding | None:
    found = language.naming.search(sentence.text)
    if not found:
        return None
    given, before, after = found["name"], sentence.text[: found.start()], sentence.text[found.end() :]
    # "Call me tomorrow" and "my name is misspelled" give no name.
    ordinary = (
        language.common | language.fillers | language.not_names | {*language.calendar.weekdays, *language.calendar.days}
    )
    verbal = given.islower() and (given.endswith(("ed", "ing")) or re.match(r" (?!and\b|e\b)\w", after))
    hedged = (language.negations | language.conditions | language.reports).intersection(words_of(before))
    if (
        verbal
        or hedged
        or (given.casefold() in ordinary and (given.islower() or given.casefold() not in language.common))
    ):
        return None
    start, end = sentence.start + found.start(), sentence.start + found.end()
    return Finding(InsightType.FACT, found[0], start, end, 0.95, slot="name", value=given)


def filled_slot(clause: Clause, language: Language) -> tuple[str, str] | None:
    if placed := _placed(clause, language):
        return placed
    if clause.tense is not Tense.PRESENT or clause.negated:
        return None
    if clause.verb in language.be | language.have and (age := language.age.fullmatch(clause.predicate)):
        return "age", age[1]
    thing = clause.object
    called = clause.verb in language.be and thing.name.istitle() and thing.text.startswith(thing.name)
    ordinary = thing.words & (language.traits | language.common | language.not_names) or "'s" in thing.text
    return ("name", thing.name) if called and not ordinary else None


def _placed(clause: Clause, language: Language) -> tuple[str, str] | None:
    steady = clause.tense is Tense.PROGRESSIVE and clause.verb in language.states
    current = steady or clause.tense in (Tense.PRESENT, Tense.PERFECT, Tense.FORMER)
    changed = clause.past and not clause.negated
    # To be a nurse at a hospital is to work there.
    verb = "work" if clause.verb in language.be and clause.object.head in language.jobs else clause.verb
    if clause.inner or (verb in language.be and clause.object):
        return None
    for link, place in clause.links.items():
        for label, pairs in language.slots.items():
            slot, _, change = label.partition(" ")
            if f"{verb} {link}" in pairs and (changed if change else current) and not place.vague:
                lowercase = place.text == place.head and place.head not in language.abstract | language.not_names
                if place.name or slot == "occupation" or (lowercase and slot != "employer"):
                    return slot, place.name or place.text
    return None


def employer_left(clause: Clause, language: Language) -> str | None:
    """Such as "I left Acme" and "I quit my job at Acme", but not "I left my bag at Heathrow"."""
    if clause.verb not in language.departures or not clause.past or clause.negated:
        return None
    if clause.object.head in language.attributes["occupation"]:
        return next((each.name for each in clause.links.values() if each.name), None)
    return None if clause.links else clause.object.name


def attribute(clause: Clause, language: Language) -> str | None:
    """The slot of "my address is". A work address and a home address are two slots."""
    subject = clause.subject
    nouns = {subject.head, " ".join(subject.text.casefold().split()[-2:])}
    for slot, words in language.attributes.items():
        if nouns & words:
            slot = "email" if "@" in clause.predicate else slot
            own = set(words_of(" ".join((*words, *language.attributes["address"], slot))))
            kinds = subject.words - language.common - language.possessives - language.updates - own
            return " ".join((*sorted(kinds), slot))
    return None
