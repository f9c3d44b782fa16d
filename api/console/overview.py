"""The data space in figures, and the cases behind each."""

from starlette.responses import Response

from ...model.conversations import Conversation
from ...model.errors import NotFound
from ...model.finding import InboxFilter
from ...model.paging import Paging
from ...model.profiles import Profile
from .visit import Visit, action, page
from .wording import href

SHOWN_VALUES = 5
LATELY = 3
CASES_A_PAGE = 10


async def _lately(visit: Visit) -> list[tuple[Conversation, Profile]]:
    """One conversation for each person."""
    if not all(map(visit.may, ("PEOPLE_LIST", "PROFILES_READ", "MEMORY_READ"))):
        return []
    chats = (await visit.engine.finding.inbox(visit.caller, InboxFilter(), Paging(2 * LATELY, counted=False))).nodes
    owners = await visit.engine.identity.profiles.unified(visit.caller, [chat.owner_id or "" for chat in chats])
    latest: dict[str, tuple[Conversation, Profile]] = {}
    for chat, owner in zip(chats, owners, strict=True):
        if owner:
            latest.setdefault(owner.id, (chat, owner))
    return list(latest.values())[:LATELY]


async def overview(visit: Visit) -> Response:
    if not visit.may("STEWARD", everyone=True):
        homes = {"/people": visit.may("PROFILES_READ"), "/import": visit.may("RECORDS_WRITE", everyone=True)}
        return visit.go(href(next((path for path, may in homes.items() if may), "/settings")))
    figures = await visit.engine.overview.figures(visit.caller)
    overused = await visit.engine.identity.review.overused(visit.caller)
    values = {"overused": overused[:SHOWN_VALUES], "all_overused": len(overused)}
    return visit.show("overview.html", figures=figures, lately=await _lately(visit), **values)


async def recount(visit: Visit) -> Response:
    await visit.engine.overview.census(visit.caller, recount=True)
    return visit.go(href())


async def cases(visit: Visit) -> Response:
    census, rule = await visit.engine.overview.census(visit.caller), visit.raw("rule")
    shares = (census.rules if rule else census.sizes) if census else ()
    if (share := next((each for each in shares if each.name == (rule or visit.text("size"))), None)) is None:
        raise NotFound("The overview has no such bar any more.", "Go back to it, and choose another.")
    start = max(0, visit.value("start", int, 0))
    found = await visit.engine.identity.profiles.unified(visit.caller, share.examples[start : start + CASES_A_PAGE])
    onward = visit.here(start=start + CASES_A_PAGE) if start + CASES_A_PAGE < len(share.examples) else None
    profiles = list({each.id: each for each in found if each}.values())
    return visit.show("cases.html", share=share, rule=rule, profiles=profiles, onward=onward)


async def unread(visit: Visit) -> Response:
    failed = await visit.engine.backlog.failed(visit.caller, visit.paging(25))
    return visit.show("extraction.html", failed=failed, figures=await visit.engine.overview.figures(visit.caller))


async def retry(visit: Visit) -> Response:
    queued = await visit.engine.backlog.replay(visit.caller)
    return visit.go(href("/extraction"), f"Queued again: {queued:,}.")


routes = [
    page("", overview),
    action("/recount", recount),
    page("/cases", cases),
    page("/extraction", unread),
    action("/extraction/retry", retry),
]
