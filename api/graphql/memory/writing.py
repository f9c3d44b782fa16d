"""Mutations that write conversations."""

from datetime import datetime
from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from ....model import conversations as model
from ....model import profiles
from ....model.base import parse_id
from ....model.turns import Role
from ....model.writing import ChannelType, Entries, Handoff, Proof, StepType, Writing
from ..agents import AgentName
from ..fields import about, argument, build, input, lazy, output, present, resolver
from ..request import Info
from .arguments import ConversationId, OwnerId, OwnerKind, SessionId
from .conversations import Conversation, Session


@input
class ChannelInput:
    """Where a conversation takes place."""

    type: ChannelType = about("Its kind.")
    id: ID | None = about("Which one, such as a site or a line.", default=None)


@input
class ParticipantInput:
    """Someone who joins a session. The owner and the agent are in it already."""

    id: ID = about("Any id.")
    type: str = about("Such as `employee` or `agent`.")


@input
class MessageInput:
    """One thing that was said."""

    id: ID | None = about(
        "Unique in its conversation. Sending the same message again stores nothing twice.", default=None
    )
    role: Role = about("Who it is from.")
    content: str = about("The words.")
    timestamp: datetime | None = about("When it was said, with an offset; now by default.", default=None)
    interaction_id: ID | None = about("Groups a turn. By default each USER message opens one.", default=None)
    participant_id: ID | None = about("Who spoke for the business, such as an employee.", default=None)
    metadata: JSON | None = about("An object to keep with it.", default=None)


@input
class StepInput:
    """A trace of what an agent did."""

    id: ID | None = about("Unique in its conversation. Sending the same step again stores nothing twice.", default=None)
    type: StepType = about("What kind of thing it did.")
    name: str | None = about("The tool or model.", default=None)
    input: JSON | None = about("What went in.", default=None)
    output: JSON | None = about("What came out.", default=None)
    error: str | None = about("What went wrong.", default=None)
    duration_ms: float | None = about("How long it took.", default=None)
    timestamp: datetime | None = about("When it began, with an offset; now by default.", default=None)
    interaction_id: ID | None = about("Its turn; the latest by default.", default=None)


Messages = Annotated[list[MessageInput], argument("In the order in which they were said.")]
Wait = Annotated[bool, argument("Whether to answer only once extraction is done.")]
Name = Annotated[str | None, argument("A title for the conversation.")]
Where = Annotated[ChannelInput | None, argument("Where the conversation takes place.")]
Metadata = Annotated[JSON | None, argument("An object to keep with the conversation.")]


@output
class WritingMutation:
    @resolver(Session)
    async def remember(
        self,
        info: Info,
        *,
        agent: AgentName,
        owner_id: OwnerId,
        conversation_id: ConversationId,
        session_id: Annotated[ID | None, argument("By default, the owner's open session with this agent.")] = None,
        messages: Messages,
        wait: Wait = False,
        owner_kind: OwnerKind = None,
        steps: Annotated[list[StepInput] | None, argument("Traces of the same turn.")] = None,
        name: Name = None,
        channel: Where = None,
        metadata: Metadata = None,
    ) -> model.Session:
        """Adds messages, creating the owner, conversation and session as needed. With wait, extraction is done on
        return."""
        writing = build(
            Writing,
            agent=agent,
            owner_id=owner_id,
            owner_kind=owner_kind,
            conversation_id=conversation_id,
            session_id=session_id,
            messages=messages,
            steps=steps,
            details=present(name=name, channel=channel, metadata=metadata),
        )
        return await info.context.engine.conversations.remember(info.context.caller, writing, wait=wait)

    @resolver(Conversation | None)
    async def create_conversation(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        conversation_id: ConversationId,
        owner_kind: OwnerKind = None,
        name: Name = None,
        channel: Where = None,
        metadata: Metadata = None,
    ) -> model.Conversation | None:
        """Creates a conversation, and its owner if need be. Calling it again updates the details that are given."""
        writing = build(
            Writing,
            agent=agent,
            owner_id=owner_id,
            owner_kind=owner_kind,
            conversation_id=conversation_id,
            details=present(name=name, channel=channel, metadata=metadata),
        )
        return await info.context.engine.conversations.create(info.context.caller, writing)

    @resolver(Session)
    async def open_session(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        conversation_id: ConversationId,
        session_id: Annotated[ID | None, argument("Unique in its conversation; made up by default.")] = None,
        owner_kind: OwnerKind = None,
        participants: Annotated[list[ParticipantInput] | None, argument("Who else takes part.")] = None,
    ) -> model.Session:
        """Opens a session, creating its conversation and owner if need be."""
        writing = build(
            Writing,
            agent=agent,
            owner_id=owner_id,
            owner_kind=owner_kind,
            conversation_id=conversation_id,
            session_id=session_id,
            participants=participants,
        )
        return await info.context.engine.conversations.open_session(info.context.caller, writing)

    @resolver(Session)
    async def add_messages(
        self, info: Info, conversation_id: ConversationId, session_id: SessionId, messages: Messages, wait: Wait = False
    ) -> model.Session:
        """Adds messages to an open session."""
        return await _add(info, conversation_id, session_id, build(Entries, messages=messages), wait)

    @resolver(Session)
    async def add_steps(
        self,
        info: Info,
        conversation_id: ConversationId,
        session_id: SessionId,
        steps: Annotated[list[StepInput], argument("In the order in which they were taken.")],
    ) -> model.Session:
        """Adds traces to an open session."""
        return await _add(info, conversation_id, session_id, build(Entries, steps=steps))

    @resolver(Session)
    async def add_participants(
        self,
        info: Info,
        conversation_id: ConversationId,
        session_id: SessionId,
        participants: Annotated[list[ParticipantInput], argument("Who joins.")],
    ) -> model.Session:
        """Adds people or agents to an open session."""
        return await _add(info, conversation_id, session_id, build(Entries, participants=participants))

    @resolver(Session)
    async def hand_off(
        self,
        info: Info,
        conversation_id: ConversationId,
        session_id: SessionId,
        to_agent: Annotated[str | None, argument("The agent that takes over.")] = None,
        to_employee: Annotated[ID | None, argument("The person who takes over.")] = None,
        restricted: Annotated[bool, argument("Whether the receiver gets this conversation and nothing else.")] = False,
        new_session_id: Annotated[ID | None, argument("The next session's id; made up by default.")] = None,
    ) -> model.Session:
        """Closes the session and opens the next for another agent or a human, who sees the conversation at once."""
        handoff = build(
            Handoff,
            conversation_id=conversation_id,
            session_id=session_id,
            to_agent=to_agent,
            to_employee=to_employee,
            restricted=restricted,
            new_session_id=new_session_id,
        )
        return await info.context.engine.conversations.hand_off(info.context.caller, handoff)

    @resolver(Session)
    async def close_session(self, info: Info, conversation_id: ConversationId, session_id: SessionId) -> model.Session:
        """Ends the session; its summary and open intents are there on return."""
        return await info.context.engine.conversations.close_session(info.context.caller, conversation_id, session_id)

    @resolver(Conversation | None)
    async def close_conversation(self, info: Info, conversation_id: ConversationId) -> model.Conversation | None:
        """Ends the conversation and its open sessions; their summaries are there on return."""
        return await info.context.engine.conversations.close_conversation(info.context.caller, conversation_id)

    @resolver(lazy("UnifiedIndividual", "identity.profiles") | None)
    async def identify(
        self,
        info: Info,
        agent: AgentName,
        visitor_id: Annotated[ID, argument("The owner id that the visitor has used so far.")],
        owner_id: Annotated[ID | None, argument("The owner id that they signed in as, in this agent's source.")] = None,
        individual_id: Annotated[ID | None, argument("Or their record in any source, as source:sourceId.")] = None,
        phone: Annotated[str | None, argument("Or the number that they are calling from.")] = None,
        email: Annotated[str | None, argument("Or an e-mail address that they proved is theirs.")] = None,
    ) -> profiles.Profile | None:
        """Links a visitor's conversations so far to a known person, and frees the visitor id for whoever comes next.
        Call it only with what you have verified, never with what someone typed. A number or address that several
        people share, or nobody has, links nothing and gives null."""
        proof = build(Proof, owner_id=owner_id, individual_id=individual_id, phone=phone, email=email)
        visitor = parse_id(visitor_id, "visitorId")
        return await info.context.engine.visitors.identify(info.context.caller, agent, visitor, proof)


async def _add(
    info: Info, conversation_id: str, session_id: str, entries: Entries, wait: bool = False
) -> model.Session:
    conversations = info.context.engine.conversations
    return await conversations.add(info.context.caller, conversation_id, session_id, entries, wait=wait)
