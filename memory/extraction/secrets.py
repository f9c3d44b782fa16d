"""Card numbers, passwords and codes, which no statement or summary may repeat."""

import re

from .languages import languages

_LONG_NUMBER = re.compile(r"(?<![\d+])(?:\d[ -]?){13,}|\b\d{3}-\d\d-\d{4}\b|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,}")
# After the name of a secret: something code-like nearby, or any one word that it is said to be.
_CODE = re.compile(r"\d{3}|[^\W\d]\d|\d[^\W\d]|\w[!@#$%^&*]+\w|^\s*[:=]")
_GIVEN = re.compile(
    r"(?:\b(?:is|was|be|è)|'s)\s+(?!(?:not|non|still|now|wrong|incorrect|invalid|(?:b?lock|expir|reject|chang|declin)ed|missing)\b)\S|\bto\s+\S+$",
    re.I,
)
_REACH = 60


def names_secret(text: str) -> bool:
    return any(language.secret.search(text) for language in languages())


def holds_secret(text: str) -> bool:
    if _LONG_NUMBER.search(text):
        return True
    for language in languages():
        for name in language.secret.finditer(text):
            before, after = text[max(0, name.start() - 30) : name.start()], text[name.end() : name.end() + _REACH]
            if _CODE.search(after) or _CODE.search(before) or _GIVEN.search(after):
                return True
    return False
