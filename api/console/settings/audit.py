"""The audit log."""

from starlette.responses import Response

from ....model.paging import Paging
from ..visit import Visit, action, page

LISTED = 40


async def log(visit: Visit) -> Response:
    """One person's entries come oldest first. The whole log is read backwards from its end."""
    audit, caller = visit.engine.audit, visit.caller
    if person := visit.optional("person"):
        found = await audit.entries(caller, person, visit.paging(LISTED))
        return visit.show(
            "settings/audit.html", entries=found.nodes, total=found.total_count, onward=visit.onward(found)
        )
    oldest = await audit.entries(caller, None, Paging(1))
    floor = int(oldest.places[0]) - 1 if oldest.places else 0
    end = max(floor, min(visit.value("start", int, 2**62), floor + oldest.total_count))
    start = max(floor, end - LISTED)
    found = await audit.entries(caller, None, Paging(end - start, str(start)))
    onward = visit.here(start=start) if start > floor else None
    return visit.show("settings/audit.html", entries=found.nodes[::-1], total=found.total_count, onward=onward)


async def verify(visit: Visit) -> Response:
    return visit.show("settings/verified.html", verification=await visit.engine.audit.verify(visit.caller))


routes = [page("/settings/audit", log), action("/settings/audit/verify", verify)]
