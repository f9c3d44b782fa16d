"""What the Data 360 Agentic Memory API needs beyond conversations and insights."""

from dataclasses import dataclass
from datetime import datetime

from .agents import Agent
from .base import Id, JsonObject, Model, Moment
from .conversations import Message, Participant, Session, Status, Step
from .definitions import Definition
from .insights import InsightType, Statement
from .writing import NewMessage

CATEGORIES = {
    "sys_PROFILE_FACT": InsightType.FACT,
    "sys_PROFILE_PREFERENCES": InsightType.PREFERENCE,
    "sys_SESSION_SUMMARY": InsightType.SUMMARY,
    "sys_MEMORY": InsightType.MEMORY,
    "sys_OPEN_INTENT": InsightType.OPEN_INTENT,
}
_CATEGORY_OF = {type: name for name, type in CATEGORIES.items()}


def category_of(statement: Statement) -> str:
    """A parameter is a category of its own."""
    return statement.category or _CATEGORY_OF.get(statement.type) or statement.slot or ""


class Enrolment(Definition):
    """What came with an agent's registration, and who made it."""

    kind = "data360Agent"
    noun = "Data 360 agent"
    saved_by = "POST /ssot/agentic/agent"

    configuration: JsonObject
    created_by: str
    created_at: Moment
    modified_by: str
    modified_at: Moment


class Enrolled(Model):
    id: str
    agent: Agent
    # None for an agent that was registered in another way.
    enrolment: Enrolment | None


class Utterance(Model):
    """A message, and whom its sender takes for the speaker."""

    speaker: Id
    message: NewMessage


@dataclass(frozen=True, slots=True)
class Selection:
    status: Status | None = None
    since: datetime | None = None
    until: datetime | None = None
    participant_id: str | None = None

    def takes(self, status: Status, started_at: datetime) -> bool:
        return self.status in (None, status) and (self.since or started_at) <= started_at <= (self.until or started_at)


@dataclass(frozen=True, slots=True)
class Sitting:
    """A session as one agent sees it: the owner, who is the first participant, has the id that this agent uses."""

    session: Session
    participants: list[Participant]
    # Each with its interaction's id, in the order of time.
    entries: list[tuple[str, Message | Step]]


@dataclass(frozen=True, slots=True)
class Seat:
    """Who is talking in a conversation, and in which session."""

    individual_id: str
    kind: str
    session_id: str | None
