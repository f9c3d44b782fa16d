"""Deciding on pairs of records."""

from itertools import groupby
from typing import Any

from starlette.responses import Response

from ...engine.identity.acts import act_of
from ...model.errors import NotFound
from ...model.paging import cursor_of
from ...model.profiles import Individual
from ...model.stewardship import Doubt, Match, Suggestion
from . import evidence
from .visit import Visit, action, local, page
from .wording import counted

AHEAD = 5
LISTED = 25


async def _pair(visit: Visit, id: str, other_id: str, rule: str | None = None) -> dict[str, Any]:
    identity, caller = visit.engine.identity, visit.caller
    found = await identity.explaining.match(caller, id, other_id)
    one, other = await identity.profiles.unified(caller, [id, other_id])
    if not (found and one and other):
        raise NotFound("One of these two records does not exist.", "Write each as source:sourceId.")
    left, right, ruleset = one.member(id), other.member(other_id), (await identity.rulesets.matcher_for(caller)).ruleset
    rule = rule or (found.path[0].rule if len(found.path) == 1 else None)
    return {
        "explained": found,
        "sides": [(left, one), (right, other)],
        "rows": list(evidence.side_by_side(left.record, right.record, found.comparison)),
        "fall": evidence.waterfall(found.comparison, ruleset, rule),
        "nearest": evidence.nearest(found.comparison, rule),
    }


async def _records(visit: Visit, matches: list[Match], *more: str) -> dict[str, Individual]:
    ids = sorted({id for match in matches for id in (match.left_id, match.right_id)}.union(more))
    return {each.id: each for each in await visit.engine.identity.profiles.individuals(visit.caller, ids) if each}


async def _rivals(visit: Visit, case: Suggestion) -> list[tuple[str, str]]:
    """Each side's record with another person's that fits it as well. Unseen, a strong score would mislead."""
    ids, found = (case.match.left_id, case.match.right_id), list[tuple[str, str]]()
    explaining, ambiguous = visit.engine.identity.explaining, Doubt.AMBIGUOUS
    sides = [await explaining.profile(visit.caller, id) for id in ids if case.kind is ambiguous]
    members = {id for side in sides if side for id in side.profile.individual_ids}
    for doubt in (each for side in sides if side for each in side.doubts if each.kind is ambiguous):
        own, other = sorted((doubt.match.left_id, doubt.match.right_id), key=lambda id: id not in members)
        if other not in members:
            found.append((own, other))
    return found[:AHEAD]


async def queue(visit: Visit) -> Response:
    kind = visit.value("kind", Doubt, Doubt.NEAR_MISS) if visit.text("kind") else None
    cases = await visit.engine.identity.review.queue(visit.caller, visit.paging(AHEAD), [kind] if kind else None)
    if not cases.nodes:
        return visit.show("review/empty.html", kind=kind, kinds=list(Doubt), skipped=cases.total_count)
    match, rivals = cases.nodes[0].match, await _rivals(visit, cases.nodes[0])
    return visit.show(
        "review/queue.html",
        kind=kind,
        kinds=list(Doubt),
        cases=cases,
        after=list(map(cursor_of, cases.places)),
        rivals=rivals,
        records=await _records(visit, [each.match for each in cases.nodes], *(id for pair in rivals for id in pair)),
        **await _pair(visit, match.left_id, match.right_id, match.rule),
    )


async def compare(visit: Visit) -> Response:
    return visit.show("review/compare.html", **await _pair(visit, visit.raw("id"), visit.raw("other")))


async def link(visit: Visit) -> Response:
    """What the profile's page shows under its graph."""
    found = await _pair(visit, visit.raw("id"), visit.raw("other"), visit.raw("rule"))
    return visit.show("review/link.html", **found)


async def decide(visit: Visit) -> Response:
    identity, ids, same = visit.engine.identity, (visit.raw("id"), visit.raw("other")), visit.text("verdict") == "same"

    async def members() -> list[set[str]]:
        return [set(each.individual_ids if each else ()) for each in await identity.profiles.unified(visit.caller, ids)]

    before = await members()
    made = await identity.decisions.decide(visit.caller, *ids, same, visit.optional("note"))
    notice = "Decided: the same person." if same else "Decided: different people."
    if same and (outside := (before[0] | before[1]) - (await members())[0]):
        notice = f"Decided, but an earlier decision or a guard keeps {counted(len(outside), 'record')} out."
    back = local(visit.text("back"))
    return visit.go(f"{back}{'&' if '?' in back else '?'}undo={made.id}", notice)


async def undo(visit: Visit) -> Response:
    count = await visit.engine.identity.acts.undo(visit.caller, visit.text("decision"))
    return visit.back("Undone." if count <= 1 else f"Undone: {counted(count, 'decision')}.")


async def refusals(visit: Visit) -> Response:
    found = await visit.engine.identity.review.refusals(visit.caller, visit.paging(LISTED))
    return visit.show("review/refusals.html", refusals=found, records=await _records(visit, found.nodes))


async def values(visit: Visit) -> Response:
    found = list(enumerate(await visit.engine.identity.review.overused(visit.caller), 1))
    paging = visit.paging(2 * LISTED)
    listed = paging.page(found[paging.after_number :], lambda placed: placed[0], len(found))
    return visit.show("review/values.html", overused=listed)


async def decisions(visit: Visit) -> Response:
    found = await visit.engine.identity.acts.log(visit.caller, visit.paging(2 * LISTED))
    return visit.show("review/decisions.html", log=found, acts=[list(act) for _, act in groupby(found.nodes, act_of)])


routes = [
    page("/review", queue),
    page("/review/compare", compare),
    page("/review/link", link),
    action("/review/decide", decide),
    action("/review/undo", undo),
    page("/review/refusals", refusals),
    page("/review/values", values),
    page("/review/decisions", decisions),
]
