"""Context, search and variables."""

from datetime import datetime
from typing import Annotated

from pydantic import JsonValue
from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import conversations
from ....model import recall as model
from ....model.grounding import GroundingFault
from ....model.insights import InsightType
from ....model.knowledge import KnowledgeStatus
from ....model.recall import SourceType
from ....model.turns import Role, Turn
from ..agents import AgentName
from ..fields import about, argument, build, enum, output, resolver
from ..knowledge.search import Passage, WeightedCollectionInput
from ..request import Info
from .arguments import AsOf, OwnerId, OwnerKind, Question, TokenBudget, WithinConversation, owner
from .insights import Insight
from .messages import Message

enum(
    SourceType,
    "The level that a piece of context comes from.",
    PROFILE="What is known about the person: their name and their insights.",
    CONVERSATION="What was said: a message, or a session's summary.",
    DATA_GRAPH="A value from one of the agent's data graphs, or a note that a required one is unknown.",
    KNOWLEDGE="A passage of knowledge, or a note that none is relevant.",
)
enum(
    GroundingFault,
    "Why a context lacks a required value.",
    MISSING="There is none, or none that may be shown here.",
    TOO_OLD="It is older than its limit, or has no date.",
    NO_ROOM="It did not fit in the token budget.",
)


@output
class GraphFact:
    """One value from a data graph."""

    graph: str = about("The data graph's name.")
    path: str = about("Its place there, such as `orders.0.total`.")
    value: JSON = about("The value.")
    source: str | None = about("The system that it comes from.")
    as_of: datetime | None = about("When it was last known to hold.")


@output
class GroundingError:
    """A value that the agent's grounding requires, and that the context does not hold."""

    code: GroundingFault = about("Why not.")
    graph: str = about("The data graph's name.")
    path: str = about("The required path.")
    age_days: float | None = about("The age of the newest value, if it is too old.")
    max_age_days: float | None = about("The limit on its age.")


@output
class ContextItem:
    """One piece of a context."""

    text: str = about("Its words.")
    source_type: SourceType = about("The level that it comes from.")
    message_ids: list[ID] = about("The messages that it quotes or rests on.")
    score: float = about("How it ranked.")
    reason: str = about("Why it is here, such as `critical`, `relevant` or `latest`.")
    insight: Insight | None = about("The insight that it stands for, if it is one.")
    fact: GraphFact | None = about("The data graph's value that it states, if it is one.")
    passage: Passage | None = about("The passage that it quotes, if it is one.")


@output
class Context:
    """What an agent should know now."""

    id: ID = about("Names this read in the audit log, from which it can be put together again.")
    text: str = about("Ready for a prompt, and within the budget.")
    tokens: int = about("The size of the text.")
    items: list[ContextItem] = about("What the text is made of, the most relevant first.")
    omitted: int = about("How many memories, facts and passages were left out.")
    errors: list[GroundingError] = about("The required values that it lacks. Act on none of them by guessing.")
    knowledge: KnowledgeStatus | None = about("Whether knowledge had an answer. Null if it was not searched.")


@output
class Spoken:
    """A message's place and time."""

    id: ID = about("The message's id.")
    conversation_id: ID = about("Its conversation.")
    session_id: ID = about("Its session.")
    role: Role = about("Who it is from.")
    at: datetime = about("When it was said, in UTC.")


@output
class MemoryHit:
    """A message or an insight that a search found."""

    score: float = about("Higher is more relevant.")
    insight: Insight | None = about("The insight, if it is one.")

    @resolver(str)
    def text(self, hit: Parent[model.Hit]) -> str:
        """Its words."""
        return hit.insight.statement.text if hit.insight else hit.turn.text if hit.turn else ""

    @resolver(Spoken | None)
    def said(self, hit: Parent[model.Hit]) -> Turn | None:
        """Where and when the message was said, if it is one. Quicker than `message`, which is read from the graph."""
        return hit.turn

    @resolver(Message | None)
    async def message(self, hit: Parent[model.Hit], info: Info) -> conversations.Message | None:
        """The message, if it is one."""
        found = await info.context.load(info.context.engine.walk.messages, (hit.turn.key,)) if hit.turn else []
        return found[0] if found else None


@output
class RecallQuery:
    @resolver(Context)
    async def context(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        conversation_id: WithinConversation = None,
        query: Question = None,
        token_budget: TokenBudget = 2000,
        as_of: AsOf = None,
        owner_kind: OwnerKind = None,
        collections: Annotated[
            list[WeightedCollectionInput] | None, argument("The knowledge to search, in place of the agent's own.")
        ] = None,
    ) -> model.Context:
        """What an agent should know now. Without a query: the standing profile and the latest of the conversation."""
        request = build(
            model.ContextRequest,
            conversation_id=conversation_id,
            query=query,
            token_budget=token_budget,
            as_of=as_of,
            collections=collections,
        )
        return await info.context.engine.recall.context(
            info.context.caller, owner(agent, owner_id, owner_kind), request
        )

    @resolver(list[MemoryHit])
    async def search_memory(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        query: Annotated[str, argument("Plain text, matched by words and by meaning.")],
        limit: Annotated[int, argument("How many hits, up to 200.")] = 10,
        types: Annotated[
            list[InsightType] | None, argument("Insights of these types. Alone, it omits messages.")
        ] = None,
        roles: Annotated[list[Role] | None, argument("Messages from these. Alone, it omits insights.")] = None,
        conversation_id: Annotated[ID | None, argument("Only from this conversation.")] = None,
        since: Annotated[datetime | None, argument("Only what was said from this time.")] = None,
        until: Annotated[datetime | None, argument("Only what was said up to this time.")] = None,
        as_of: AsOf = None,
        min_score: Annotated[float | None, argument("Only hits that score at least this.")] = None,
        owner_kind: OwnerKind = None,
    ) -> list[model.Hit]:
        """One person's messages and insights, the most relevant first."""
        request = build(
            model.SearchRequest,
            query=query,
            limit=limit,
            types=types,
            roles=roles,
            conversation_id=conversation_id,
            since=since,
            until=until,
            as_of=as_of,
            min_score=min_score,
        )
        return await info.context.engine.recall.search(info.context.caller, owner(agent, owner_id, owner_kind), request)

    @resolver(JSON)
    async def variables(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        conversation_id: WithinConversation = None,
        owner_kind: OwnerKind = None,
    ) -> dict[str, JsonValue]:
        """`customerName`, `pastOpenIntentList`, `pastConversationSummary` and the store's parameters, as an object."""
        person = owner(agent, owner_id, owner_kind)
        return await info.context.engine.recall.variables(info.context.caller, person, conversation_id)

    @resolver(str)
    async def instructions(
        self,
        info: Info,
        agent: AgentName,
        owner_id: OwnerId,
        template: Annotated[str, argument("Text that names variables as {{customerName}} or /customerName.")],
        conversation_id: WithinConversation = None,
        owner_kind: OwnerKind = None,
    ) -> str:
        """An instruction template, filled with the person's variables."""
        person = owner(agent, owner_id, owner_kind)
        return await info.context.engine.recall.instructions(info.context.caller, person, conversation_id, template)
