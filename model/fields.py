"""How rules name the fields of a record, and the ways in which two values can agree."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from .base import Id
from .records import Address

NAMES = ("first_name", "middle_name", "last_name", "full_name", "suffix")
CONTACT_POINTS = ("emails", "phones", "devices", "addresses", "identifiers")
ADDRESS_PARTS = tuple(f"addresses.{part}" for part in Address.model_fields)
FIELDS = (*NAMES, "gender", "birth_date", *CONTACT_POINTS, *ADDRESS_PARTS, "source", "source_id", "kind")
_SHORTENED = re.compile(r"(sound|initial|prefix|year|day|stem|street)\((.+)\)")


class Level(StrEnum):
    """From the weakest agreement to the strongest."""

    BLANK = "blank"
    DIFFERENT = "different"
    DISTANT = "distant"
    # Another real value that looks like this one: Mia and Lia, or the house next door.
    LOOKALIKE = "lookalike"
    LOOSE = "loose"
    PARTIAL = "partial"
    TYPO = "typo"
    VARIANT = "variant"
    SAME = "same"


class Form(StrEnum):
    TEXT = "text"
    CODE = "code"
    GIVEN_NAME = "given_name"
    FAMILY_NAME = "family_name"
    DATE = "date"
    EMAIL = "email"
    PHONE = "phone"
    STREET = "street"


def root_of(field: str) -> str:
    """The Record field that a part of an address, or a type of identifier, belongs to."""
    return field if field.startswith("attributes.") else field.partition(".")[0]


def split_key_part(part: str) -> tuple[str | None, str]:
    """`sound(last_name)` gives the shortening and the field."""
    found = _SHORTENED.fullmatch(part)
    return (found[1], found[2]) if found else (None, part)


def _known_field(field: str) -> str:
    if field not in FIELDS and not re.fullmatch(r"(attributes|identifiers)\..+", field):
        raise ValueError(f"{field!r} is no field; use {', '.join(FIELDS)}, identifiers.<type> or attributes.<name>")
    return field


def _known_part(part: str) -> str:
    _known_field(split_key_part(part)[1])
    return part


FieldName = Annotated[Id, AfterValidator(_known_field)]
KeyRecipe = Annotated[tuple[Annotated[Id, AfterValidator(_known_part)], ...], Field(min_length=1, max_length=10)]
