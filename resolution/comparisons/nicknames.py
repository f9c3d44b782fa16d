"""Which given names stand for one another."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nicknames import NickNamer
from rapidfuzz.distance import OSA


class Nicknames(NamedTuple):
    # Both ways round.
    related: dict[str, set[str]]
    # The full names behind each short one.
    formal: dict[str, set[str]]
    # The pairs of variants.txt, which hold even where they look like a man's and a woman's name.
    certain: set[tuple[str, str]]
    # Names in their own right, whatever else they may be short for.
    whole: set[str]
    # Whole names and nicknames.
    known: set[str]
    # Every run of three letters in a known name, with a space for either end.
    runs: set[str]
    # Each name under itself, and under itself less any one letter.
    shortened: dict[str, set[str]]


@cache
def nicknames() -> Nicknames:
    table = Nicknames(defaultdict(set), defaultdict(set), set(), set(), set(), set(), defaultdict(set))
    table.whole.update(_read("names.txt").split())
    published = NickNamer().nickname_lookup
    # The list also holds the odd full name as a nickname of a short one.
    pairs = {
        (name, short)
        for name, shorts in published.items()
        for short in shorts
        if len(short) < len(name) or len(published.get(short, ())) < 3
    }
    claimed: set[str] = set()
    for line in _read("variants.txt").splitlines():
        spelt, _, shorts = (part.split() for part in line.partition(":"))
        own = {(name, other) for name in spelt for other in spelt + shorts if name != other}
        table.certain.update(own, ((other, name) for name, other in own))
        table.whole.update(spelt)
        pairs |= own
        claimed.update(shorts)
    # Where a short name is ours, the list may add only names that resemble it.
    pairs -= {
        (name, short) for name, short in pairs if short in claimed and short[:1] != name[:1] and short[:2] not in name
    } - table.certain
    for name, short in pairs:
        table.related[name].add(short)
        table.related[short].add(name)
        table.formal[short].add(name)
    table.known.update(table.related, table.whole)
    for name in table.known:
        table.runs.update(_runs(name))
        for shortened in _shortenings(name):
            table.shortened[shortened].add(name)
    return table._replace(related=dict(table.related), formal=dict(table.formal), shortened=dict(table.shortened))


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def _runs(name: str) -> list[str]:
    spaced = f" {name} "
    return [spaced[at : at + 3] for at in range(len(name))]


def could_be_a_name(word: str) -> bool:
    """Whether it is spelt as names are, like Marlin and unlike Mzrtin."""
    return nicknames().runs.issuperset(_runs(word))


def _shortenings(name: str) -> list[str]:
    return [name[:at] + name[at + 1 :] for at in range(len(name) + 1)]


@lru_cache(maxsize=131_072)
def meant(name: str) -> frozenset[str]:
    """A listed name itself. For any other, the listed names that it could be a typo of."""
    table = nicknames()
    if name in table.known:
        return frozenset((name,))
    near = set[str]().union(*filter(None, map(table.shortened.get, _shortenings(name[:20]))))
    if not near:
        return frozenset()
    # Many a short name is one letter from some nickname, unless that letter is only misplaced or missing.
    return frozenset(
        known for known in near if OSA.distance(name, known) == 1 and (len(known) >= 5 or sorted(known) == sorted(name))
    )
