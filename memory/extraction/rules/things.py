"""Whether what a clause mentions can be identified without the rest of the chat."""

from ..clauses import Clause, Phrase
from ..languages import words_of
from ..pack import Language


def concrete(phrase: Phrase, language: Language) -> bool:
    if not phrase or phrase.vague or phrase.head not in language.abstract:
        return bool(phrase) and not phrase.vague
    # "Fictional stories" says enough; "a great story" does not.
    telling = set(words_of(phrase.text)) - language.common - language.abstract - language.praise
    compound = len(phrase.text.split()) == 2 and not phrase.words & language.common
    return len(telling) >= (1 if compound else 3)


def dangling(clause: Clause, language: Language) -> bool:
    """One of the things in it is only pointed at: "with that name", "one with a headrest"."""
    things = (clause.object, *clause.links.values())
    return any(each.vague or each.head in language.pointers - language.unknowns for each in things)


def deictic(clause: Clause, language: Language) -> bool:
    return not language.deictics.isdisjoint(words_of(clause.predicate))


def bookable(clause: Clause, language: Language) -> bool:
    """A light verb such as "make" or "get" asks for something only with the right object."""
    return any(each.words & (language.service | language.bookings) for each in (clause.object, *clause.links.values()))
