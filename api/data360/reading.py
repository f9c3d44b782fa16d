"""Listing conversations and sessions, and reading one conversation's entries."""

from typing import Annotated, Literal

from ...model.base import Id
from ...model.errors import WrongOwner
from ..rest import Api, Call
from .entries import entry_of
from .listing import Listing, OfOwner, next_token
from .rows import (
    Conversation,
    Conversations,
    Session,
    Sessions,
    SessionWithEntries,
    Transcript,
    conversation_of,
    session_of,
)
from .wire import BASE, DIALECT, AnyCase, OwnerType

api = Api(DIALECT, f"{BASE}/conversations")


class SessionListing(Listing):
    conversation_id: Id


class OneConversation(OfOwner):
    conversation_id: Id
    session_id: Id | None = None
    scope: Annotated[Literal["messages", "traces", "all"], AnyCase] = "all"


@api.route("GET")
async def list_conversations(call: Call, given: Listing) -> Conversations:
    """Those of the owner's whole profile, oldest first."""
    type = given.owner_type or OwnerType.INDIVIDUAL
    owner = given.owner(call, given.owner_id, type)
    page = await call.engine.agentic.transcripts.conversations(call.caller, owner, given.selection, given.paging)
    rows = given.narrowed(Conversation, [conversation_of(each, type) for each in page.nodes])
    return Conversations(conversations=rows, next_page_token=next_token(page))


@api.route("GET", "/{conversation_id}/sessions")
async def list_sessions(call: Call, given: SessionListing) -> Sessions:
    """Oldest first."""
    owner = given.owner(call, given.owner_id, given.owner_type or OwnerType.INDIVIDUAL)
    page = await call.engine.agentic.transcripts.sessions(
        call.caller, owner, given.conversation_id, given.selection, given.paging
    )
    return Sessions(sessions=given.narrowed(Session, page.map(session_of).nodes), next_page_token=next_token(page))


@api.route("GET", "/{conversation_id}")
async def get_conversation(call: Call, given: OneConversation) -> Transcript:
    """Its sessions, with their entries in the order of time."""

    async def read(type: OwnerType) -> Transcript:
        found, sittings = await call.engine.agentic.transcripts.conversation(
            call.caller,
            given.owner(call, given.owner_id, type),
            given.conversation_id,
            given.session_id,
            messages=given.scope != "traces",
            steps=given.scope != "messages",
        )
        sessions = [
            SessionWithEntries(**dict(session_of(each)), entries=[entry_of(one, id, each) for id, one in each.entries])
            for each in sittings
        ]
        return Transcript(**dict(conversation_of(found, type)), sessions=sessions)

    try:
        return await read(given.owner_type or OwnerType.INDIVIDUAL)
    except WrongOwner:
        # The original's call has no owner_type.
        if given.owner_type:
            raise
        return await read(OwnerType.EMPLOYEE)
