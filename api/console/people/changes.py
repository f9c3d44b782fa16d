"""What a steward does to a profile."""

import json
from contextlib import suppress

from starlette.responses import Response

from ....model.agents import Agent
from ....model.base import parse
from ....model.editing import InsightFilter
from ....model.errors import Conflict, InvalidInput, NotFound
from ....model.paging import Paging
from ....model.profiles import Individual
from ....model.writing import Owner
from ..visit import Visit, action, download, page
from ..wording import counted, href
from .profile import person
from .search import find


def owner_of(agent: Agent, individual: Individual) -> Owner | None:
    """How this agent would name the record, if it can."""
    with suppress(InvalidInput):
        for name in (individual.source_id, individual.id):
            if agent.individual_id(name) == individual.id:
                return Owner(agent=agent.name, owner_id=name, owner_kind=individual.kind)
    return None


async def correct(visit: Visit) -> Response:
    id, field, value, note = visit.raw("id"), visit.raw("field"), visit.optional("value"), visit.optional("note")
    await visit.engine.identity.decisions.override(visit.caller, id, field, value, note)
    return visit.back("Corrected.")


async def invalidate(visit: Visit) -> Response:
    field, value, note = visit.text("field"), visit.raw("value"), visit.optional("note")
    marked = await visit.engine.identity.acts.invalidate(visit.caller, visit.raw("id"), field, value, note)
    return visit.back(f"Marked invalid on {counted(len(marked), 'record')}.")


async def split(visit: Visit) -> Response:
    leaving = visit.all("record")
    await visit.engine.identity.acts.split(visit.caller, leaving, visit.optional("note"))
    staying = next((id for id in visit.all("member") if id not in leaving), leaving[0])
    return visit.go(href("/person", id=staying), f"Split off {counted(len(leaving), 'record')}, with their memories.")


async def merge(visit: Visit) -> Response:
    """Only finds the other person. The decision is made with the two side by side."""
    profile, text = await person(visit), visit.text("q")
    found, onward = await find(visit, text) if text else ([], None)
    others = [each for each in found if each.profile.id != profile.id]
    return visit.show("people/merge.html", profile=profile, found=others, onward=onward)


async def export(visit: Visit) -> Response:
    if (document := await visit.engine.privacy.export(visit.caller, visit.raw("id"))) is None:
        raise NotFound("Nobody has this id.", "They may have been erased.")
    return download(json.dumps(document, indent=2, ensure_ascii=False).encode(), "person.json", "application/json")


async def erase(visit: Visit) -> Response:
    if visit.text("confirmation").casefold() != "erase":
        raise InvalidInput("Nothing was erased.", "Type the word erase to confirm.", "confirmation")
    profile, record = await person(visit), visit.raw("record")
    if not record and set(profile.individual_ids) != set(visit.all("member")):
        raise Conflict("This profile has changed since the page was loaded.", "Reload it, and check who is in it.")
    gone = await visit.engine.privacy.erase(
        visit.caller, record or profile.id, not record, bool(visit.text("suppress"))
    )
    counts = f"{counted(gone.individuals, 'record')}, {counted(gone.messages, 'message')}"
    return visit.go(
        href("/people"), f"Erased {counts} and {counted(gone.insights, 'insight')}. Receipt {gone.receipt}."
    )


async def _holder(visit: Visit, statement_id: str, store: str) -> Owner:
    """An edit is made as the record that holds the words, so that a split takes the edit along with them."""
    members = [each for each in (await person(visit)).individuals if each.has_memory]
    wanted = parse(InsightFilter, {"store": store, "history": True})
    agents = await visit.engine.catalogs.agents(visit.caller)
    held = await visit.engine.insights.of(visit.caller, [[each.id] for each in members], wanted, Paging(2**30))
    for member, own in zip(members, held, strict=True):
        if any(statement_id in insight.statement_ids for insight in own.nodes):
            for agent in agents:
                is_usable = agent.store == store and visit.caller.agent in (None, agent.name)
                if is_usable and (owner := owner_of(agent, member)):
                    return owner
    raise NotFound("This insight is gone, or no agent of this key can reach its record.", "Reload the page.")


async def edit(visit: Visit) -> Response:
    edits, caller, id, verb = visit.engine.edits, visit.caller, visit.raw("insight"), visit.text("verb")
    owner = await _holder(visit, id, visit.raw("store"))
    if verb == "correct":
        await edits.correct(caller, owner, id, visit.text("text"))
    elif verb == "delete":
        await edits.delete(caller, owner, id)
    else:
        await edits.pin(caller, owner, id, verb == "pin")
    return visit.back({"correct": "Corrected.", "delete": "Deleted.", "pin": "Pinned."}.get(verb, "Unpinned."))


routes = [
    action("/person/correct", correct),
    action("/person/invalid", invalidate),
    action("/person/split", split),
    page("/person/merge", merge),
    action("/person/export", export),
    action("/person/erase", erase),
    action("/person/insight", edit),
]
