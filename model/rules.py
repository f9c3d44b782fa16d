"""A ruleset: which records match, what keeps them apart, and which values a profile shows."""

import re
from collections import Counter
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from .base import Id, Model, Value
from .fields import FieldName, Form, KeyRecipe, Level
from .learnt import LearntRule
from .records import SourceName

MAX_RULES = 50
MAX_CRITERIA = 10
MAX_LISTED = 1_000


class Method(StrEnum):
    EXACT = "exact"
    NORMALIZED = "normalized"
    FUZZY_HIGH = "fuzzy_high"
    # As fuzzy_high, or one slip of the hand.
    SLIP = "slip"
    FUZZY_MEDIUM = "fuzzy_medium"
    FUZZY_LOW = "fuzzy_low"
    # Could be one value written two ways. Unlike the fuzzy methods, it never takes a look-alike.
    COMPATIBLE = "compatible"


class Blank(StrEnum):
    NEVER = "never"
    BOTH = "both"
    EITHER = "either"


class Criterion(Model):
    """One field, and how closely two records must agree on it."""

    field: FieldName
    method: Method = Method.NORMALIZED
    match_on_blank: Blank = Blank.NEVER
    case_sensitive: bool = False
    compare_as: Form | None = Field(default=None, description="How to read a custom attribute. The default is text.")

    @model_validator(mode="after")
    def _options_apply(self) -> Self:
        if self.case_sensitive and self.method is not Method.EXACT:
            raise ValueError("case_sensitive needs the method exact")
        if self.compare_as and not self.field.startswith("attributes."):
            raise ValueError("compare_as is only for custom attributes")
        return self


class Filter(Model):
    """Admits the records whose field is one of some values, or none of them. Case is ignored, and "" is a blank."""

    field: FieldName
    one_of: Annotated[tuple[Value, ...], Field(max_length=MAX_LISTED)] = ()
    none_of: Annotated[tuple[Value, ...], Field(max_length=MAX_LISTED)] = ()

    @model_validator(mode="after")
    def _lists_values(self) -> Self:
        if not self.one_of and not self.none_of:
            raise ValueError("a filter needs one_of or none_of")
        return self


Filters = Annotated[tuple[Filter, ...], Field(max_length=MAX_CRITERIA)]


def _needs_a_value(criteria: tuple[Criterion, ...]) -> tuple[Criterion, ...]:
    if all(criterion.match_on_blank is not Blank.NEVER for criterion in criteria):
        raise ValueError("blanks alone could satisfy this rule; it needs a criterion without match_on_blank")
    return criteria


Criteria = Annotated[tuple[Criterion, ...], Field(max_length=MAX_CRITERIA), AfterValidator(_needs_a_value)]


class MatchRule(Model):
    """Two records match when they pass the filters and meet every criterion."""

    name: Id
    criteria: Criteria
    action: Literal["link", "suggest"] = "link"
    last_resort: bool = Field(
        default=False,
        description="Links last, and only profiles that nowhere disagree on a contact point that it lets be blank.",
    )
    filters: Filters = ()
    block_on: Annotated[tuple[KeyRecipe, ...], Field(max_length=MAX_CRITERIA)] = Field(
        default=(), description="The keys through which candidates are found. By default they follow from the criteria."
    )


class Veto(Model):
    """No profile holds two records that both have this field and disagree on it."""

    field: FieldName
    tolerance: Method = Method.COMPATIBLE
    compare_as: Form | None = None
    unless: Annotated[tuple[Criteria, ...], Field(max_length=MAX_CRITERIA)] = Field(
        default=(),
        description="The veto is lifted between two records that meet every criterion of one of these lists.",
    )
    outweighed: tuple[Level, ...] = Field(
        default=(), description="Disagreements that the learnt rule may outweigh, on the evidence of whole profiles."
    )


def _same(field: str, method: Method = Method.NORMALIZED) -> Criterion:
    return Criterion(field=field, method=method)


def _default_vetoes() -> tuple[Veto, ...]:
    return (
        Veto(field="suffix", tolerance=Method.NORMALIZED),
        Veto(field="birth_date", unless=((_same("identifiers"), _same("first_name", Method.COMPATIBLE)),)),
        Veto(
            field="first_name",
            unless=((_same("identifiers"), _same("birth_date"), _same("first_name", Method.FUZZY_MEDIUM)),),
        ),
        Veto(field="middle_name", tolerance=Method.FUZZY_LOW, unless=((_same("birth_date", Method.COMPATIBLE),),)),
        Veto(field="gender", unless=((_same("first_name"),), (_same("birth_date", Method.COMPATIBLE),))),
        Veto(
            field="identifiers",
            tolerance=Method.NORMALIZED,
            unless=((_same("identifiers", Method.COMPATIBLE), _same("birth_date")),),
        ),
    )


class Guards(Model):
    """What holds across a whole profile, whatever the rules say."""

    vetoes: Annotated[tuple[Veto, ...], Field(max_length=MAX_RULES)] = Field(default_factory=_default_vetoes)
    unique_sources: Annotated[tuple[SourceName, ...], Field(max_length=MAX_RULES)] = Field(
        default=(), description="Sources free of duplicates: a profile holds at most one record of each."
    )
    junk: dict[FieldName, Annotated[tuple[Value, ...], Field(max_length=MAX_LISTED)]] = Field(
        default_factory=dict, description="Placeholders to ignore, beside the built-in ones."
    )
    max_people_per_value: int = Field(default=10, ge=1, le=1_000)
    max_records_per_value: int = Field(default=1_000, ge=2, le=5_000)
    max_profile_size: int = Field(default=1_000, ge=1, le=50_000)
    refuse_ambiguous: bool = Field(default=True, description="Leave out a record that fits two different people.")


class Strategy(StrEnum):
    LAST_UPDATED = "last_updated"
    MOST_FREQUENT = "most_frequent"
    SOURCE_PRIORITY = "source_priority"


class Choice(Model):
    """How one value is chosen among a profile's records."""

    rule: Strategy = Strategy.LAST_UPDATED
    sources: Annotated[tuple[SourceName, ...], Field(max_length=MAX_LISTED)] = ()
    ignore_empty: bool = True

    @model_validator(mode="after")
    def _ranks_sources(self) -> Self:
        if self.rule is Strategy.SOURCE_PRIORITY and not self.sources:
            raise ValueError("source_priority needs sources, the most trusted first")
        return self


def _single_valued(field: str) -> str:
    if not re.fullmatch(r"(first|middle|last|full)_name|suffix|gender|birth_date|attributes\..+", field):
        raise ValueError("only names, suffix, gender, birth_date and attributes are reconciled")
    return field


class Reconciliation(Model):
    default: Choice = Field(default_factory=Choice)
    fields: dict[Annotated[Value, AfterValidator(_single_valued)], Choice] = Field(default_factory=dict)


def _distinct_names(rules: tuple[MatchRule, ...]) -> tuple[MatchRule, ...]:
    if repeated := [name for name, count in Counter(rule.name for rule in rules).items() if count > 1]:
        raise ValueError(f"each rule needs its own name, but {repeated[0]!r} is used twice")
    return rules


def _known_region(region: str) -> str:
    from phonenumbers import SUPPORTED_REGIONS  # Slow to import, and most rulesets name no region.

    if region.upper() not in SUPPORTED_REGIONS:
        raise ValueError("must be a two-letter country code, such as GB")
    return region.upper()


class Ruleset(Model):
    """Rules are ORed, and a rule's criteria are ANDed."""

    description: Value | None = None
    phone_region: Annotated[str, AfterValidator(_known_region)] | None = Field(
        default=None, description="The country of phone numbers that have no country code."
    )
    filters: Filters = ()
    rules: Annotated[tuple[MatchRule, ...], Field(max_length=MAX_RULES), AfterValidator(_distinct_names)] = ()
    guards: Guards = Field(default_factory=Guards)
    reconciliation: Reconciliation = Field(default_factory=Reconciliation)
    household: MatchRule | None = None
    learnt: LearntRule | None = None

    @model_validator(mode="after")
    def _has_a_rule(self) -> Self:
        if not self.rules and not self.learnt:
            raise ValueError("a ruleset needs at least one rule")
        return self
