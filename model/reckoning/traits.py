"""The fields of a profile that formulas and segments may name."""

from collections.abc import Collection

from pydantic.alias_generators import to_snake

from ..profiles import Individual, Profile
from ..scalars import FieldType

ATTRIBUTE = "attributes."

SINGLE = {
    **dict.fromkeys(("firstName", "middleName", "lastName", "fullName", "suffix", "gender"), FieldType.TEXT),
    "birthDate": FieldType.DATE,
}
# A profile has several of each, so only a condition can use them.
SEVERAL = dict.fromkeys(
    (
        *("sources", "emails", "phones", "devices", "identifiers.type"),
        *(f"addresses.{part}" for part in ("city", "region", "postalCode", "country")),
    ),
    FieldType.TEXT,
)


def _stored_name(name: str) -> str:
    return name if name.startswith(ATTRIBUTE) else to_snake(name)


def is_hidden(name: str, hidden_fields: Collection[str]) -> bool:
    return _stored_name(name) in hidden_fields or to_snake(name.partition(".")[0]) in hidden_fields


def value_of(profile: Profile, name: str) -> object:
    if name == "sources":
        return [each.source for each in profile.individuals]
    if name in SEVERAL:
        field, _, part = name.partition(".")
        return [getattr(each, to_snake(part)) if part else each for each in getattr(profile.reconciled, field)]
    chosen = profile.reconciled.fields.get(_stored_name(name))
    return chosen and chosen.value


def origin_of(profile: Profile, name: str) -> Individual | None:
    """The record whose value was chosen."""
    chosen = profile.reconciled.fields.get(_stored_name(name))
    return profile.member(chosen.individual_id) if chosen and chosen.individual_id in profile.individual_ids else None
