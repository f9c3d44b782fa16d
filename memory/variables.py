"""A person's memory as named values, and those values in an instruction template."""

import json
import re
from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from ..model.errors import InvalidInput
from ..model.insights import Insight, InsightType
from ..model.stores import BUILT_IN_VARIABLES, Parameter, Store
from .claims import affirms
from .summaries import conversation_summary

MAX_INTENTS = 20


def variables(
    insights: Iterable[Insight], store: Store, name: str | None, conversation_id: str | None
) -> dict[str, JsonValue]:
    """Every variable of the store. With memory switched off, each is there but empty."""
    current = sorted((each for each in insights if each.active and store.enabled), key=lambda each: each.valid_from)
    facts = [each.statement for each in current if each.statement.type is InsightType.FACT]
    stated = [fact.value for fact in facts if fact.slot == "name" and affirms(fact)]
    intents: list[JsonValue] = [e.statement.text for e in current if e.statement.type is InsightType.OPEN_INTENT]
    built_in: tuple[JsonValue, ...] = (
        (name or (stated[-1] if stated else None)) if store.enabled else None,
        intents[-MAX_INTENTS:],
        _past_summary(current, conversation_id) if store.summaries else None,
    )
    custom = {parameter.variable: _value(parameter, current) for parameter in store.parameters}
    return {**dict(zip(BUILT_IN_VARIABLES, built_in, strict=True)), **custom}


def fill(template: str, variables: Mapping[str, JsonValue]) -> str:
    """Fills `{{name}}` and `/name` in one pass, so that a value is never read as a template."""
    names = "|".join(map(re.escape, sorted(variables, key=len, reverse=True))) or "(?!)"

    def value(found: re.Match[str]) -> str:
        name = found[2] or "".join(found[1].split())
        if name not in variables:
            remedy = f"Use one of: {', '.join(variables)}."
            raise InvalidInput(f"The template names an unknown variable, {name!r}.", remedy, "template")
        return _rendered(variables[name])

    return re.sub(rf"\{{\{{([^{{}}]{{0,300}})\}}\}}|(?<![\w/:.~-])/({names})(?![\w/])", value, template)


def _rendered(value: JsonValue) -> str:
    """On one line, so that a value cannot pass for a new part of the instructions."""
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " ".join(text.split())


def _past_summary(current: list[Insight], conversation_id: str | None) -> str | None:
    """This conversation's earlier sessions, or else the latest conversation that has a summary."""
    summarised = [each.statement.conversation_id for each in current if each.statement.type is InsightType.SUMMARY]
    chosen = conversation_id if conversation_id in summarised else None
    chosen = chosen or next(filter(None, reversed(summarised)), None)
    return conversation_summary(current, chosen) if chosen else None


def _value(parameter: Parameter, current: list[Insight]) -> JsonValue:
    entries = [
        (value, each.valid_from)
        for each in current
        if each.statement.type is InsightType.PARAMETER
        and each.statement.slot == parameter.variable
        and (value := parameter.read(each.statement.value or "")) is not None
    ]
    if parameter.appends:
        return [{"value": value, "timestamp": at.isoformat()} for value, at in entries]
    return entries[-1][0] if entries else None
