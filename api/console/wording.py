"""Values as a steward reads them."""

import json
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from urllib.parse import urlencode
from zlib import crc32

from ...model.base import now
from ...model.fields import split_key_part
from ...model.profiles import Profile
from ...model.records import Address, Identifier, Record

ROOT = "/console"
TONES = 8
_LABELS = {
    "emails": "E-mail",
    "phones": "Phone",
    "devices": "Device",
    "addresses": "Address",
    "addresses.line1": "Street",
    "addresses.line2": "Address line 2",
    "identifiers": "Identifier",
    "email": "E-mail",
    "line1": "Street",
    "line2": "Address line 2",
    "updated_at": "Last updated",
}


def href(path: str = "", /, **query: object) -> str:
    """Ids are any text, so they travel in the query and never in the path."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")}, doseq=True)
    return f"{ROOT}{path}{given and '?'}{given}"


def label(name: str) -> str:
    """Of a field or a constant."""
    words = re.sub(r"^(attributes|addresses|identifiers)\.", "", name).replace("_", " ")
    words = re.sub(r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", words)
    return _LABELS.get(name) or (words.capitalize() if words.isupper() else words[:1].upper() + words[1:])


def key_name(recipe: str) -> str:
    """Of a blocking key, such as `sound(last_name)+birth_date`."""
    fields = (label(split_key_part(part)[1]) for part in recipe.split("+"))
    return " and ".join(fields).capitalize() + (" ending" if recipe.endswith("phones") else "")


def plain(sentence: str) -> str:
    """The matcher names a field as the rules do."""
    sentence = re.sub(r"(rule|nearest,) '(.*?)'(?=[.:,])", r"\1 “\2”", sentence)
    return re.sub(
        r"\b(?:(?:first|middle|last|full)_name|birth_date)\b", lambda field: label(field[0]).lower(), sentence
    )


def without_flags(advice: str) -> str:
    """The file readers speak of the command's options, where the page has controls."""
    advice = re.sub(r"use --map '.*=attribute'", "read it as an attribute", advice)
    return re.sub(r"--encoding |,? (?:with|as in) --[^.]*", "", advice)


def number(value: float) -> str:
    return f"{value:,}"


def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def ago(moment: datetime) -> str:
    age = now() - moment
    if not timedelta(minutes=-1) < age < timedelta(days=7):
        return day(moment)
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (count := int(age.total_seconds() / seconds)) > 0:
            return f"{counted(count, unit)} ago"
    return "just now"


def shown(value: object) -> str:
    match value:
        case None:
            return ""
        case Address():
            return ", ".join(filter(None, (part for _, part in value)))
        case Identifier():
            return f"{value.type} {value.value}" + (f" ({value.issuer})" if value.issuer else "")
        case datetime():
            return day(value)
        case bool():
            return "Yes" if value else "No"
        case float() if value.is_integer():
            return str(int(value))
        case {"amount": str(amount), "currency": str(currency)}:
            return f"{amount} {currency}"
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
        case _:
            return str(value)


def name_of(who: Profile | Record) -> str:
    parts: Sequence[object]
    if isinstance(who, Record):
        parts, contacts = (who.first_name, who.last_name, who.full_name), (*who.emails, *who.phones)
    else:
        fields, contacts = who.reconciled.fields, (*who.reconciled.emails, *who.reconciled.phones)
        parts = [fields[name].value if name in fields else None for name in ("first_name", "last_name", "full_name")]
    return " ".join(filter(None, map(shown, parts[:2]))) or shown(parts[2]) or next(iter(contacts), "No name")


def initials(name: str) -> str:
    return "".join(re.findall(r"(?:^|\s)(\w)", name)[:2]).upper() or "?"


def tone(id: str) -> str:
    """A source has the same colour on every page."""
    return f"tone-{crc32(id.partition(':')[0].encode()) // 2 % TONES}"
