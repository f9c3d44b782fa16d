"""The rules as YAML, with each fault on its line."""

import asyncio
import re
from typing import NamedTuple

import yaml
from starlette.responses import Response

from ....model.errors import InvalidRules
from ..visit import Visit, action, page
from ..wording import href
from .frame import show

_PLACE = r"[^\s:;]+"


class Finding(NamedTuple):
    line: int | None
    place: str
    fault: str


def _line(root: yaml.Node | None, place: str) -> int | None:
    """As deep as the text goes: what is missing has no line of its own."""
    node, line = root, None
    for part in place.split("."):
        if isinstance(node, yaml.MappingNode):
            found = next(((key, value) for key, value in node.value if key.value == part), None)
        elif isinstance(node, yaml.SequenceNode) and part.isdecimal() and int(part) < len(node.value):
            found = (node.value[int(part)],) * 2
        else:
            found = None
        if found is None:
            break
        line, node = found[0].start_mark.line + 1, found[1]
    return line


def findings(text: str, error: InvalidRules) -> list[Finding]:
    if error.field is None:
        lines = re.findall(r"\bline (\d+)", error.cause)
        cause = re.sub(r' in "<unicode string>", line \d+, column \d+:.*?\^', "", error.cause)
        return [Finding(int(lines[-1]) if lines else None, "", cause)]
    try:
        root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)  # pyright: ignore[reportUnknownMemberType]
    except yaml.YAMLError:
        root = None
    faults = (each.partition(": ") for each in re.split(rf"; (?={_PLACE}: )", error.cause))
    return [Finding(_line(root, place), place, fault) for place, _, fault in faults]


async def editor(visit: Visit) -> Response:
    presets = visit.engine.identity.rulesets.presets
    return await show(visit, "text", preset=presets().get(visit.text("preset")) if visit.text("preset") else None)


async def check(visit: Visit) -> Response:
    """Saves, too, when that is asked for."""
    drafting, text = visit.desk.drafting, visit.raw("yaml")
    try:
        ruleset = await asyncio.to_thread(visit.engine.identity.rulesets.parse, text)
    except InvalidRules as error:
        return visit.show("rules/findings.html", findings=await asyncio.to_thread(findings, text, error))
    if visit.text("step") != "save":
        return visit.show("rules/findings.html", findings=[])
    await drafting.save(ruleset)
    return visit.go(href("/rules/yaml"), "Saved in your draft.")


routes = [page("/rules/yaml", editor), action("/rules/check", check)]
