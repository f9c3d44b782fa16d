"""A language is a data pack: word classes and patterns that the shared rules read."""

import re
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator

from ...model.base import Model
from ...model.insights import InsightType


def _split(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


Words = Annotated[frozenset[str], BeforeValidator(_split)]
Sequence = Annotated[tuple[str, ...], BeforeValidator(_split)]
Pattern = Annotated[re.Pattern[str], BeforeValidator(_pattern)]


class Question(Model):
    """Something an agent asks about the person. The pattern's `subject` group, or the label, names the answer."""

    pattern: Pattern
    label: str = ""
    slot: str | None = None
    type: InsightType = InsightType.FACT


class Calendar(Model):
    months: Sequence
    weekdays: Sequence
    numbers: dict[str, int]
    days: dict[str, int]
    units: dict[str, Words]
    shifts: dict[int, Words]
    ago: Words
    within: Words
    during: Words


class Grammar(Model):
    """For a language without a parser, whose verb endings carry the person."""

    verbs: Words
    # An infinitive's ending, then each `person tense` and the endings that mark it.
    endings: dict[str, dict[str, Words]]
    irregular: dict[str, dict[str, Words]]
    auxiliaries: dict[str, str]
    # Verbs whose subject is the thing and whose pronoun is the person, as in "mi piace".
    inverted: Words
    needs: Words
    clitics: Words
    articles: Words
    prepositions: dict[str, Words]
    joiners: Words


class Language(Model):
    """packs/en.yaml says what each class of words is for."""

    # Grammar
    code: str
    common: Words
    selves: Words
    plurals: Words
    interrogatives: Words
    possessives: Words
    listeners: Words
    pointers: Words
    persons: Words
    deictics: Words
    unknowns: Words
    definite: Words
    indefinite: Words
    negations: Words
    conditions: Words
    occasions: Words
    reasons: Words
    contrasts: Words
    doubts: Words
    fillers: Words
    aside: Pattern
    additions: Words
    habitual: Words
    always: Words
    universals: Words
    passing: Words
    intensifiers: Words
    degrees: Words
    be: Words
    have: Words
    makes: Words
    reports: Words
    hedges: Words
    stops: Words
    phrasal: Words
    gerunds: dict[str, str]
    nounlike: Words
    verblike: Words
    kinds: Words
    abstract: Words
    praise: Words

    # Preferences, by strength
    likes: dict[float, Words]
    attitudes: dict[float, Words]
    opinions: Words
    verdicts: dict[float, Words]
    judges: Words
    choices: Words
    favourites: Words
    qualities: Words
    pastimes: Words
    contacts: Words
    reaction: Pattern
    standing: Pattern

    # Facts
    states: Words
    callings: Words
    habits: Words
    pursuits: Words
    mental: Words
    passives: Words
    necessities: Words
    diagnoses: Words
    traits: Words
    kin: Words
    belongings: Words
    ailment: Pattern
    details: Words
    plain_details: Words
    attributes: dict[str, Words]
    slots: dict[str, Words]
    updates: Words
    jobs: Words
    departures: Words
    age: Pattern
    naming: Pattern
    not_names: Words
    critical: Pattern
    disclosure: Pattern

    # Events and plans
    milestones: Words
    acquisitions: Words
    occasions_of_life: Words
    plans: Words

    # Requests
    wants: Words
    wishes: Words
    loose_wishes: Words
    efforts: Words
    inclinations: Words
    tasks: Words
    lookups: Words
    errands: Words
    helps: Words
    light: Words
    goings: Words
    service: Words
    bookings: Words
    requestable: Words
    beneficiaries: Words
    cheers: Words
    hopes: Words
    musings: Words
    sociable: Pattern
    alternatives: Words
    particulars: Words
    follow_up: Pattern
    enquiry: Pattern
    browsing: Pattern
    troubles: Words
    workings: Words

    # Closing a request
    cancels: Words
    dismissals: Words
    receives: Words
    recoveries: Words
    objections: Words
    withdrawal: Pattern
    satisfaction: Pattern
    acceptance: Pattern
    completion: Pattern

    # The agent's questions and the replies to them
    invitation: Pattern
    filling: Pattern
    offer: Pattern
    choice: Pattern
    bygone: Pattern
    questions: tuple[Question, ...]
    yes: Pattern
    no: Pattern
    lead_in: Pattern
    evasion: Pattern
    pleasantry: Pattern

    # Parameters
    generic: Words
    requested: Words
    aspirations: Words

    # Words that are left alone
    secret: Pattern
    quoting: Pattern
    unreal: Pattern

    # Summaries
    attempt: Pattern
    decision: Pattern
    labels: dict[str, str]

    # Topics, dates and conjugation
    topics: dict[str, Words]
    calendar: Calendar
    grammar: Grammar | None = None

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words by which the language is known."""
        verbs = (self.states, self.habits, self.wants, self.lookups, self.errands, *self.likes.values())
        return self.common.union(self.traits, self.kin, self.habitual, self.intensifiers, *verbs)

    @cached_property
    def actions(self) -> frozenset[str]:
        return self.tasks | self.lookups

    def trimmed(self, text: str) -> str:
        """Without the fillers at either end."""
        words = [word for word in text.strip(" ,.;:!?").split(" ") if word]
        for _ in range(4):
            for size in (3, 2, 1):
                if " ".join(words[-size:]).casefold().strip(",") in self.fillers:
                    words = words[:-size]
            if words and words[0].casefold().strip(",") in self.fillers | self.negations:
                words = words[1:]
        return " ".join(words).strip(" ,")


def weight(scale: dict[float, frozenset[str]], word: str) -> float | None:
    return next((value for value, words in scale.items() if word in words), None)
