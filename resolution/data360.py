"""Reads the published shape of a Salesforce Data 360 identity resolution ruleset."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from ..model.errors import InvalidRules

_METHODS = {
    "exact": "exact",
    "exactnormalized": "normalized",
    "fuzzy": "fuzzy_medium",
    "fuzzyhigh": "fuzzy_high",
    "fuzzylow": "fuzzy_low",
}
_STRATEGIES = {"lastupdated": "last_updated", "mostfrequent": "most_frequent", "sourcesequence": "source_priority"}
_INDIVIDUAL = {
    "firstname": "first_name",
    "middlename": "middle_name",
    "lastname": "last_name",
    "personname": "full_name",
    "namesuffix": "suffix",
    "gender": "gender",
    "genderid": "gender",
    "genderidentity": "gender",
    "birthdate": "birth_date",
}
_OTHERS: dict[str, dict[str, str]] = {
    "contactpointemail": {"emailaddress": "emails"},
    "contactpointphone": dict.fromkeys(("formattede164phonenumber", "telephonenumber", "phonenumber"), "phones"),
    "contactpointaddress": {
        "addressline1": "addresses.line1",
        "addressline2": "addresses.line2",
        **dict.fromkeys(("city", "cityid", "cityname"), "addresses.city"),
        **dict.fromkeys(("stateprovince", "stateprovinceid", "stateprovincename"), "addresses.region"),
        **dict.fromkeys(("postalcode", "postalcodeid"), "addresses.postal_code"),
        **dict.fromkeys(("country", "countryid", "countryname"), "addresses.country"),
    },
    "contactpointsocial": {"socialhandlename": "identifiers.social"},
    "contactpointapp": dict.fromkeys(("deviceid", "advertiserid"), "devices"),
    "device": dict.fromkeys(("id", "advertiserid"), "devices"),
    "partyidentification": {"identificationnumber": "identifiers"},
}


def _bare(name: str) -> str:
    """`ssot__FirstName__c` without its namespace and suffix."""
    return re.sub(r"^ssot__|__(c|dlm)$", "", name)


def _key(name: object) -> str:
    return re.sub(r"[\s_]", "", _bare(str(name))).lower()


_ANY_CASE = BeforeValidator(_key)


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Party(_Shape):
    party_type: str | None = None
    party_name: str | None = None


class _Criterion(_Shape):
    entity_name: str
    field_name: str
    match_method_type: Annotated[Literal["exact", "exactnormalized", "fuzzy", "fuzzyhigh", "fuzzylow"], _ANY_CASE]
    should_match_on_blank: bool | None = None
    case_sensitive_match: bool | None = None
    party_identification_info: _Party | None = None


class _Rule(_Shape):
    label: str | None = None
    criteria: list[_Criterion]


class _Source(_Shape):
    name: str


class _Choice(_Shape):
    entity_name: str = "Individual"
    field_name: str = ""
    rule_type: Annotated[Literal["lastupdated", "mostfrequent", "sourcesequence"], _ANY_CASE]
    should_ignore_empty_value: bool = True
    sources: list[_Source | str] = Field(default_factory=list["_Source | str"])
    fields: list["_Choice"] = Field(default_factory=list["_Choice"])


class _Ruleset(_Shape):
    label: str | None = None
    description: str | None = None
    configuration_type: str = "individual"
    match_rules: list[_Rule]
    reconciliation_rules: list[_Choice] = Field(default_factory=list[_Choice])


def recognises(data: object) -> bool:
    return isinstance(data, Mapping) and "matchRules" in data


def translate(data: Mapping[str, Any]) -> dict[str, Any]:
    """Our guards stay on. A field that we lack keeps its name, which the ruleset then refuses."""
    theirs = _Ruleset.model_validate(data)
    if _key(theirs.configuration_type) != "individual":
        raise InvalidRules(
            f"This Data 360 ruleset is for {theirs.configuration_type!r}, not for individuals.",
            "Import the Individual ruleset; write a household rule under `household`.",
        )
    rules: dict[str, dict[str, Any]] = {}
    for number, rule in enumerate(theirs.match_rules, 1):
        name = rule.label if rule.label and rule.label not in rules else f"{rule.label or 'Rule'} {number}"
        rules[name] = {"name": name, "criteria": [_criterion(criterion) for criterion in rule.criteria]}
    ours: dict[str, Any] = {"description": theirs.description or theirs.label, "rules": list(rules.values())}
    for choice in theirs.reconciliation_rules:
        # Contact points are all kept, so only the Individual's rules apply.
        if _key(choice.entity_name) == "individual":
            fields = {_field("individual", each.field_name): _choice(each) for each in choice.fields}
            ours["reconciliation"] = {"default": _choice(choice), "fields": fields}
    return ours


def _field(entity: str, name: str) -> str:
    if _key(entity) == "individual":
        return _INDIVIDUAL.get(_key(name), f"attributes.{_bare(name)}")
    return _OTHERS.get(_key(entity), {}).get(_key(name), f"{entity}.{name}")


def _criterion(theirs: _Criterion) -> dict[str, Any]:
    field, party = _field(theirs.entity_name, theirs.field_name), theirs.party_identification_info
    if field == "identifiers" and party and (kind := party.party_name or party.party_type):
        field = f"identifiers.{kind}"
    return {
        "field": field,
        "method": _METHODS[theirs.match_method_type],
        "match_on_blank": "both" if theirs.should_match_on_blank else "never",
        "case_sensitive": bool(theirs.case_sensitive_match) and theirs.match_method_type == "exact",
    }


def _choice(theirs: _Choice) -> dict[str, Any]:
    return {
        "rule": _STRATEGIES[theirs.rule_type],
        "sources": [source if isinstance(source, str) else source.name for source in theirs.sources],
        "ignore_empty": theirs.should_ignore_empty_value,
    }
