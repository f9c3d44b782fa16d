"""The sentences of a message that are the speaker's own, each with its language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from .languages import detect, languages, words_of
from .pack import Language
from .secrets import holds_secret

MAX_SENTENCE = 600

_BREAK = re.compile(
    r"\n|(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Mt|Jr|Sr|vs))(?<!\bMrs)(?<!\b[ap]\.m)(?<!\be\.g)(?<!\bi\.e)[.!?…]+[\"”)]?(?=\s|$)"
    r"|[。！？]"
)
_BLOCK = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTE = re.compile(
    r"\"[^\"]{1,5000}\"|“[^“”]{1,5000}”|«[^«»]{1,5000}»|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w)){1,500}'(?!\w)"
)
_NEW_CLAUSE = re.compile(r"(?:,|\b(?:and|but|so)) (?=(?:I|please|can you)\b)", re.IGNORECASE)
_PIECE = re.compile(rf"\S.{{0,{MAX_SENTENCE - 1}}}(?=\s|$)|\S{{1,{MAX_SENTENCE}}}", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    start: int
    # None if no pack reads it.
    language: Language | None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def asked(self) -> bool:
        return "?" in self.text[-3:]


def sentences(text: str, default: Language | None = None) -> Iterator[Sentence]:
    """Leaves out quotations, pasted mail, code, and any sentence that holds a secret."""
    own = _unquoted(text.replace("’", "'"))
    usual = detect(own[:2_000], default or languages()[0])
    start = 0
    for end in (*(found.end() for found in _BREAK.finditer(own)), len(own)):
        for first, last in _without_secrets(own, start, end):
            for piece in _PIECE.finditer(own, first, last):
                if words_of(words := piece[0].rstrip()):
                    yield Sentence(words, piece.start(), detect(words, usual))
        start = end


def _without_secrets(text: str, start: int, end: int) -> list[tuple[int, int]]:
    if not holds_secret(text[start:end]):
        return [(start, end)]
    cuts = [start, *(found.end() for found in _NEW_CLAUSE.finditer(text, start, end)), end]
    parts = [(first, last, holds_secret(text[first:last])) for first, last in pairwise(cuts)]
    # A secret that no one clause holds is spread over them all.
    return [(first, last) for first, last, secret in parts if not secret] if any(part[2] for part in parts) else []


def _unquoted(text: str) -> str:
    """Other people's words become line breaks, so that every place stays where it was."""
    text = _QUOTE.sub(_blank_speech, _BLOCK.sub(lambda found: "\n" * len(found[0]), text))
    for line in re.finditer(r"[^\n]+", text):
        for language in languages():
            if found := language.quoting.search(line[0]):
                end = line.start() + found.end()
                # A pasted text runs to the end of the message, unless its quotation marks showed where it stops.
                if not text[end : end + 6].lstrip(" ").startswith("\n" * 4):
                    return text[: line.start() + found.start()]
    return text


def _blank_speech(quote: re.Match[str]) -> str:
    words = words_of(quote[0])
    personal = any(word in each.selves | each.possessives for each in languages() for word in words)
    title = len(words) <= 2 or (not personal and len(words) <= 6 and not re.search(r"[.!?]\s", quote[0]))
    return quote[0] if title and not personal else "\n" * len(quote[0])
