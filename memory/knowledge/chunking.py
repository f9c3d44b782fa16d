"""Cuts a document into chunks that each say one thing. None crosses a heading or a page."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...model.knowledge import Chunk
from .blocks import Block, Heading

# With its headings, about as much as the embedding model reads.
MAX_BYTES = 500
MAX_HEADING = 200

# From the best place to cut to the worst: after a sentence, a clause, a word, any character.
_SEAMS = [
    re.compile(seam)
    for seam in (r"(?<=[.!?…।؟] )(?![a-z])|(?<=[。！？])", r"(?<=[;:,] )|(?<=[；，、])", r"(?<= )", r"")
]

Placed = tuple[tuple[str, ...], int | None, list[str]]


def chunks(parts: Iterable[Heading | Block]) -> Iterator[Chunk]:
    for (trail, page), section in groupby(_placed(parts), lambda each: each[:2]):
        for text in _packed((piece for _, _, lines in section for piece in _block(lines)), "\n"):
            yield Chunk(trail, text, page)


def _placed(parts: Iterable[Heading | Block]) -> Iterator[Placed]:
    """Each block under its headings. A heading with nothing under it is kept as text."""
    above: list[Heading] = []
    bare, page = False, None
    for part in (*parts, Heading(0, "")):
        if isinstance(part, Heading):
            if bare and part.level <= above[-1].level:
                yield _trail(above[:-1]), page, [above[-1].text]
            above, bare = [*(each for each in above if each.level < part.level), part], True
        elif lines := [line for line in part.lines if line.strip()]:
            bare, page = False, part.page
            yield _trail(above), page, lines


def _trail(headings: list[Heading]) -> tuple[str, ...]:
    return tuple(heading.text[:MAX_HEADING] for heading in headings)


def _block(lines: list[str]) -> Iterator[str]:
    """Whole if it fits, and otherwise in whole lines if they do."""
    if _size(whole := "\n".join(lines)) <= MAX_BYTES:
        yield whole
    else:
        yield from (piece.rstrip() for line in lines for piece in _cut(line, 0) if piece.strip())


def _cut(text: str, seam: int) -> Iterator[str]:
    if _size(text) <= MAX_BYTES:
        yield text
    else:
        yield from _packed((piece for part in _SEAMS[seam].split(text) for piece in _cut(part, seam + 1)), "")


def _packed(pieces: Iterable[str], between: str) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for piece in pieces:
        if held and size + _size(piece) > MAX_BYTES:
            yield between.join(held)
            held, size = [], 0
        held.append(piece)
        size += _size(piece) + len(between)
    if held:
        yield between.join(held)


def _size(text: str) -> int:
    return len(text.encode())
