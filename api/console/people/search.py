"""Lists of people."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from starlette.responses import Response

from ....model.profiles import Profile
from ..visit import Visit, page
from ..wording import label

LISTED = 20


class Found(NamedTuple):
    profile: Profile
    why: str | None = None


async def _profiles(visit: Visit, ids: Sequence[str]) -> list[Found]:
    found = await visit.engine.identity.profiles.unified(visit.caller, ids)
    return list({each.id: Found(each) for each in found if each}.values())


async def find(visit: Visit, text: str, count: int = LISTED) -> tuple[list[Found], str | None]:
    """With the address of the next page. A key that may not search can still look an id up."""
    if not visit.may("PEOPLE_LIST") or text.startswith("unified:"):
        return await _profiles(visit, [text]), None
    hits = await visit.engine.finding.search(visit.caller, text, visit.paging(count))

    def why(matches: Sequence[tuple[str, str]]) -> str | None:
        return " · ".join(f"{label(field)}: {value}" for field, value in matches if not field.endswith("name")) or None

    found = [Found(hit.profile, why([(each.field, each.value) for each in hit.matches])) for hit in hits.nodes]
    return found, visit.onward(hits)


async def people(visit: Visit) -> Response:
    found, onward, listed = list[Found](), None, None
    if text := visit.text("q"):
        found, onward = await find(visit, text)
    elif field := visit.raw("field"):
        found = await _profiles(visit, await visit.engine.overview.holders(visit.caller, field, visit.raw("value")))
    elif visit.may("PEOPLE_LIST", everyone=True):
        profiles, source = visit.engine.identity.profiles, visit.raw("source") or None
        listed = await profiles.list_individuals(visit.caller, replace(visit.paging(LISTED), counted=False), source)
        found = await _profiles(visit, [each.id for each in listed.nodes])
        onward = visit.onward(listed)
    return visit.show("people/search.html", found=found, onward=onward, is_list=listed is not None)


routes = [page("/people", people)]
