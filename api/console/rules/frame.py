"""What every page about the rules shows."""

from typing import Any

from starlette.responses import Response

from ..visit import Visit


async def show(visit: Visit, template: str, /, **values: Any) -> Response:
    drafting = visit.desk.drafting
    return visit.show(
        f"rules/{template}.html",
        published=await visit.engine.identity.rulesets.current(visit.caller),
        draft=await drafting.draft(),
        ruleset=await drafting.ruleset(),
        busy=await visit.desk.jobs.is_running("rules"),
        **values,
    )
