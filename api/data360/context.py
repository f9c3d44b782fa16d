"""GetContext."""

import asyncio
from datetime import datetime
from typing import Annotated

from pydantic import Field
from pydantic.alias_generators import to_pascal

from ...engine.agentic.passages import passages
from ...model.base import Id, Text, now
from ...model.conversations import Session
from ...model.errors import InvalidInput
from ...model.grounding import GroundingFault
from ...model.recall import Context, ContextItem, ContextRequest, SourceType
from ..rest import Api, Call
from .wire import BASE, DIALECT, AnyOwnerType, AsAgent, Camel, OwnerType, check_space

api = Api(DIALECT, f"{BASE}/context")

_SOURCES = {each: to_pascal(each.lower()) for each in SourceType}


class Asking(AsAgent):
    conversation_id: Id | None = None
    owner_id: Id | None = None
    """By default, whoever wrote the conversation's latest session."""
    owner_type: AnyOwnerType = OwnerType.INDIVIDUAL
    token_budget: Annotated[int, Field(ge=1, le=1_000_000)] = 2000
    query: Text | None = None
    """What the agent is about to answer. By default the latest messages stand for it."""
    mode: Id | None = None
    """Accepted; every mode ranks by words and meaning, with no LLM."""
    latency_sensitivity: Id | None = None
    """Accepted, and has no effect."""


class Passage(Camel):
    entry: str
    source_type: str
    """Conversation for the conversation at hand, Profile for other memory, Knowledge, or a data graph's name."""


class Shortfall(Camel):
    """A value that the agent's grounding requires, and that the context does not hold."""

    code: GroundingFault
    graph: str
    path: str


class UserContext(Camel):
    context_id: str
    session_id: str | None = None
    created_at: datetime
    user_context: list[Passage]
    errors: list[Shortfall] | None = None


def _source(item: ContextItem, conversation_id: str | None) -> str:
    if item.source_type is not SourceType.CONVERSATION:
        return item.fact.graph if item.fact else _SOURCES[item.source_type]
    said = item.insight.statement if item.insight else item.turn
    return "Conversation" if said and said.conversation_id == conversation_id else "Profile"


async def _read(call: Call, given: Asking, request: ContextRequest) -> tuple[Context, str | None]:
    """The context, and the latest session's id."""
    caller, recall, seats, id = call.caller, call.engine.recall, call.engine.agentic.seats, given.conversation_id
    if given.owner_id:
        owner = given.owner(call, given.owner_id, given.owner_type)
        if id is None:
            return await recall.context(caller, owner, request), None
        return await asyncio.gather(recall.context(caller, owner, request), seats.session_id(caller, owner, id))
    if id is None:
        raise InvalidInput("The request names nobody.", "Send conversation_id, owner_id or both.", "conversation_id")
    speaker = await seats.speaker(caller, given.agent(call), id)
    return await recall.context(caller, speaker, request), speaker.id if isinstance(speaker, Session) else None


@api.route("GET")
async def get_context(call: Call, given: Asking) -> UserContext:
    """What the agent should know now. The entries, joined by line breaks, fit the token budget."""
    check_space(call.caller, call.request.headers.get("ctx-dataspace-ds_name") or None, "ctx-dataspace-ds_name")
    request = ContextRequest(conversation_id=given.conversation_id, query=given.query, token_budget=given.token_budget)
    context, session_id = await _read(call, given, request)
    found = passages(context, given.token_budget)
    # As plain rows, which are several times quicker to check than models are to build.
    entries = [{"entry": each.text, "sourceType": _source(each, given.conversation_id)} for each in found]
    answer = {"contextId": context.id, "sessionId": session_id, "createdAt": now(), "userContext": entries}
    errors = [Shortfall(code=each.code, graph=each.graph, path=each.path) for each in context.errors]
    return UserContext.model_validate({**answer, "errors": errors or None})
