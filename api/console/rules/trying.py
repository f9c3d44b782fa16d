"""Trying the draft on two records, and learning a rule from all of them."""

import math
from typing import NamedTuple

from starlette.responses import Response

from ....model.base import parse
from ....model.fields import Level
from ....model.records import Record
from .. import evidence
from ..progress import start
from ..visit import Visit, action, page
from ..wording import href
from .frame import show


class Band(NamedTuple):
    bits: float
    pairs: int
    # In percent, on a scale of square roots, where the few doubtful pairs can still be seen.
    height: float


def _record(visit: Visit, side: str) -> Record:
    def part(name: str) -> str | None:
        return visit.optional(f"{side}.{name}")

    address = {name: part(name) for name in ("line1", "city", "postal_code")}
    fields = {
        **{name: part(name) for name in ("first_name", "last_name", "birth_date")},
        **{name: visit.items(f"{side}.{name}") for name in ("emails", "phones")},
        "addresses": [address] if any(address.values()) else [],
        "identifiers": [
            {"type": visit.text("type") or "customer", "value": each} for each in visit.items(f"{side}.ids")
        ],
    }
    return parse(Record, {"source": part("source") or side, "source_id": side, **fields}, side)


async def blank(visit: Visit) -> Response:
    return await show(visit, "try")


async def compare(visit: Visit) -> Response:
    ruleset, left, right = await visit.desk.drafting.ruleset(), _record(visit, "left"), _record(visit, "right")
    comparison = await visit.engine.identity.explaining.try_records(visit.caller, left, right, ruleset)
    fall, nearest = evidence.waterfall(comparison, ruleset), evidence.nearest(comparison)
    return visit.show("rules/tried.html", comparison=comparison, fall=fall, nearest=nearest)


async def learnt(visit: Visit) -> Response:
    drafting = visit.desk.drafting
    rule, draft = (await drafting.ruleset()).learnt, await drafting.draft()
    scores = draft.scores if draft else ()
    most = max((band.pairs for band in scores), default=0) or 1
    return await show(
        visit,
        "learn",
        bands=[Band(*band, round(100 * math.sqrt(band.pairs / most), 1)) for band in scores],
        needed=math.log2(rule.threshold / (1 - rule.threshold)) if rule else 0,
        reach=max(1, *(abs(bits) for each in rule.fields for bits in (0, *each.same_person.values()))) if rule else 1,
        levels=list(reversed(Level)),
    )


async def learn(visit: Visit) -> Response:
    return await start(visit, "rules", "Learning a rule", href("/rules/learn"), visit.desk.drafting.learn)


routes = [
    page("/rules/try", blank),
    action("/rules/compare", compare),
    page("/rules/learn", learnt),
    action("/rules/learning", learn),
]
