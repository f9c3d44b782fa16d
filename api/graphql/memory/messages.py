"""Messages, steps, and the interactions that group them."""

from collections.abc import Awaitable
from datetime import datetime

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import conversations as model
from ....model.conversations import Extraction
from ....model.paging import Page
from ....model.turns import Role
from ....model.writing import StepType
from ..conditions import OrderBy, Where
from ..connections import After, Connection, First, listing
from ..fields import about, enum, output, resolver
from ..request import Info

enum(
    Role,
    "Who a message is from.",
    USER="The owner. Only these words yield facts and preferences.",
    AGENT="An agent, or a person answering for the business.",
    SYSTEM="A system prompt. Stored, but never part of a context.",
    TOOL="A tool's output. Stored, but never part of a context.",
)
enum(
    StepType,
    "What an agent did.",
    LLM="It called a language model.",
    REASONING="It thought or planned.",
    TOOL_CALL="It called a tool.",
    TOOL_RESULT="A tool answered.",
    OTHER="Anything else.",
)
enum(
    Extraction,
    "How far the background work on a message has come.",
    WAITING="Queued. It can already be found by its words.",
    DONE="Extracted and embedded.",
    FAILED="Given up after three tries, until it is replayed.",
)


@output
class Message:
    """One thing that was said."""

    id: ID = about("Unique in its conversation, as it was sent.")
    conversation_id: ID = about("Its conversation.")
    session_id: ID = about("Its session.")
    role: Role = about("Who it is from.")
    content: str = about("The words.")
    timestamp: datetime = about("When it was said, in UTC.")
    participant_id: ID | None = about("The participant who spoke for the business, if one was named.")
    metadata: JSON | None = about("Whatever was sent with it.")
    extraction: Extraction = about("How far the background work has come.")
    failure: str | None = about("Why its last extraction failed.")


@output
class Step:
    """A trace of what an agent did on the way to an answer."""

    id: ID = about("Unique in its conversation, as it was sent.")
    type: StepType = about("What kind of thing it did.")
    name: str | None = about("The tool or model.")
    input: JSON | None = about("What went in.")
    output: JSON | None = about("What came out.")
    error: str | None = about("What went wrong.")
    duration_ms: float | None = about("How long it took.")
    timestamp: datetime = about("When it began, in UTC.")


@output
class HasSteps:
    @resolver(Connection[Step])
    def steps(
        self,
        parent: Parent[model.Session | model.Interaction],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[model.Step]]:
        """The agent's traces, in order of arrival."""
        return info.context.load(info.context.engine.walk.steps, parent.key, *listing(first, after, where, order_by))


@output
class Interaction(HasSteps):
    """One turn: a message from the owner, with the steps and replies that follow it."""

    id: ID = about("As it was sent, or else the id of the message that opened it.")
    started_at: datetime = about("When it began.")

    @resolver(Connection[Message])
    def messages(
        self,
        parent: Parent[model.Interaction],
        info: Info,
        first: First = None,
        after: After = None,
        where: Where = None,
        order_by: OrderBy = None,
    ) -> Awaitable[Page[model.Message]]:
        """Its messages, in order of arrival."""
        return info.context.load(
            info.context.engine.walk.interaction_messages, parent.key, *listing(first, after, where, order_by)
        )
