"""Conversations and sessions."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import conversations as model
from ....model import profiles, recall
from ....model.conversations import Status
from ....model.paging import Page
from ....model.writing import ChannelType, ParticipantRole
from ..conditions import OrderBy, Where
from ..connections import After, Connection, First, listing
from ..fields import about, argument, build, enum, lazy, output, resolver
from ..request import Info
from .arguments import ConversationId, Question, SessionId, TokenBudget
from .messages import HasSteps, Interaction, Message
from .recall import Context

Individual = lazy("Individual", "identity.profiles")

enum(Status, "Whether more may be added.", ACTIVE="Open.", COMPLETED="Closed.")
enum(ParticipantRole, "A part in a session.", OWNER="The person whose memory it is.", PARTICIPANT="Anyone else.")
enum(
    ChannelType,
    "How a conversation takes place.",
    WEB="A web page.",
    CHAT="A chat.",
    VOICE="A call.",
    SMS="Text messages.",
    EMAIL="E-mail.",
    OTHER="Anything else.",
)


@output
class Channel:
    """Where a conversation takes place."""

    type: ChannelType = about("Its kind.")
    id: ID | None = about("Which one, such as a site or a line.")


@output
class Participant:
    """Someone in a session. Taking part gives nobody any memory but the owner."""

    id: ID = about("A record's id, an agent's name, or whatever was sent.")
    type: str = about("`individual`, `employee`, `agent`, or whatever was sent.")
    role: ParticipantRole = about("Their part.")
    joined_at: datetime = about("When they joined.")


@output
class Session(HasSteps):
    """One sitting in a conversation. It belongs to the record that wrote it, and follows that record in a split."""

    id: ID = about("Unique in its conversation, as it was sent.")
    conversation_id: ID = about("Its conversation's id.")
    agent: str = about("The agent that opened it.")
    store: str = about("The memory store that keeps it.")
    restricted: bool = about("Whether it came by a handoff that gives the conversation and nothing else.")
    status: Status = about("Whether it is open.")
    started_at: datetime = about("When it began.")
    ended_at: datetime | None = about("When it was closed.")

    @resolver(Individual | None)
    def owner(self, session: Parent[model.Session], info: Info) -> Awaitable[profiles.Individual | None]:
        """The record that wrote it."""
        return info.context.load(info.context.engine.identity.profiles.individuals, session.owner_id)

    @resolver(lazy("Conversation", "memory.conversations") | None)
    def conversation(self, session: Parent[model.Session], info: Info) -> Awaitable[model.Conversation | None]:
        """Its conversation, as its owner's profile sees it."""
        return info.context.load(info.context.engine.walk.conversation, (session.conversation_id, session.owner_id))

    @resolver(list[Participant])
    def participants(self, session: Parent[model.Session], info: Info) -> Awaitable[list[model.Participant]]:
        """The owner, the agent, and whoever joined."""
        return info.context.load(info.context.engine.walk.participants, session)

    @resolver(Connection[Interaction])
    def interactions(
        self,
        session: Parent[model.Session],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[model.Interaction]]:
        """Its turns, in order."""
        return info.context.load(
            info.context.engine.walk.interactions, session.key, *listing(first, after, where, order_by)
        )

    @resolver(Connection[Message])
    def messages(
        self,
        session: Parent[model.Session],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[model.Message]]:
        """Its messages, in order of arrival."""
        return info.context.load(
            info.context.engine.walk.session_messages, session.key, *listing(first, after, where, order_by)
        )

    @resolver(str | None)
    def summary(self, session: Parent[model.Session], info: Info) -> Awaitable[str | None]:
        """What was wanted, tried, decided and left open. Made when it closes or falls idle."""
        wanted = (session.owner_id,), session.conversation_id, session.id
        return info.context.load(info.context.engine.insights.summaries, wanted)

    @resolver(Context)
    async def context(
        self, session: Parent[model.Session], info: Info, query: Question = None, token_budget: TokenBudget = 2000
    ) -> recall.Context:
        """The context for its agent. After a handoff, the receiver needs no id of its own for the person."""
        request = build(
            recall.ContextRequest, conversation_id=session.conversation_id, query=query, token_budget=token_budget
        )
        return await info.context.engine.recall.context(info.context.caller, session, request)


@output
class Conversation:
    """One topic, such as a booking or a case, over any number of sessions."""

    id: ID = about("Unique in the data space, as it was sent.")
    name: str | None = about("A title for people to read.")
    channel: Channel | None = about("Where it takes place.")
    metadata: JSON | None = about("Whatever was sent with it.")
    status: Status = about("Whether it is open.")
    started_at: datetime = about("When it began.")
    ended_at: datetime | None = about("When it was closed.")
    active_at: datetime = about("When it was last written in.")
    agent: str | None = about("The agent that last wrote in it or received it. Null if that is out of the key's sight.")

    @resolver(Individual | None)
    async def owner(self, conversation: Parent[model.Conversation], info: Info) -> profiles.Individual | None:
        """The record that began it. Null, like its details, when seen from a profile that has split from that one."""
        if conversation.owner_id is None:
            return None
        return await info.context.load(info.context.engine.identity.profiles.individuals, conversation.owner_id)

    @resolver(Connection[Session])
    def sessions(
        self,
        conversation: Parent[model.Conversation],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[model.Session]]:
        """In order, and only those of the person through whom it was reached: its owner, when looked up by id."""
        parent = conversation.key, conversation.individual_ids
        return info.context.load(info.context.engine.walk.sessions, parent, *listing(first, after, where, order_by))

    @resolver(str | None)
    def summary(self, conversation: Parent[model.Conversation], info: Info) -> Awaitable[str | None]:
        """The rolling summary of its sessions."""
        wanted = conversation.individual_ids, conversation.id, None
        return info.context.load(info.context.engine.insights.summaries, wanted)


@output
class ConversationQuery:
    @resolver(Conversation | None)
    def conversation(
        self, info: Info, id: Annotated[ID, argument("The conversation's id.")]
    ) -> Awaitable[model.Conversation | None]:
        """One conversation."""
        return info.context.load(info.context.engine.walk.conversation, (id, None))

    @resolver(Session | None)
    async def session(self, info: Info, conversation_id: ConversationId, session_id: SessionId) -> model.Session | None:
        """One session."""
        return await info.context.engine.walk.session(info.context.caller, conversation_id, session_id)
