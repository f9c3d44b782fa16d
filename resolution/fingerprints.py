"""Combinations of values that tell one person from everyone else, relatives included, whatever the ruleset."""

from ..model.records import Record
from .normalisers import contacts, names, text


def fingerprints(record: Record) -> set[str]:
    """Each joins the name to one contact point, identifier, or birth date with postal code."""
    whole = names.split_name(record.full_name or "")
    last = record.last_name or whole.last
    name = (
        *names.names([record.first_name or whole.first]),
        *names.surnames([last]),
        max(names.suffixes([record.suffix or whole.suffix, last])),
    )
    born_at = [each.postal_code for each in record.addresses if each.postal_code and record.birth_date]
    found = {
        "email": contacts.emails([*record.emails]),
        "phone": contacts.phone_endings(contacts.phones([*record.phones])),
        "identifier": text.codes([each.value for each in record.identifiers]),
        f"born {record.birth_date}": text.codes(born_at),
    }
    return {"|".join((*name, kind, value)) for kind, values in found.items() for value in values if value}
