"""Free text and codes.

A column is rewritten as one string with a value on each line, so that each step is a single call into C whether it
holds two values or a million.
"""

import re
import string
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256

from anyascii import anyascii

MAX_COMPARED_LENGTH = 200

PLACEHOLDERS = frozenset(
    {"n a", "na", "nan", "nil", "none", "null", "undefined", "unknown", "unk", "missing", "blank", "empty", "tbd"}
    | {"not available", "not applicable", "not known", "not given", "not provided", "not set", "no data", "xxx", "xxxx"}
    | {"redacted", "deleted", "withheld", "unbekannt", "k a", "inconnu", "desconocido", "sconosciuto", "onbekend"}
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_SPACES = re.compile(r"  +")
_PUNCTUATION = "".join(chr(code) for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")
_TO_WORDS = str.maketrans(string.ascii_uppercase + _PUNCTUATION, string.ascii_lowercase + " " * len(_PUNCTUATION), "'`")
_TO_CODE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase, _PUNCTUATION)
_EMPTY_CODES = frozenset(
    {word.replace(" ", "") for word in PLACEHOLDERS}
    | {"0" * length for length in range(1, 21)}
    | {"x" * length for length in range(3, 33)}
    | {"0" * 32, "123456789", "1234567890", "0123456789", "987654321"}
    | {digit * length for digit in string.digits for length in range(7, 21)}
)
# A small negative number means "none", and a spreadsheet's 1.23457E+15 has lost its last digits.
_NO_NUMBER = re.compile(r"\n *(?:-\d{1,6}(?:\.0+)?|\d[.,]\d+[eE]\+\d+) *(?=\n)")
# A word such as "guest" or "pending". A long run of letters is a random token.
_STATUS = re.compile(r"\n(?:[a-z]{1,19}+|9{4,6}+)(?=\n)")


def to_lines(values: list[str]) -> str:
    """Every value has a line break on both sides, so patterns need no anchors."""
    if max(map(len, values), default=0) > MAX_COMPARED_LENGTH:
        values = [_shortened(value) if len(value) > MAX_COMPARED_LENGTH else value for value in values]
    text = "\n".join(values)
    if text.count("\n") >= len(values):
        text = "\n".join([value.replace("\n", " ") for value in values])
    # The bar separates the parts of a blocking key.
    return f"\n{text}\n".replace("|", "/")


def from_lines(text: str, junk: frozenset[str] = frozenset()) -> list[str]:
    values = text[1:-1].split("\n")
    return values if junk.isdisjoint(values) else ["" if value in junk else value for value in values]


def _shortened(value: str) -> str:
    return value[: MAX_COMPARED_LENGTH - 32] + sha256(value.encode()).hexdigest()[:32]


@lru_cache(maxsize=16_384)
def _latin(letters: str) -> str:
    return anyascii(letters).replace("\n", " ")


def to_ascii(text: str) -> str:
    return text if text.isascii() else _NOT_ASCII.sub(lambda found: _latin(found[0]), text)


def trim(text: str) -> str:
    return (_SPACES.sub(" ", text) if "  " in text else text).replace(" \n", "\n").replace("\n ", "\n")


def to_words(text: str) -> str:
    """Lower-case Latin letters and digits, with single spaces."""
    return trim(to_ascii(text).translate(_TO_WORDS))


def replace_words(text: str, table: Mapping[str, str]) -> str:
    tokens = text.replace("\n", " \n ").split(" ")
    return trim(" ".join(map(table.get, tokens, tokens)))


def case_sensitive(values: list[str]) -> list[str]:
    exactly = from_lines(to_lines([value.strip() for value in values]))
    return [value if meaning else "" for value, meaning in zip(exactly, words(values), strict=True)]


def exact(values: list[str]) -> list[str]:
    return [value.casefold() for value in case_sensitive(values)]


def words(values: list[str]) -> list[str]:
    return from_lines(to_words(to_lines(values)), PLACEHOLDERS)


def codes(values: list[str]) -> list[str]:
    return from_lines(to_ascii(to_lines(values)).translate(_TO_CODE), _EMPTY_CODES)


def identifiers(values: list[str]) -> list[str]:
    text = to_lines(values)
    if "-" in text or "+" in text:
        text = _NO_NUMBER.sub("\n", text)
    return from_lines(_STATUS.sub("\n", to_ascii(text).translate(_TO_CODE)), _EMPTY_CODES)


def initials(values: list[str]) -> list[str]:
    return [value[:1] for value in values]


def prefixes(values: list[str]) -> list[str]:
    return [value[:3] for value in values]
