"""A language is a data pack: word classes and patterns that the shared rules read."""

import re
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated

import yaml
from pydantic import BeforeValidator

from ...model.base import Model
from ...model.insights import InsightType

_WORD = re.compile(r"[^\W_]+")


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
    code: str
    common: Words
    selves: Words
    possessives: Words
    listeners: Words
    pointers: Words
    definite: Words
    indefinite: Words
    negations: Words
    conditions: Words
    occasions: Words
    reasons: Words
    fillers: Words
    additions: Words
    habitual: Words
    passing: Words
    intensifiers: Words
    be: Words
    have: Words
    reports: Words
    hedges: Words
    stops: Words
    phrasal: Words
    likes: dict[float, Words]
    attitudes: dict[float, Words]
    verdicts: dict[float, Words]
    judges: Words
    favourites: Words
    states: Words
    habits: Words
    mental: Words
    traits: Words
    kin: Words
    belongings: Words
    abstract: Words
    attributes: dict[str, Words]
    details: Words
    slots: dict[str, Words]
    milestones: Words
    occasions_of_life: Words
    plans: Words
    wants: Words
    tasks: Words
    lookups: Words
    errands: Words
    troubles: Words
    service: Words
    cancels: Words
    receives: Words
    contacts: Words
    choices: Words
    efforts: Words
    pastimes: Words
    not_names: Words
    necessities: Words
    diagnoses: Words
    passives: Words
    degrees: Words
    callings: Words
    plain_details: Words
    makes: Words
    acquisitions: Words
    helps: Words
    musings: Words
    requestable: Words
    wishes: Words
    inclinations: Words
    workings: Words
    recoveries: Words
    objections: Words
    contrasts: Words
    generic: Words
    requested: Words
    aspirations: Words
    age: Pattern
    ailment: Pattern
    lead_in: Pattern
    critical: Pattern
    secret: Pattern
    quoting: Pattern
    unreal: Pattern
    naming: Pattern
    enquiry: Pattern
    yes: Pattern
    no: Pattern
    evasion: Pattern
    pleasantry: Pattern
    withdrawal: Pattern
    satisfaction: Pattern
    acceptance: Pattern
    completion: Pattern
    offer: Pattern
    attempt: Pattern
    decision: Pattern
    kinds: Words
    gerunds: dict[str, str]
    aside: Pattern
    praise: Words
    universals: Words
    qualities: Words
    alternatives: Words
    particulars: Words
    light: Words
    unknowns: Words
    browsing: Pattern
    invitation: Pattern
    choice: Pattern
    filling: Pattern
    bookings: Words
    nounlike: Words
    doubts: Words
    standing: Pattern
    pursuits: Words
    jobs: Words
    departures: Words
    disclosure: Pattern
    dismissals: Words
    cheers: Words
    beneficiaries: Words
    always: Words
    loose_wishes: Words
    hopes: Words
    goings: Words
    persons: Words
    plurals: Words
    bygone: Pattern
    questions: tuple[Question, ...]
    labels: dict[str, str]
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


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def weight(scale: dict[float, frozenset[str]], word: str) -> float | None:
    return next((value for value, words in scale.items() if word in words), None)


def _read(name: str) -> dict[str, str]:
    # Every scalar is text, or YAML would read the words "no" and "on" as booleans.
    return yaml.load((files(__package__) / "packs" / name).read_text("utf-8"), yaml.BaseLoader)


@cache
def languages() -> tuple[Language, ...]:
    """Every pack, English first."""
    names = sorted(pack.name for pack in (files(__package__) / "packs").iterdir() if pack.name != "others.yaml")
    return tuple(Language.model_validate(_read(name)) for name in sorted(names, key=lambda name: name != "en.yaml"))


@cache
def _foreign() -> tuple[frozenset[str], ...]:
    return tuple(frozenset(words.split()) for words in _read("others.yaml").values())


def detect(text: str, default: Language | None) -> Language | None:
    """The pack whose everyday words the text uses most: None if another language's, `default` if nobody's."""
    words = words_of(text)
    if 2 * sum(max(word) > "\u024f" for word in words) > len(words):
        return None
    scores = [sum(word in language.vocabulary for word in words) for language in languages()]
    best = max(scores)
    leader = default if default and scores[languages().index(default)] == best else languages()[scores.index(best)]
    # Words that another language shares with the leader count for neither.
    for foreign in _foreign():
        theirs = sum(word in foreign and word not in leader.vocabulary for word in words)
        if theirs and theirs >= sum(word in leader.vocabulary and word not in foreign for word in words):
            return None
    return leader if best else default


def is_critical(text: str) -> bool:
    return any(language.critical.search(text.replace("’", "'")) for language in languages())
