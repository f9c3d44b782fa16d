"""The values that a profile shows, each with the record that it came from."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import TypeVar

from pydantic import JsonValue

from ..model.decisions import Decision, Verdict
from ..model.matching import FieldValue, Reconciled
from ..model.records import Address, Identifier, Record
from ..model.rules import Choice, Ruleset, Strategy
from .comparisons.text import same_phone
from .decisions import contact_field
from .forms import Reading, treatment
from .normalisers.names import split_name

T = TypeVar("T")
OVERRIDE = "override"
_FIELDS = ("first_name", "middle_name", "last_name", "full_name", "suffix", "gender", "birth_date")
_NAME_PARTS = ("first_name", "middle_name", "last_name", "suffix")

Values = dict[str, JsonValue]


def reconcile(records: Sequence[Record], ruleset: Ruleset, decisions: Sequence[Decision] = ()) -> Reconciled:
    # Newest first by the source's own date, then by id. Undated records come last.
    records = sorted(
        records, key=lambda each: (-each.updated_at.timestamp() if each.updated_at else float("inf"), each.id)
    )
    held = [(record, _values(record, ruleset)) for record in records]
    rules = ruleset.reconciliation
    fields: dict[str, FieldValue] = {}
    for field in dict.fromkeys(field for _, values in held for field in values):
        if chosen := _choose(field, rules.fields.get(field, rules.default), held):
            fields[field] = chosen
    ids = {record.id for record in records} if decisions else ()
    invalid: set[tuple[str, str, str]] = set()
    for decision in sorted(decisions, key=lambda decision: (decision.made_at, decision.id)):
        if decision.field and decision.individual_id in ids:
            if decision.verdict is Verdict.OVERRIDE:
                fields[decision.field] = FieldValue(decision.field, decision.value, decision.individual_id, OVERRIDE)
            elif decision.verdict is Verdict.INVALID and (field := contact_field(decision.field)):
                invalid.add((decision.individual_id, field, _identity(field, decision.value, ruleset.phone_region)))

    def kept(field: str, text: Callable[[T], str | None], rest: Callable[[T], Hashable]) -> list[T]:
        found: dict[tuple[str, Hashable], T] = {}
        for record in records:
            for value in getattr(record, field):
                key = _identity(field, text(value), ruleset.phone_region), rest(value)
                if any(key) and not (invalid and (record.id, field, key[0]) in invalid):
                    found.setdefault(_known_as(key, found) if field == "phones" else key, value)
        return list(found.values())

    return Reconciled(
        fields,
        kept("emails", str, _nothing),
        kept("phones", str, _nothing),
        kept("devices", str, _nothing),
        kept("addresses", _street, _place),
        kept("identifiers", _number, _kind_of_number),
    )


def _values(record: Record, ruleset: Ruleset) -> Values:
    values: Values = {}
    for field in _FIELDS:
        value: str | None = getattr(record, field)
        if value and (field in ("suffix", "gender") or _normalised(field, value, None)) and value.strip():
            values[field] = value
    if record.full_name and "full_name" in values:
        for field, part in zip(_NAME_PARTS, split_name(record.full_name), strict=True):
            if part:
                values.setdefault(field, part)
    for field, junk in ruleset.guards.junk.items():
        if isinstance(text := values.get(field), str) and text.strip().casefold() in map(str.casefold, junk):
            del values[field]
    for name, attribute in record.attributes.items():
        if attribute is not None and not (isinstance(attribute, str) and not attribute.strip()):
            values[f"attributes.{name}"] = attribute
    return values


def _choose(field: str, choice: Choice, held: list[tuple[Record, Values]]) -> FieldValue | None:
    """Each rule keeps the order that it is given among its ties."""
    if choice.ignore_empty:
        held = [each for each in held if field in each[1]]
    record, values = held[0]
    if choice.rule is Strategy.SOURCE_PRIORITY:
        sources = choice.sources
        record, values = min(
            held, key=lambda each: sources.index(each[0].source) if each[0].source in sources else len(sources)
        )
    elif choice.rule is Strategy.MOST_FREQUENT:
        votes = [repr(each[1].get(field)).casefold() for each in held]
        record, values = held[votes.index(Counter(votes).most_common(1)[0][0])]
    return FieldValue(field, values[field], record.id, choice.rule.value) if field in values else None


@lru_cache(maxsize=65_536)
def _normalised(field: str, value: str, region: str | None) -> str:
    return treatment(Reading(field), region).normalise([value])[0]


def _identity(field: str, value: str | None, region: str | None = None) -> str:
    """Every contact point is kept, so one that matching ignores is told apart by its text."""
    return (_normalised(field, value, region) or value.strip().casefold()) if value else ""


def _known_as(key: tuple[str, Hashable], found: dict[tuple[str, Hashable], T]) -> tuple[str, Hashable]:
    return next((other for other in found if same_phone(key[0], other[0])), key)


def _nothing(_: str) -> None:
    return None


def _street(address: Address) -> str | None:
    return address.line1


def _place(address: Address) -> Hashable:
    place = tuple(_identity(f"addresses.{part}", value) for part, value in address if part != "line1")
    return place if any(place) else None


def _number(identifier: Identifier) -> str:
    return identifier.value


def _kind_of_number(identifier: Identifier) -> Hashable:
    return identifier.type.casefold(), _identity("addresses.country", identifier.issuer)
