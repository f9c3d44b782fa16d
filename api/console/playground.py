"""Shows exactly what an agent would be given, and why."""

import hmac
from typing import Any

from starlette.responses import Response

from ...model.agents import Agent
from ...model.base import parse
from ...model.errors import InvalidInput
from ...model.paging import Paging
from ...model.profiles import Profile
from ...model.recall import ContextRequest
from ...model.turns import Role
from ...model.writing import Owner, Writing
from .people import memory
from .people.changes import owner_of
from .people.profile import person
from .people.search import find
from .visit import Visit, action, page
from .wording import href

BUDGET = 500
CHOICES = 8


def _own_id(visit: Visit, *parts: str) -> str:
    """The same for as long as the session lasts, and never that of anything real."""
    return f"playground-{hmac.digest(visit.session.encode(), repr(parts).encode(), 'sha256').hex()[:16]}"


def _owner(visit: Visit, agent: Agent, profile: Profile | None) -> Owner | None:
    if profile is None:
        return Owner(agent=agent.name, owner_id=_own_id(visit))
    members = sorted(profile.individuals, key=lambda each: each.id != visit.raw("id"))
    return next(filter(None, (owner_of(agent, each) for each in members)), None)


async def _cast(visit: Visit) -> tuple[list[Agent], Agent | None, Profile | None, Owner | None]:
    """Without a choice, the first agent that can name the person. Without a person, a made-up visitor."""
    agents = [it for it in await visit.engine.catalogs.agents(visit.caller) if visit.caller.agent in (None, it.name)]
    profile = await person(visit) if visit.raw("id") else None
    ranked = sorted(agents, key=lambda each: (each.name != visit.raw("agent"), not _owner(visit, each, profile)))
    return agents, next(iter(ranked), None), profile, _owner(visit, ranked[0], profile) if ranked else None


async def _scene(visit: Visit, agent: Agent, profile: Profile | None, owner: Owner) -> dict[str, Any]:
    engine, caller, id = visit.engine, visit.caller, _own_id(visit, owner.agent, owner.owner_id)
    (chat,) = await engine.walk.conversation(caller, [(id, None)])
    (sessions,) = await engine.walk.sessions(caller, [(chat.key, chat.individual_ids)], Paging()) if chat else [None]
    pages = await engine.walk.session_messages(caller, [it.key for it in sessions.nodes], Paging()) if sessions else []
    budget, query = visit.value("budget", int, BUDGET), visit.optional("query")
    request = parse(ContextRequest, {"conversation_id": chat and id, "query": query, "token_budget": budget})
    ids = profile.individual_ids if profile else [agent.individual_id(owner.owner_id)]
    return {
        "conversation_id": id,
        "messages": [message for each in pages for message in each.nodes],
        "budget": budget,
        "context": await engine.recall.context(caller, owner, request),
        "insights": await memory.insights(visit, ids, agent.store),
    }


async def playground(visit: Visit) -> Response:
    agents, agent, profile, owner = await _cast(visit)
    found = (await find(visit, visit.text("q"), CHOICES))[0] if visit.text("q") else None
    scene = await _scene(visit, agent, profile, owner) if agent and owner else {}
    return visit.show("playground.html", agents=agents, agent=agent, profile=profile, owner=owner, found=found, **scene)


async def _speaker(visit: Visit) -> tuple[Owner, str]:
    _, agent, _, owner = await _cast(visit)
    if agent is None or owner is None or agent.name != visit.raw("agent"):
        raise InvalidInput("This agent cannot name this person.", "Reload the page, and choose another.")
    return owner, _own_id(visit, owner.agent, owner.owner_id)


async def say(visit: Visit) -> Response:
    owner, id = await _speaker(visit)
    message = {"role": Role.USER, "content": visit.text("message")}
    writing = {**dict(owner), "conversation_id": id, "details": {"name": "Playground"}, "messages": [message]}
    await visit.engine.conversations.remember(visit.caller, parse(Writing, writing), wait=True)
    return visit.go(href("/playground", agent=owner.agent, id=visit.raw("id"), budget=visit.text("budget"), said=1))


async def forget(visit: Visit) -> Response:
    await visit.engine.privacy.erase_conversation(visit.caller, (await _speaker(visit))[1])
    return visit.back("Your messages, and all that was drawn from them, are erased.")


routes = [page("/playground", playground), action("/playground/say", say), action("/playground/forget", forget)]
