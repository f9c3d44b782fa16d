"""The parts of a record, as they are read and as they are sent."""

from datetime import date, datetime

from strawberry import ID
from strawberry.scalars import JSON

from ....model.base import parse
from ....model.records import Kind, Record
from ..fields import about, enum, given, input, output

enum(Kind, "Customers and employees never match each other.", CUSTOMER="A customer.", EMPLOYEE="An employee.")


@output
class Address:
    """A postal address."""

    line1: str | None = about("The street and number, or the whole address where the source does not split it.")
    line2: str | None = about("The flat or building.")
    city: str | None = about("The city.")
    region: str | None = about("The state or region.")
    postal_code: str | None = about("The postal code.")
    country: str | None = about("The country.")


@output
class Identifier:
    """A party identifier, such as a passport or a loyalty number."""

    type: str = about("What kind of number it is.")
    value: str = about("The number.")
    issuer: str | None = about("Who issued it.")


@output
class FieldValue:
    """A reconciled value, and where it came from."""

    field: str = about("The field as rules name it, such as `first_name` or `attributes.tier`.")
    value: JSON | None = about("The value.")
    individual_id: ID = about("The record that it came from, or that its override is anchored to.")
    rule: str = about("How it was chosen.")


@input
class AddressInput:
    """A postal address."""

    line1: str | None = about("The street and number, or the whole address.", default=None)
    line2: str | None = about("The flat or building.", default=None)
    city: str | None = about("The city.", default=None)
    region: str | None = about("The state or region.", default=None)
    postal_code: str | None = about("The postal code.", default=None)
    country: str | None = about("The country.", default=None)


@input
class IdentifierInput:
    """A party identifier."""

    type: str = about("What kind of number it is, such as `passport`.")
    value: str = about("The number.")
    issuer: str | None = about("Who issued it.", default=None)


@input
class IndividualInput:
    """A person as one source knows them. It replaces the whole of the stored record."""

    source: str = about("The system that it comes from, without a colon.")
    source_id: str = about("Its id in that system.")
    kind: Kind | None = about("CUSTOMER by default. It never changes.", default=None)
    first_name: str | None = about("The first name.", default=None)
    middle_name: str | None = about("The middle name.", default=None)
    last_name: str | None = about("The last name.", default=None)
    full_name: str | None = about("The whole name, if it is not split.", default=None)
    suffix: str | None = about("Such as Jr.", default=None)
    gender: str | None = about("The gender.", default=None)
    birth_date: date | None = about("The date of birth.", default=None)
    emails: list[str] | None = about("E-mail addresses.", default=None)
    phones: list[str] | None = about("Phone numbers.", default=None)
    devices: list[str] | None = about("Device ids.", default=None)
    addresses: list[AddressInput] | None = about("Postal addresses.", default=None)
    identifiers: list[IdentifierInput] | None = about("Party identifiers.", default=None)
    attributes: JSON | None = about("An object of custom attributes.", default=None)
    updated_at: datetime | None = about(
        "When the source changed it. An older one never replaces a newer.", default=None
    )


def record_of(sent: IndividualInput, argument: str) -> Record:
    return parse(Record, given(sent) | {"birth_date": sent.birth_date and sent.birth_date.isoformat()}, argument)
