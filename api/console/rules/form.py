"""The form editor. What it has no control for, it leaves as it was."""

from collections.abc import Awaitable, Callable
from typing import Any

from starlette.responses import Response

from ....model.errors import Conflict, InvalidInput
from ....model.fields import FIELDS, Form
from ....model.rules import Method, Strategy
from ..visit import Visit, action, listed, page
from .frame import show

Data = dict[str, Any]
# One choice in the form stands for the method `exact` with `case_sensitive`.
WITH_CASE = "exact_with_case"


async def editor(visit: Visit) -> Response:
    census = await visit.engine.overview.census(visit.caller)
    links = {share.name: share.count for share in census.rules} if census else {}
    choices = {"fields": FIELDS, "forms": list(Form), "strategies": list(Strategy)}
    return await show(visit, "form", links=links, **choices)


def _rows(visit: Visit, *names: str) -> list[tuple[str, ...]]:
    """A row whose first cell is blank has been left out."""
    return [row for row in zip(*map(visit.all, names), strict=False) if row[0].strip()]


def _change(edit: Callable[[Visit, Data], str | None]) -> Callable[[Visit], Awaitable[Response]]:
    async def save(visit: Visit) -> Response:
        drafting = visit.desk.drafting
        data = (await drafting.ruleset()).model_dump(mode="json")
        notice = edit(visit, data)
        await drafting.save(visit.engine.identity.rulesets.parse(data))
        return visit.back(notice or "Saved in your draft.")

    return save


def _place(visit: Visit, data: Data) -> int:
    for place, rule in enumerate(data["rules"]):
        if rule["name"] == visit.raw("was"):
            return place
    raise Conflict("That rule is no longer in the draft.", "Reload the page.")


def _rule(visit: Visit, data: Data) -> str | None:
    criteria = [
        {
            "field": field.strip(),
            "method": Method.EXACT if method == WITH_CASE else method,
            "case_sensitive": method == WITH_CASE,
            "match_on_blank": blank,
            "compare_as": (form or None) if field.startswith("attributes.") else None,
        }
        for field, method, blank, form in _rows(visit, "field", "method", "match_on_blank", "compare_as")
    ]
    if not criteria:
        raise InvalidInput("The rule has no criterion.", "Name at least one field.", "criteria.0.field")
    place = _place(visit, data) if visit.raw("was") else len(data["rules"])
    old: Data = data["rules"][place] if visit.raw("was") else {}
    rule = old | {"name": visit.text("name"), "criteria": criteria, "action": visit.text("action")}
    data["rules"][place : place + 1] = [rule | {"last_resort": bool(visit.text("last_resort"))}]
    # Keys that were chosen for other fields would hide the pairs that the rule is now meant to find.
    if old.get("block_on") and {each["field"] for each in old["criteria"]} - {each["field"] for each in criteria}:
        data["rules"][place]["block_on"] = []
        return "Saved in your draft. The rule's blocking keys now follow from its criteria."
    return None


def _removal(visit: Visit, data: Data) -> str:
    del data["rules"][_place(visit, data)]
    return "Removed from your draft."


def _guards(visit: Visit, data: Data) -> None:
    guards, data["phone_region"] = data["guards"], visit.optional("phone_region")
    before: dict[str, Data] = {str(place): veto for place, veto in enumerate(guards["vetoes"])}
    guards["vetoes"] = [
        (old if (old := before.get(was, {})).get("field") == field else {}) | {"field": field, "tolerance": tolerance}
        for field, tolerance, was in _rows(visit, "field", "tolerance", "was")
    ]
    guards |= {name: visit.text(name) for name in ("max_people_per_value", "max_records_per_value", "max_profile_size")}
    guards |= {
        "unique_sources": visit.items("unique_sources"),
        "refuse_ambiguous": bool(visit.text("refuse_ambiguous")),
    }


def _reconciliation(visit: Visit, data: Data) -> None:
    before: Data = data["reconciliation"]
    default = before["default"] | {"rule": visit.text("default_rule"), "sources": visit.items("default_sources")}
    fields = {
        field: before["fields"].get(field, {}) | {"rule": rule, "sources": listed(sources)}
        for field, rule, sources in _rows(visit, "field", "rule", "sources")
    }
    data["reconciliation"] = {"default": default, "fields": fields}


def _threshold(visit: Visit, data: Data) -> None:
    if data["learnt"] is None:
        raise Conflict("The draft has no learnt rule.", "Reload the page.")
    data["learnt"]["threshold"] = visit.text("threshold")


def _unlearning(_: Visit, data: Data) -> str:
    data["learnt"] = None
    for veto in data["guards"]["vetoes"]:
        veto["outweighed"] = []
    return "Removed from your draft."


routes = [
    page("/rules", editor),
    action("/rules/rule", _change(_rule)),
    action("/rules/remove", _change(_removal)),
    action("/rules/guards", _change(_guards)),
    action("/rules/reconciliation", _change(_reconciliation)),
    action("/rules/threshold", _change(_threshold)),
    action("/rules/unlearn", _change(_unlearning)),
]
