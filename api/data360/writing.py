"""Creating conversations and sessions, adding to them and closing them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ...model.audit import pseudonym
from ...model.base import Id, JsonObject, Value, parse
from ...model.errors import InvalidInput
from ...model.writing import MAX_ENTRIES, ChannelType, NewParticipant, Writing, new_id
from ..rest import Api, Call
from .entries import NewEntry
from .wire import BASE, DIALECT, AnyCase, AnyOwnerType, AsAgent, Camel, OwnerType

api = Api(DIALECT, f"{BASE}/conversations")


def _fits_in_a_path(id: str) -> str:
    if "/" in id or id in (".", ".."):
        raise ValueError("must not hold a slash or be only dots, as later calls put it in their path")
    return id


PathId = Annotated[Id, AfterValidator(_fits_in_a_path)]


class InConversation(AsAgent):
    conversation_id: Id


class InSession(InConversation):
    session_id: Id


class Channel(Camel):
    type: Annotated[Literal["web", "chat", "voice", "sms", "email", "other"], AnyCase]
    id: Id | None = None


class Owned(Camel):
    conversation_owner_id: Id
    """The owner's id in the agent's source. An unknown one becomes an anonymous person."""
    owner_type: AnyOwnerType = OwnerType.INDIVIDUAL


class NewConversation(Owned):
    conversation_id: PathId | None = None
    name: Value | None = None
    channel: Channel | None = None
    metadata: JsonObject | None = None


class Participant(Camel):
    id: Id
    type: Id
    """individual, employee, agent or any other word."""
    role: Annotated[Literal["owner", "participant"], AnyCase] = "participant"

    @property
    def joining(self) -> NewParticipant:
        return NewParticipant(id=self.id, type=self.type)


class NewSession(Owned):
    session_id: PathId | None = None
    participants: Annotated[tuple[Participant, ...], Field(max_length=100)] = ()


class Joining(Camel):
    participants: Annotated[list[Participant], Field(min_length=1, max_length=100)]


class NewEntries(Camel):
    session_id: Id
    entries: Annotated[list[NewEntry], Field(min_length=1, max_length=MAX_ENTRIES)]


class Receipt(Camel):
    status_code: Literal["created", "participantsAdded", "entriesAdded", "closed"]
    conversation_id: str
    session_id: str | None = None


def _writing(call: Call, given: AsAgent, body: Owned, **fields: object) -> Writing:
    return parse(Writing, dict(given.owner(call, body.conversation_owner_id, body.owner_type)) | fields)


@api.route("POST", status=201)
async def create_conversation(call: Call, given: AsAgent, body: NewConversation) -> Receipt:
    """Creating it again for the same person is harmless."""
    # A retry must name the same conversation.
    key = call.caller.idempotency_key
    id = body.conversation_id or (pseudonym(call.caller.id, call.caller.person or "", key) if key else new_id())
    channel = body.channel and {"type": ChannelType(body.channel.type.upper()), "id": body.channel.id}
    details = {"name": body.name, "channel": channel, "metadata": body.metadata}
    await call.engine.conversations.create(
        call.caller, _writing(call, given, body, conversation_id=id, details=details)
    )
    return Receipt(status_code="created", conversation_id=id)


@api.route("POST", "/{conversation_id}/sessions", 201)
async def create_session(call: Call, given: InConversation, body: NewSession) -> Receipt:
    """Opens a session, and its conversation if need be. The owner and the agent take part without being listed."""
    owner_id = body.conversation_owner_id
    if any(each.role == "owner" and each.id != owner_id for each in body.participants):
        raise InvalidInput("The owner is not the conversation's.", "Give others the role participant.", "participants")
    others = [each.joining for each in body.participants if each.id != owner_id]
    ids = {"conversation_id": given.conversation_id, "session_id": body.session_id}
    writing = _writing(call, given, body, **ids, participants=others)
    session = await call.engine.conversations.open_session(call.caller, writing)
    return Receipt(status_code="created", conversation_id=session.conversation_id, session_id=session.id)


@api.route("POST", "/{conversation_id}/sessions/{session_id}/participants", 202)
async def add_participants(call: Call, given: InSession, body: Joining) -> Receipt:
    """Adds agents or people to an open session."""
    place = given.conversation_id, given.session_id
    owners = [each.id for each in body.participants if each.role == "owner"]
    joining = [each.joining for each in body.participants]
    await call.engine.agentic.entries.join(call.caller, given.agent_id, place, joining, owners)
    return Receipt(status_code="participantsAdded", conversation_id=place[0], session_id=place[1])


@api.route("POST", "/{conversation_id}/entries", 202)
async def add_entries(call: Call, given: InConversation, body: NewEntries) -> Receipt:
    """Stores messages and traces, all or none. They are durable, and in the context, when it answers."""
    place = given.conversation_id, body.session_id
    entries = [each.stored(f"entries.{number}") for number, each in enumerate(body.entries)]
    await call.engine.agentic.entries.add(call.caller, given.agent_id, place, entries)
    return Receipt(status_code="entriesAdded", conversation_id=place[0], session_id=place[1])


@api.route("POST", "/{conversation_id}/sessions/{session_id}/close", 202)
async def close_session(call: Call, given: InSession) -> Receipt:
    """Answers once the session's memories and summary are there."""
    await call.engine.conversations.close_session(call.caller, given.conversation_id, given.session_id)
    return Receipt(status_code="closed", conversation_id=given.conversation_id, session_id=given.session_id)


@api.route("POST", "/{conversation_id}/close", 202)
async def close_conversation(call: Call, given: InConversation) -> Receipt:
    """Closes its open sessions too."""
    await call.engine.conversations.close_conversation(call.caller, given.conversation_id)
    return Receipt(status_code="closed", conversation_id=given.conversation_id)
