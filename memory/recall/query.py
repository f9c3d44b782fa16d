"""What a query asks for: its terms, whose words, which days, and what kind of answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ...model.turns import Role
from . import wording
from .dates import Days, asked_days
from .terms import Analyser

# Of a longer query, the start and the end are read.
MAX_CHARACTERS = 2_000

_CAPITALISED = re.compile(r"\b([^\W\d_a-z][^\W\d_]+)(['’]s)?(?![\w'’+#@/-])")
# Codes, addresses and the like, but not years, ordinals, small numbers or hyphenated words.
_LITERAL = re.compile(r"(?!(?:19|20)\d\d$|\d+(?:st|nd|rd|th|s|am|pm)$)(?=.{4}).*\d|.*[+#@/_']")


@dataclass(frozen=True, slots=True)
class Query:
    # What is embedded: without the days and the speakers' names, which the messages themselves do not hold.
    text: str = ""
    terms: list[str] = field(default_factory=list[str])
    literals: list[str] = field(default_factory=list[str])
    # How much the words of each speaker are wanted: an agent by its name, any agent, or the owner as USER.
    speakers: dict[str | Role, float] = field(default_factory=dict[str | Role, float])
    days: Days | None = None
    asks_when: bool = False
    asks_name: bool = False
    asks_advice: bool = False


def read(text: str, analyse: Analyser, speakers: Mapping[str, str | Role], now: datetime) -> Query:
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"
    days = asked_days(text, now)
    plain, named = _without_names(text.replace(days.words, "") if days else text, speakers)
    terms = _telling(analyse(plain))
    if not terms:
        # It names a person or a day and nothing else, or is made of common words.
        plain, terms = text, [*dict.fromkeys(analyse(text))]
    text = text.lower()
    return Query(
        text=plain,
        terms=terms,
        literals=[term for term in terms if _LITERAL.match(term)],
        speakers=_speakers(text, named),
        days=days,
        asks_when=bool(wording.ASKS_WHEN.search(text)),
        asks_name=bool(wording.ASKS_NAME.search(text)),
        asks_advice=bool(wording.ASKS_ADVICE.search(text)) and not wording.ASKS_PAST.search(text),
    )


def derived(texts: Sequence[str], analyse: Analyser) -> Query:
    """Stands for the latest turns when no query is given."""
    text = " ".join(text[-MAX_CHARACTERS // len(texts) :] for text in texts)
    return Query(terms=_telling(analyse(text)), asks_advice=bool(texts))


def _telling(terms: list[str]) -> list[str]:
    return [term for term in dict.fromkeys(terms) if term not in wording.COMMON]


def _without_names(text: str, speakers: Mapping[str, str | Role]) -> tuple[str, list[str | Role]]:
    """Turns a question about a speaker into the first person, as the answer was given."""
    named: list[str | Role] = []

    def pronoun(found: re.Match[str]) -> str:
        speaker = speakers.get(found[1].casefold())
        # A sentence may open with an ordinary word that is also part of an agent's name, as in "Billing address?".
        if speaker is None or (found.start() == 0 and not found[2] and speaker not in (found[1], Role.USER)):
            return found[0]
        named.append(speaker)
        return "my" if found[2] else "I"

    return _CAPITALISED.sub(pronoun, text), [*dict.fromkeys(named)]


def _speakers(text: str, named: list[str | Role]) -> dict[str | Role, float]:
    if named:
        return {named[0]: 1 / len(named)}
    if wording.ABOUT_AGENT.search(text):
        return {Role.AGENT: 0.5}
    return {Role.USER: 0.5} if wording.ABOUT_OWNER.search(text) else {}
