"""A store's custom parameters, found by their names, descriptions and allowed values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...model.insights import InsightType
from ...model.stores import Parameter, ParameterType
from ..claims import roots, stems
from .clauses import Clause, Tense, Who
from .findings import Finding
from .languages import Language, languages, words_of

_NUMBER = re.compile(r"(?<![\w.-])-?\d+(?:,\d{3})*(?:\.\d+)?(?!\w)|\w+")
_CODE = re.compile(r"\b(?=[\w-]*\d)[\w-]{3,}")


@dataclass(frozen=True, slots=True)
class _Cues:
    name: frozenset[str]
    description: frozenset[str]
    # It records what the person asks for, and not what is so.
    requested: bool

    def score(self, text: str) -> int:
        found = set(roots(text))
        return 2 * len(found & self.name) + len(found & self.description)


@lru_cache(maxsize=1024)
def _cues(parameter: Parameter) -> _Cues:
    idle = {root for each in languages() for root in roots(" ".join(each.common | each.generic))}
    values = set(roots(" ".join(parameter.allowed_values)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", parameter.name)
    name, description = set(roots(spaced)), set(roots(parameter.description))
    requested = any((name | description).intersection(roots(" ".join(each.requested))) for each in languages())
    return _Cues(frozenset(name - idle), frozenset(description - idle - values - name), requested)


def stated_values(parameter: Parameter, clause: Clause, wanted: bool, language: Language) -> Iterator[Finding]:
    """`wanted` says that the clause is a request."""
    cues = _cues(parameter)
    others = clause.subject.words & language.kin or (
        clause.who is Who.THEIRS
        and not cues.score(clause.subject.text)
        and parameter.allowed_values
        and parameter.type is ParameterType.STRING
    )
    others = others or (
        clause.who is Who.OTHER
        and clause.subject
        and clause.subject.head not in language.pointers - language.persons
        and not cues.score(clause.subject.text)
        and not clause.words & language.possessives
    )
    over = clause.tense is Tense.FORMER or (
        clause.tense is Tense.PAST
        and clause.verb in language.be
        and not clause.links
        and not cues.requested
        and parameter.type is ParameterType.STRING
    )
    if others or over or clause.supposed or (clause.asked and not (wanted and cues.requested)):
        return
    if (
        (wanted or clause.verb in language.wants | language.wishes | language.efforts)
        and not cues.requested
        and clause.words & language.aspirations
    ):
        return
    score = cues.score(clause.text)
    if parameter.type is ParameterType.BOOLEAN:
        values = (
            [str(not clause.negated).lower()]
            if score >= 2
            and not (clause.negated and clause.verb in language.hedges | language.lookups - language.tasks)
            else []
        )
    elif clause.negated:
        values = []
    elif parameter.type is ParameterType.NUMBER:
        values = _numbers(clause.text, cues, language)[:1] if score else []
    elif parameter.allowed_values:
        values = _allowed(parameter, clause.text, language)
        own = (
            clause.who is Who.SPEAKER
            and clause.verb in language.be
            and _allowed(parameter, clause.topic.head, language)
        )
        own = own or (clause.who is Who.SPEAKER and bool(clause.words & language.aspirations))
        values = values if score or own or (wanted and cues.requested) else []
    else:
        values = _free(clause, cues, language)
    yield from _findings(parameter, values, clause.start, clause.end)


def answered_values(
    parameter: Parameter, text: str, span: tuple[int, int], question: str, language: Language
) -> Iterator[Finding]:
    cues = _cues(parameter)
    agreed, denied = language.yes.search(text), language.no.search(text)
    offered = _allowed(parameter, question, language) if parameter.type is ParameterType.STRING else []
    if cues.score(question) < 2 and len(offered) < 2:
        return
    if parameter.type is ParameterType.BOOLEAN:
        values = ["true"] if agreed else ["false"] if denied else []
    elif parameter.type is ParameterType.NUMBER:
        values = _numbers(text, cues, language)[:1]
    elif parameter.allowed_values:
        values = _allowed(parameter, text, language) or (offered if agreed and len(offered) == 1 else [])
    else:
        values = [] if agreed or denied else [text]
    yield from _findings(parameter, values, *span)


def _findings(parameter: Parameter, values: list[str], start: int, end: int) -> Iterator[Finding]:
    for value in values if parameter.appends else values[-1:]:
        if parameter.read(value) is not None:
            yield Finding(
                InsightType.PARAMETER,
                f"{parameter.name}: {value}",
                start,
                end,
                0.8,
                slot=parameter.variable,
                value=value,
            )


def _allowed(parameter: Parameter, text: str, language: Language) -> list[str]:
    """The values that the text names, in its order, less those it turns down: "Gold, not Silver"."""
    words = stems(text)
    refusals = set(stems(" ".join(language.negations | language.contrasts)))
    found: dict[int, str] = {}
    for value in sorted(parameter.allowed_values, key=len):
        wanted = stems(value.replace("_", " "))
        for at, word in enumerate(words):
            if (
                wanted
                and word in wanted
                and set(wanted) <= set(words[at : at + len(wanted) + 1])
                and not refusals.intersection(words[max(0, at - 2) : at][-1:])
            ):
                found[at] = value
    return list(dict.fromkeys(found[at] for at in sorted(found)))


def _numbers(text: str, cues: _Cues, language: Language) -> list[str]:
    """The numbers in the text, those nearest to a cue first."""
    words = _NUMBER.findall(text.casefold())
    spelt = {word: str(number) for word, number in language.calendar.numbers.items() if word not in language.indefinite}
    numbers = {
        at: spelt.get(word, word.replace(",", ""))
        for at, word in enumerate(words)
        if word in spelt or word.lstrip("-").replace(",", "").replace(".", "").isdecimal()
    }
    marks = [at for at, word in enumerate(words) if cues.score(word)] or [0]
    return [numbers[at] for at in sorted(numbers, key=lambda at: min(abs(mark - at - 0.4) for mark in marks))]


def _free(clause: Clause, cues: _Cues, language: Language) -> list[str]:
    if clause.verb in language.be and cues.score(clause.subject.text) >= 2:
        coded = _CODE.search(clause.predicate) or clause.named
        whole = cues.name <= set(roots(clause.subject.text)) and not language.troubles.intersection(
            words_of(clause.predicate)
        )
        return [clause.predicate] if coded or (whole and not cues.name <= language.service) else []
    for code in _CODE.finditer(clause.text):
        if cues.score(" ".join(clause.text[: code.start()].split()[-3:])) >= 2:
            return [code[0]]
    named = [phrase.name for phrase in (clause.object, *clause.links.values()) if phrase.name]
    return named[:1] if clause.who is Who.SPEAKER and cues.score(clause.text) >= 2 else []
