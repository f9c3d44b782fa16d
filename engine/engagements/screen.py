"""Stands between a caller and the content of engagements."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from ...model.access import Caller
from ...model.engagements import Engagement
from ...model.reckoning.plan import Plan
from ..guard import sight
from ..guard.sight import Veil


def screened(caller: Caller, plan: Plan, engagements: list[Engagement], withheld: Sequence[str]) -> list[Engagement]:
    """Takes out hidden fields, and stars out the person's hidden values, before any filter or aggregate sees them."""
    veil = sight.veil(withheld)
    if not veil and not caller.policy.hidden_engagements:
        return engagements

    def screen(type: str, body: str) -> str:
        stored = from_json(body)
        fields = plan.schema.types[type].fields
        return to_json(
            {each.name: _veiled(stored.get(each.name), each.type == "TEXT", veil) for each in fields}
        ).decode()

    return [
        replace(
            each,
            body=screen(each.type, each.body),
            parent_body=each.parent_body and screen(each.declared.parent or "", each.parent_body),
        )
        for each in engagements
    ]


def _veiled(value: JsonValue, is_text: bool, veil: Veil | None) -> JsonValue:
    """Only text can hold stars, so a hidden number or date is left out."""
    if veil is None or value is None or isinstance(value, dict) or (text := veil(str(value))) == str(value):
        return value
    return text if is_text else None
