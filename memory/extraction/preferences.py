"""Likes, dislikes and standing instructions, with their polarity and strength."""

from collections.abc import Iterator

from ...model.insights import InsightType
from .clauses import Clause, Phrase, Tense, Who
from .findings import Finding
from .languages import Language, weight, words_of

_HOLDING = (Tense.PRESENT, Tense.PERFECT, Tense.PROGRESSIVE, Tense.ABILITY, Tense.FORMER)


def preferences(clause: Clause, language: Language) -> Iterator[Finding]:
    if _forbids_contact(clause, language):
        yield Finding(InsightType.PREFERENCE, clause.text, clause.start, clause.end, 0.95, strength=-1, critical=True)
    elif clause.who is Who.LISTENER and not clause.supposed and language.standing.search(clause.text):
        yield Finding(InsightType.PREFERENCE, clause.text, clause.start, clause.end, strength=0.7)
    elif not clause.stated:
        return
    elif clause.who is Who.SPEAKER:
        if found := _liking(clause, language) or _attitude(clause, language) or _judgement(clause, language):
            yield from _findings(clause, *found, language)
    elif clause.verb in language.be and clause.tense is Tense.PRESENT:
        yield from _favourite(clause, language)


def concrete(phrase: Phrase, language: Language) -> bool:
    """It names something that a reader could identify without the rest of the chat."""
    telling = set(words_of(phrase.text)) - language.common - language.abstract - language.praise
    bare = phrase.head in language.abstract and len(telling) < (
        3 if phrase.words & language.common or len(phrase.text.split()) != 2 else 1
    )
    return bool(phrase) and not phrase.vague and not bare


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


def _liking(clause: Clause, language: Language) -> tuple[float, str] | None:
    strength = weight(language.likes, clause.verb)
    if clause.tense is Tense.CONDITIONAL:
        # "I would like" asks for something; "I would rather" and "I would never" tell a taste.
        strength = (
            0.5 if clause.verb in language.choices or clause.adverbs & (language.choices | language.habitual) else None
        )
    elif clause.tense not in _HOLDING or (
        clause.inner in language.errands and clause.verb not in language.choices and (strength or 0) > 0
    ):
        return None
    elif strength is None and clause.inner and clause.verb in language.efforts:
        strength = weight(language.likes, clause.inner)
    elif clause.verb in language.wants and clause.negated and clause.words & language.universals:
        strength = 0.7
    if strength is None or (clause.negated and strength < 0):
        return None
    topic = clause.topic
    # "I love the colours" is about what is on the screen, and "I prefer a table at six" is about today.
    choosing = clause.verb in language.choices or clause.adverbs & language.choices
    shown = not choosing and topic.words & language.definite and not topic.name and topic.head not in language.pastimes
    explained = len(topic.text.split()) > 3 and (strength < 0 or clause.negated or topic.head in language.qualities)
    errand = clause.inner in language.lookups - language.pastimes or any(
        letter.isdigit() for letter in clause.predicate
    )
    if (shown and not explained) or (
        errand and strength > 0 and not clause.negated and (clause.inner or topic.words & language.indefinite)
    ):
        return None
    activity = not topic and clause.inner and clause.inner not in language.mental
    if not (concrete(topic, language) or activity) or clause.words & language.listeners:
        return None
    return strength, clause.predicate


def _attitude(clause: Clause, language: Language) -> tuple[float, str] | None:
    """ "I am a fan of", "I have a fear of", "I can't stand"."""
    if clause.tense not in _HOLDING or clause.words & language.listeners:
        return None
    if (strength := weight(language.attitudes, clause.verb)) and clause.verb not in language.be:
        known = concrete(clause.topic, language) or (clause.inner and not clause.topic)
        passive = clause.tense is Tense.PRESENT and clause.links and not clause.object
        return (strength, clause.predicate) if known and (clause.negated or passive) else None
    if clause.verb not in language.be | language.have:
        return None
    words = [*sorted(clause.object.words), clause.object.head] if clause.object else [*clause.links][:1]
    strength = next((found for word in reversed(words) if (found := weight(language.attitudes, word))), None)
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
    if clause.verb not in language.judges or clause.tense is not Tense.PRESENT or clause.object.vague:
        return None
    verdicts = (weight(language.verdicts, word) for word in (clause.verdict, *sorted(clause.words - language.abstract)))
    strength = next(filter(None, verdicts), None)
    return (strength, clause.object.text or clause.predicate) if strength else None


def _findings(clause: Clause, strength: float, thing: str, language: Language) -> Iterator[Finding]:
    if clause.tense is Tense.FORMER:
        yield Finding(InsightType.FACT, clause.text, clause.start, clause.end, value=thing, negated=True)
        return
    if clause.negated:
        strength = -max(min(strength, 0.7), 0.6)
    if (clause.adverbs | clause.object.words) & language.intensifiers:
        strength = max(-1, min(1, round(strength * 1.3, 2)))
    confidence = 0.7 if clause.tense is Tense.CONDITIONAL else 0.9
    if not clause.items or thing != clause.predicate:
        yield Finding(
            InsightType.PREFERENCE, clause.text, clause.start, clause.end, confidence, value=thing, strength=strength
        )
        return
    # Each of a list stands alone, so that a change of heart about one leaves the others.
    lead = clause.text[: len(clause.text) - (clause.end - clause.items[0][1])]
    for place, (item, start, end) in enumerate(clause.items):
        start = start if place else clause.start
        yield Finding(InsightType.PREFERENCE, lead + item, start, end, confidence, value=item, strength=strength)


def _favourite(clause: Clause, language: Language) -> Iterator[Finding]:
    subject, thing = clause.subject, clause.object
    if subject.vague or thing.vague or not subject or not thing or clause.negated:
        return
    if clause.who is Who.THEIRS and subject.words & language.favourites and not subject.words & language.kin:
        if subject.head not in language.abstract:
            kind = [
                word for word in subject.text.casefold().split() if word not in language.favourites | language.common
            ]
            slot = " ".join(("favourite", *kind)) if kind and subject.head in kind else None
            yield Finding(
                InsightType.PREFERENCE,
                clause.text,
                clause.start,
                clause.end,
                0.9,
                slot=slot,
                value=thing.text,
                strength=1,
            )
    elif thing.words & language.possessives and concrete(subject, language):
        liked = thing.words & language.favourites or (weight(language.verdicts, thing.head) or 0) > 0
        if liked:
            yield Finding(
                InsightType.PREFERENCE, clause.text, clause.start, clause.end, value=subject.text, strength=0.9
            )
