"""A store's custom parameters, found by their names, descriptions and allowed values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ....model.insights import InsightType
from ....model.stores import Parameter, ParameterType
from ...claims import roots, stems
from ..clauses import Clause, Tense, Who
from ..findings import Finding
from ..languages import languages, words_of
from ..pack import Language

_NUMBER = re.compile(r"(?<![\w.-])-?\d+(?:,\d{3})*(?:\.\d+)?(?!\w)|\w+")
# Of two numbers equally near a cue, the one before it wins: "six guests, 12 May".
_BEFORE = 0.4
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
def _cues(name: str, description: str, values: tuple[str, ...]) -> _Cues:
    idle = {root for each in languages() for root in roots(" ".join(each.common | each.generic))}
    named, described = set(roots(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))), set(roots(description))
    requested = any((named | described).intersection(roots(" ".join(each.requested))) for each in languages())
    return _Cues(frozenset(named - idle), frozenset(described - idle - named - set(roots(" ".join(values)))), requested)


def stated_values(parameter: Parameter, clause: Clause, wanted: bool, language: Language) -> Iterator[Finding]:
    """`wanted` says that the clause is a request."""
    cues = _cues(parameter.name, parameter.description, parameter.allowed_values)
    requested = wanted and cues.requested
    if clause.supposed or (clause.asked and not requested) or _of_another(clause, cues, language):
        return
    wishing = wanted or clause.verb in language.wants | language.wishes | language.efforts
    becoming, score = bool(clause.words & language.aspirations), cues.score(clause.text)
    if clause.tense is Tense.FORMER or (wishing and becoming and not cues.requested):
        return
    if parameter.type is ParameterType.BOOLEAN:
        unsure = clause.negated and clause.verb in language.hedges | language.lookups
        values = [str(not clause.negated).lower()] if score >= 2 and not unsure else []
    elif clause.negated or (clause.tense is Tense.PAST and clause.verb in language.be and not clause.links):
        values = []
    elif parameter.type is ParameterType.NUMBER:
        values = _numbers(clause.text, cues, language)[:1] if score else []
    elif parameter.allowed_values:
        # "I'm Gold" needs no cue, but "I bought a gold ring" does.
        named = clause.verb in language.be and _allowed(parameter, clause.topic.head, language)
        own = clause.who is Who.SPEAKER and (named or becoming)
        values = _allowed(parameter, clause.text, language) if score or own or requested else []
    else:
        values = _free(clause, cues, language)
    yield from _findings(parameter, values, clause.start, clause.end)


def _of_another(clause: Clause, cues: _Cues, language: Language) -> bool:
    subject = clause.subject
    if subject.words & (language.kin | language.persons):
        return True
    if not subject or clause.who in (Who.SPEAKER, Who.LISTENER) or subject.head in language.pointers:
        return False
    return not (cues.score(subject.text) or subject.words & language.service or cues.requested)


def answered_values(
    parameter: Parameter, text: str, span: tuple[int, int], question: str, language: Language
) -> Iterator[Finding]:
    cues = _cues(parameter.name, parameter.description, parameter.allowed_values)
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
            text = f"{parameter.name}: {value}"
            yield Finding(InsightType.PARAMETER, text, start, end, 0.8, slot=parameter.variable, value=value)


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
                and not refusals.intersection(words[max(0, at - 1) : at])
            ):
                found[at] = value
    return list(dict.fromkeys(found[at] for at in sorted(found)))


def _numbers(text: str, cues: _Cues, language: Language) -> list[str]:
    """The numbers in the text, those nearest to a cue first."""
    words = _NUMBER.findall(text.casefold())
    spelt = {word: str(number) for word, number in language.calendar.numbers.items() if word not in language.indefinite}
    numbers = {at: word.replace(",", "") for at, word in enumerate(words) if re.fullmatch(r"-?[\d,.]+", word)}
    numbers |= {at: spelt[word] for at, word in enumerate(words) if word in spelt}
    marks = [at for at, word in enumerate(words) if cues.score(word)] or [0]
    return [numbers[at] for at in sorted(numbers, key=lambda at: min(abs(mark - at - _BEFORE) for mark in marks))]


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
