"""The terms under which a record can be found. They hold only a to z and digits, so none is ever query syntax."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from .records import Record

MAX_TERM_LENGTH = 64
# What the national and international forms of a phone number share.
PHONE_ENDING = 7

_WORD = re.compile(r"[a-z0-9]+")
# Chinese and Korean names are written without spaces.
_SYLLABLE = re.compile(r"[\u3400-\u9fff\uac00-\ud7af]")
_BRACKETED = re.compile(r"^[^<]*<([^>]*)>.*")
_TAG = re.compile(r"\+[^@]*(?=@)")
_AFTER_NUMBER = re.compile(r"\(0\)|(?<=[\d )])(?:ext|x|#).*", re.IGNORECASE)


class Facet(StrEnum):
    GIVEN_NAME = "g"
    FAMILY_NAME = "f"
    EMAIL = "e"
    PHONE = "p"
    IDENTIFIER = "i"
    SOURCE_ID = "s"


FACETS = {
    "first_name": Facet.GIVEN_NAME,
    "middle_name": Facet.GIVEN_NAME,
    "last_name": Facet.FAMILY_NAME,
    "full_name": Facet.FAMILY_NAME,
    "emails": Facet.EMAIL,
    "phones": Facet.PHONE,
    "identifiers": Facet.IDENTIFIER,
    "source_id": Facet.SOURCE_ID,
}


class Term(NamedTuple):
    facet: Facet
    text: str
    # Where it comes from, as it was sent.
    field: str
    value: str


def words(text: str) -> list[str]:
    latin = text if text.isascii() else anyascii(_SYLLABLE.sub(r" \g<0> ", text))
    return _WORD.findall(latin.lower().replace("'", ""))


def code(text: str) -> str:
    return "".join(words(text))[:MAX_TERM_LENGTH]


def email_code(text: str) -> str:
    return code(
        _TAG.sub("", _BRACKETED.sub(r"\1", text.lower()).removeprefix("mailto:")).replace(
            "@googlemail.com", "@gmail.com"
        )
    )


def phone_code(text: str) -> str:
    """The digits from the last one backwards, so that every way of writing a number starts alike."""
    digits = "".join(filter(str.isdigit, code(_AFTER_NUMBER.sub("", text))))
    return (digits.lstrip("0") if len(digits) > PHONE_ENDING else digits)[::-1]


@lru_cache(maxsize=16_384)
def _name_codes(name: str) -> tuple[str, ...]:
    """Each word, and for Mary-Jo or van der Berg the words run together as well."""
    parts = [word[:MAX_TERM_LENGTH] for word in words(name)]
    return (*parts, code(name)) if len(parts) > 1 else tuple(parts)


def terms_of(record: Record) -> Iterator[Term]:
    for field in ("first_name", "middle_name", "last_name", "full_name"):
        if name := getattr(record, field):
            for text in _name_codes(name):
                yield Term(FACETS[field], text, field, name)
    for email in record.emails:
        yield Term(Facet.EMAIL, email_code(email), "emails", email)
    for phone in record.phones:
        yield Term(Facet.PHONE, phone_code(phone), "phones", phone)
    for identifier in record.identifiers:
        yield Term(Facet.IDENTIFIER, code(identifier.value), "identifiers", identifier.value)
    yield Term(Facet.SOURCE_ID, code(record.source_id), "source_id", record.source_id)
