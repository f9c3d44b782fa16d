"""Tells a password from a remark about one: "my password is sunshine", "my password is wrong"."""

import re
from collections.abc import Iterator

from . import words
from .labels import BLANK, Label, Span
from .stated import SAID

_NAMED = re.compile(
    rf"{words.PASSWORD}(?![a-z])(?:(?P<said>{SAID})|(?P<to> (?:to|as|in|con|from)\b)"
    rf"|(?= \S{{0,40}}\d| [\"'“‘`]))[\s*]{{0,4}}"
    r"""(?=\\?["“](?P<double>[^"”\n]{1,200}?)\\?["”]|['‘`](?P<single>[^'’`\n]{1,200})['’`]|(?P<bare>\S))"""
)
_TOKEN = re.compile(r"\S+?(?=[.,;?)]*+(?:\s|$)|&\w{1,30}=|;\w{1,30}=|</)|\S+")
_WORDS = re.compile(r"[^\W\d_][\w'’-]{0,40}+(?: [^\W\d_][\w'’-]{0,40}+){0,8}")
_CHANGED = re.compile(r"\b(?:(?:re)?set|chang|updat|cambi|impost|reimpost|modific)")
_ANY_PASSWORD = re.compile(r"\b(?:an?|una) (?:\w+ )?$")
_CODE_LIKE = re.compile(r"\d|\w[!@#$%^&*_+=~?]+\w|^[!@#$%^&*]+\w|\w[@#$%^&+=~]")
_COUNT = re.compile(r"\d{1,3}(?:\+|-\w+|st|nd|rd|th|x)?|https?://.*|[$<{].*[}>]|\d\d?[/:.]\d\d?(?:[/.]\d+)?")
_REST_OF_CHANGE = re.compile(r" (?:to|a|in) (\S{4,64}?)[.,]?(?:\s|$)")


def is_code_like(token: str) -> bool:
    return len(token) >= 4 and BLANK not in token and bool(_CODE_LIKE.search(token)) and not _COUNT.fullmatch(token)


def is_remark(word: str) -> bool:
    return word in words.GRAMMAR or word in words.JOINERS or word in words.STATES or bool(words.INFLECTED.search(word))


def _plain_length(text: str, start: int) -> int:
    """How much of the text from `start` is a password made of ordinary words."""
    found = _WORDS.match(text, start)
    run: list[str] = []
    for word in found[0].split(" ") if found else ():
        if word in words.GRAMMAR:
            return 0
        if word in words.JOINERS:
            break
        run.append(word)
    # Four words with no grammar among them are a passphrase, whatever the first one is.
    return len(" ".join(run)) if run and (len(run) >= 4 or not is_remark(run[0])) else 0


def passwords(text: str) -> Iterator[Span]:
    done = 0
    for found in _NAMED.finditer(text):
        start = found.end()
        if start < done:
            continue
        if not found["bare"]:
            quoted = "double" if found["double"] else "single"
            if BLANK not in found[quoted] and (found["said"] or found["to"] or is_code_like(found[quoted])):
                yield *found.span(quoted), Label.PASSWORD
            continue
        before = text[max(0, found.start() - 30) : found.start()]
        if found["to"] and not _CHANGED.search(before):
            continue
        token = _TOKEN.match(text, start, start + 200)
        if token and (is_code_like(token[0]) or (text[start - 1] == "=" and token[0][0].isalnum())):
            if found["to"] and re.fullmatch(r"(?:19|20)\d\d", token[0]) and found["to"] != " to":
                continue
            done = token.end()
            yield start, done, Label.PASSWORD
            if found["to"] == " from" and (new := _REST_OF_CHANGE.match(text, done)) and BLANK not in new[1]:
                yield *new.span(1), Label.PASSWORD
        elif (
            (found["said"] or found["to"] == " to")
            and not _ANY_PASSWORD.search(before)
            and (length := _plain_length(text, start))
        ):
            done = start + length
            yield start, done, Label.PASSWORD
