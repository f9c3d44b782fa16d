"""The packs that are installed, and which of them a text is written in."""

import re
from functools import cache
from pathlib import Path

import yaml

from .pack import Language

_PACKS = Path(__file__).parent / "packs"
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _read(name: str) -> dict[str, str]:
    # Every scalar is text, or YAML would read the words "no" and "on" as booleans.
    return yaml.load((_PACKS / name).read_text("utf-8"), yaml.BaseLoader)


@cache
def languages() -> tuple[Language, ...]:
    """Every pack, English first."""
    names = sorted(pack.name for pack in _PACKS.iterdir() if pack.name != "others.yaml")
    return tuple(Language.model_validate(_read(name)) for name in sorted(names, key=lambda name: name != "en.yaml"))


@cache
def _foreign() -> tuple[frozenset[str], ...]:
    return tuple(frozenset(words.split()) for words in _read("others.yaml").values())


def detect(text: str, default: Language | None) -> Language | None:
    """The pack whose everyday words the text uses most: None if another language's, `default` if nobody's."""
    words = words_of(text)
    if not text.isascii() and 2 * sum(max(word) > "\u024f" for word in words) > len(words):
        return None
    scores = {each.code: sum(map(each.vocabulary.__contains__, words)) for each in languages()}
    best = max(scores.values())
    leader = next(each for each in (default, *languages()) if each and scores[each.code] == best)
    # Words that another language shares with the leader count for neither.
    known = leader.vocabulary
    others = [word for word in words if word not in known]
    for foreign in _foreign():
        theirs = sum(map(foreign.__contains__, others))
        if theirs and theirs >= sum(word in known and word not in foreign for word in words):
            return None
    return leader if best else default


def is_critical(text: str) -> bool:
    return any(language.critical.search(text.replace("’", "'")) for language in languages())
