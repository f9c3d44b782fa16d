"""Finds what must be masked in a text, and puts labels in its place."""

import re
from collections.abc import Callable, Collection, Iterable

from ...model.policies import Mask
from . import shapes, stated
from .answers import answers
from .cards import cards
from .labels import BLANK, LABELS, Span
from .passwords import passwords

Finder = Callable[[str], Iterable[Span]]

# A finder runs only on a text that holds one of its cues, which spares an ordinary message nearly all of them.
_BY_CUE: dict[Finder, tuple[str, ...]] = {
    shapes.PRIVATE_KEY: ("-----b",),
    shapes.URL_PASSWORD: ("://",),
    shapes.LOGIN_OPTION: ("curl ",),
    shapes.AUTHORIZATION: ("bearer", "authoriz"),
    shapes.JWT: ("eyj",),
    shapes.API_KEY: ("_", "sk-", "glpat-", "xox", "aiza", "ya29.", "sg.", "akia", "asia"),
    passwords: ("pass", "pw", "psw", "parola"),
    stated.PIN: ("pin", "pass", "puk", "segreto"),
    stated.SECURITY_CODE: ("cv", "cod", "digits"),
    stated.CODE: ("cod", "otp", "2fa", "mfa"),
}
_BY_CUE_WITH_DIGITS: dict[Finder, tuple[str, ...]] = {
    stated.CARD: ("card", "carta"),
    stated.CREDENTIAL: ("key", "secret", "token", "chiave"),
    stated.PLAIN_CODE: ("cod",),
    stated.NAMED_AFTER: ("pass", "pin", "cod", "otp", "cv"),
    stated.GOVERNMENT_ID: (
        *("pass", "ssn", "social", "national", "ni", "licen", "tax", "itin", "ein", "card"),
        *("patente", "fiscale", "partita", "identit", "tessera"),
    ),
}
_DIGIT = re.compile(r"\d")
_THREE_DIGITS = re.compile(r"\d\D{0,3}\d\D{0,3}\d")
# A label is shorter than most secrets, so it can bring a name and a value within reach of each other.
_PASSES = 4


def _cues(table: dict[Finder, tuple[str, ...]]) -> list[tuple[str, Finder]]:
    return [(cue, finder) for finder, cues in table.items() for cue in cues]


_CUES, _CUES_WITH_DIGITS = _cues(_BY_CUE), _cues(_BY_CUE | _BY_CUE_WITH_DIGITS)


def _spans(text: str, extra: list[Finder]) -> list[Span]:
    # This is the one letter whose lower case is longer, which would shift every position after it.
    text = text.replace("İ", "i")
    if "[" in text:
        text = LABELS.sub(lambda label: BLANK * len(label[0]), text)
    text = text.lower()
    has_digit = _DIGIT.search(text)
    finders = [finder for cue, finder in (_CUES_WITH_DIGITS if has_digit else _CUES) if cue in text]
    if has_digit and _THREE_DIGITS.search(text):
        finders += (cards, shapes.GOVERNMENT_ID)
    finders += extra
    return [span for finder in dict.fromkeys(finders) for span in finder(text)] if finders else []


def _labelled(text: str, spans: list[Span]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, label in sorted(spans, key=lambda span: span[0]):
        if start >= done:
            parts += (text[done:start], label)
        done = max(done, end)
    return "".join((*parts, text[done:]))


def mask(text: str, also: Collection[Mask] = (), asked: bool = False) -> str:
    """`asked` is what `asks_for_secret` said of the agent's previous message."""
    extra: list[Finder] = [shapes.BY_POLICY[kind] for kind in also]
    if Mask.BANK_ACCOUNT in also:
        extra.append(stated.BANK_ACCOUNT)
    if asked:
        extra.append(answers)
    for _ in range(_PASSES):
        if not (spans := _spans(text, extra)):
            break
        text = _labelled(text, spans)
    return text
