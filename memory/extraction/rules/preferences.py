"""Likes, dislikes and standing instructions, with their polarity and strength."""

import re
from dataclasses import replace

from ....model.insights import InsightType
from ..clauses import Clause, Phrase, Tense, Who
from ..findings import Finding
from ..pack import Language, weight
from .things import concrete, deictic

_HOLDING = (Tense.PRESENT, Tense.PERFECT, Tense.PROGRESSIVE, Tense.FORMER)


def preferences(clause: Clause, language: Language) -> list[Finding]:
    found = Finding.of(InsightType.PREFERENCE, clause, 0.9)
    if _forbids_contact(clause, language):
        return [replace(found, strength=-1, critical=True)]
    if clause.who is Who.LISTENER and not clause.supposed and language.standing.search(clause.text):
        return [replace(found, strength=0.7)]
    if not clause.stated or clause.words & language.listeners:
        return []
    if not clause.negated and not clause.subject.vague and language.reaction.search(clause.text):
        return [replace(found, strength=-0.7)]
    if clause.who is not Who.SPEAKER:
        return [*filter(None, [_favourite(clause, found, language)])]
    felt = _liking(clause, language) or _attitude(clause, language) or _judgement(clause, language)
    # Praise is often for whatever is at hand; a dislike seldom is.
    if not felt or (
        felt[0] > 0 and not clause.negated and clause.verb not in language.choices and deictic(clause, language)
    ):
        return []
    return _findings(clause, replace(found, value=felt[1]), felt[0], language)


def _forbids_contact(clause: Clause, language: Language) -> bool:
    refused = clause.negated or clause.verb in language.stops
    if not refused or clause.supposed or (clause.inner or clause.verb) not in language.contacts:
        return False
    if clause.who is Who.SPEAKER:
        return clause.verb in language.wants and bool(clause.words & (language.be | language.listeners))
    return (
        clause.who is Who.LISTENER
        and clause.tense in (Tense.PRESENT, Tense.ABILITY)
        and (clause.asked or not clause.subject)
    )


def _strength(clause: Clause, language: Language) -> float | None:
    if clause.tense is Tense.CONDITIONAL:
        # "I would like" asks for something; "I would rather" and "I would never" tell a taste.
        firm = clause.adverbs & language.habitual and clause.verb in language.habits | language.tasks
        return 0.5 if firm or language.choices & {clause.verb, *clause.adverbs} else None
    if clause.tense is Tense.DUTY:
        return min(weight(language.likes, clause.verb) or 0, 0) or None
    if clause.tense not in _HOLDING:
        return None
    if clause.verb in language.wants:
        if clause.negated:
            return 0.7 if clause.words & language.universals and clause.topic.head not in language.universals else None
        return min(weight(language.likes, clause.inner) or 0, 0) or None
    return weight(language.likes, clause.inner if clause.verb in language.efforts else clause.verb)


def _liking(clause: Clause, language: Language) -> tuple[float, str] | None:
    strength, topic = _strength(clause, language), clause.topic
    if strength is None or (clause.negated and strength < 0):
        return None
    keen, choosing = strength > 0 and not clause.negated, language.choices & {clause.verb, *clause.adverbs}
    # "I like to know the weather" and "I prefer a table at six" are about today.
    asking = clause.inner in language.lookups - language.pastimes or (clause.inner in language.errands and not choosing)
    counted = topic.words & language.indefinite and re.search(r"\d", clause.predicate)
    # "I love the colours" is about what is on the screen; "the taste of fennel" is not.
    known = choosing or topic.head in language.pastimes or (topic.name and not topic.words & language.abstract)
    explained = len(topic.text.split()) > 3 and (not keen or topic.head in language.qualities)
    if (topic.words & language.definite and not (known or explained)) or (keen and (asking or counted)):
        return None
    if topic.head in language.pointers - language.unknowns and keen:
        return None
    activity = not topic and clause.inner and clause.inner not in language.mental
    return (strength, clause.predicate) if activity or concrete(topic, language) else None


def _attitude(clause: Clause, language: Language) -> tuple[float, str] | None:
    """Such as "I am a fan of", "I have a fear of" and "I can't stand" something."""
    if clause.tense not in (*_HOLDING, Tense.ABILITY):
        return None
    if (strength := weight(language.attitudes, clause.verb)) and clause.verb not in language.be:
        known = concrete(clause.topic, language) or (clause.inner and not clause.topic)
        passive = clause.tense is Tense.PRESENT and clause.links and not clause.object
        return (strength, clause.predicate) if known and (clause.negated or passive) else None
    if clause.verb not in language.be | language.have:
        return None
    words = [*sorted(clause.object.words), clause.object.head] if clause.object else [*clause.links][:1]
    strength = next((found for word in reversed(words) if (found := weight(language.attitudes, word))), None)
    if clause.object.head in language.opinions:
        strength = weight(language.attitudes, next(iter(clause.links), ""))
    if strength is None or (clause.negated and strength < 0):
        return None
    thing = next(iter(clause.links.values()), Phrase())
    if clause.verb in language.have and not thing.vague and clause.object.head in clause.predicate:
        # The parser often takes the "to" of "an aversion to flying" for an infinitive's.
        rest = clause.predicate.partition(clause.object.head)[2].split()[1:]
        if rest and rest[0] not in language.pointers and (len(rest) > 1 or rest[0] not in language.abstract):
            return strength, " ".join(rest)
    if thing:
        # Being interested in finding something is a request.
        wanted = thing.head in language.lookups | language.errands or (
            strength == 0.5 and thing.words & (language.indefinite | language.possessives)
        )
        return (strength, thing.text) if concrete(thing, language) and not wanted else None
    rest = clause.object.words - language.common - language.intensifiers - {clause.object.head}
    return (strength, " ".join(sorted(rest))) if rest and clause.object.words & language.indefinite else None


def _judgement(clause: Clause, language: Language) -> tuple[float, str] | None:
    if clause.verb not in language.judges or clause.tense is not Tense.PRESENT:
        return None
    # The "it" of "I find it hard to sleep on planes" points forward.
    if clause.object.vague and len(clause.predicate.split()) < 7:
        return None
    verdicts = (weight(language.verdicts, word) for word in (clause.verdict, *sorted(clause.words - language.abstract)))
    strength = next(filter(None, verdicts), None)
    return (strength, (not clause.object.vague and clause.object.text) or clause.predicate) if strength else None


def _findings(clause: Clause, found: Finding, strength: float, language: Language) -> list[Finding]:
    if clause.tense is Tense.FORMER:
        return [replace(found, type=InsightType.FACT, negated=True)]
    if clause.negated:
        strength = -max(min(strength, 0.7), 0.6)
    if (clause.adverbs | clause.object.words) & language.intensifiers:
        strength = max(-1, min(1, round(strength * 1.3, 2)))
    found = replace(found, strength=strength, confidence=0.7 if clause.tense is Tense.CONDITIONAL else 0.9)
    if not clause.items or found.value != clause.predicate:
        return [found]
    # Each of a list stands alone, so that a change of heart about one leaves the others.
    lead = clause.text[: len(clause.text) - (clause.end - clause.items[0][1])]
    return [
        replace(found, text=lead + item, value=item, start=start if place else clause.start, end=end)
        for place, (item, start, end) in enumerate(clause.items)
    ]


def _favourite(clause: Clause, found: Finding, language: Language) -> Finding | None:
    subject, thing = clause.subject, clause.object
    plain = clause.verb in language.be and clause.tense is Tense.PRESENT and not clause.negated
    if not (plain and thing and concrete(subject, language)) or thing.vague or subject.words & language.kin:
        return None
    if subject.head in language.pointers:
        return None
    if clause.who is Who.THEIRS and subject.words & language.favourites:
        slot = favourite_slot(subject.text, language) if subject.head not in language.favourites else None
        return replace(found, slot=slot, value=thing.text, strength=1)
    liked = thing.words & language.favourites or (weight(language.verdicts, thing.head) or 0) > 0
    return replace(found, value=subject.text, strength=0.9) if liked and thing.words & language.possessives else None


def favourite_slot(words: str, language: Language) -> str:
    kind = [word for word in words.casefold().split() if word not in language.favourites | language.common]
    return " ".join(("favourite", *kind))
