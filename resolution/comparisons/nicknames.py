"""Which given names stand for one another."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from nicknames import NickNamer


class Nicknames(NamedTuple):
    # Both ways round.
    related: dict[str, set[str]]
    # The full names behind each short one.
    formal: dict[str, set[str]]
    # The pairs of variants.txt, which hold even where they look like a man's and a woman's name.
    certain: set[tuple[str, str]]


@cache
def nicknames() -> Nicknames:
    table = Nicknames(defaultdict(set), defaultdict(set), set())
    published = NickNamer().nickname_lookup
    # The list also holds the odd full name as a nickname of a short one.
    pairs = {
        (name, short)
        for name, shorts in published.items()
        for short in shorts
        if len(short) < len(name) or len(published.get(short, ())) < 3
    }
    for line in (files(__package__) / "variants.txt").read_text("utf-8").splitlines():
        spelt, _, shorts = (part.split() for part in line.partition(":"))
        own = {(name, other) for name in spelt for other in spelt + shorts if name != other}
        table.certain.update(own, ((other, name) for name, other in own))
        pairs |= own
    for name, short in pairs:
        table.related[name].add(short)
        table.related[short].add(name)
        table.formal[short].add(name)
    return Nicknames(dict(table.related), dict(table.formal), table.certain)
