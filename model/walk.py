"""The objects that every data space has."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from pydantic import JsonValue
from pydantic.alias_generators import to_camel, to_snake

from .conversations import Status
from .decisions import Verdict
from .insights import InsightType
from .objects import (
    ANYTHING,
    BOOLEAN,
    NUMBER,
    TEXT,
    TIME,
    Field,
    Form,
    Object,
    Origin,
    as_json,
    fields,
    made_of,
    one_of,
)
from .profiles import Individual, Profile
from .records import Address, Kind
from .turns import Role
from .writing import ChannelType, ParticipantRole, StepType

# The source of what was said in conversations, or drawn from them.
MEMORY = "memory"

_MAYBE = TEXT.or_null
_NEVER = datetime.min.replace(tzinfo=UTC)
_CHOSEN = ("first_name", "middle_name", "last_name", "full_name", "suffix", "gender", "birth_date")
_GATHERED = {
    "emails": TEXT.many,
    "phones": TEXT.many,
    "devices": TEXT.many,
    "addresses": made_of(**dict.fromkeys(Address.model_fields, _MAYBE)).many,
    "identifiers": made_of(type=TEXT, value=TEXT, issuer=_MAYBE).many,
}
_SENT = {**dict.fromkeys(_CHOSEN, _MAYBE), **_GATHERED, "attributes": ANYTHING, "updated_at": TIME.or_null}
_LIFE = {"status": one_of(Status), "started_at": TIME, "ended_at": TIME.or_null}


def _remembered(at: Callable[[Any], datetime]) -> Callable[[Any, str, JsonValue], Origin]:
    return lambda node, path, value: (MEMORY, at(node))


def _sent_by(individual: Individual, *_: object) -> Origin:
    return individual.source, individual.record.updated_at


def _chosen(name: str) -> Field:
    return Field(_MAYBE, lambda profile: (chosen := profile.reconciled.fields.get(name)) and chosen.value)


def _profile_origin(profile: Profile, path: str, value: JsonValue) -> Origin:
    """The record that a value was chosen from, or the latest one that holds it."""
    root, _, rest = path.partition(".")
    name = to_snake(root)
    if name in _GATHERED:
        holders = [each for each in profile.individuals if value in map(as_json, getattr(each.record, name))]
    else:
        sought = f"{name}.{rest}."
        chosen = [each for field, each in profile.reconciled.fields.items() if sought.startswith(f"{field}.")]
        overrides = [each for each in profile.decisions if each.verdict is Verdict.OVERRIDE]
        if made := [each.made_at for each in overrides for one in chosen if each.field == one.field]:
            return "steward", max(made)
        holders = [each for each in profile.individuals for one in chosen if one.individual_id == each.id]
    return _sent_by(max(holders, key=lambda each: each.record.updated_at or _NEVER)) if holders else (None, None)


MESSAGE = Object(
    "message",
    fields(id=TEXT, role=one_of(Role), content=TEXT, timestamp=TIME, participant_id=_MAYBE, metadata=ANYTHING),
    _remembered(lambda message: message.timestamp),
)
STEP = Object(
    "step",
    fields(id=TEXT, type=one_of(StepType), name=_MAYBE, input=ANYTHING, output=ANYTHING, error=_MAYBE)
    | fields(duration_ms=NUMBER.or_null, timestamp=TIME),
    _remembered(lambda step: step.timestamp),
)
INTERACTION = Object(
    "interaction",
    fields(id=TEXT, started_at=TIME),
    _remembered(lambda interaction: interaction.started_at),
    {"messages": MESSAGE, "steps": STEP},
)
PARTICIPANT = Object(
    "participant",
    fields(id=TEXT, type=TEXT, role=one_of(ParticipantRole), joined_at=TIME),
    _remembered(lambda participant: participant.joined_at),
)
SESSION = Object(
    "session",
    fields(id=TEXT, conversation_id=TEXT, agent=TEXT, store=TEXT, restricted=BOOLEAN, **_LIFE),
    _remembered(lambda session: session.ended_at or session.started_at),
    {"participants": PARTICIPANT, "interactions": INTERACTION, "messages": MESSAGE, "steps": STEP},
)
CONVERSATION = Object(
    "conversation",
    fields(id=TEXT, name=_MAYBE, channel=made_of(type=one_of(ChannelType), id=_MAYBE).or_null, metadata=ANYTHING)
    | fields(owner_id=_MAYBE, agent=_MAYBE, active_at=TIME, **_LIFE),
    _remembered(lambda conversation: conversation.active_at),
    {"sessions": SESSION},
)
INSIGHT = Object(
    "insight",
    fields(id=TEXT, confidence=NUMBER, active=BOOLEAN, pinned=BOOLEAN, valid_from=TIME, valid_to=TIME.or_null)
    | fields(superseded_by=_MAYBE)
    | fields("statement", type=one_of(InsightType), text=TEXT, critical=BOOLEAN, slot=_MAYBE, value=_MAYBE)
    | fields("statement", strength=NUMBER.or_null, starts_at=TIME.or_null, ends_at=TIME.or_null)
    | fields("statement", conversation_id=_MAYBE, session_id=_MAYBE, category=_MAYBE, item=Form({})),
    _remembered(lambda insight: insight.statement.said_at),
)
DECISION = Object(
    "decision",
    fields(id=TEXT, verdict=one_of(Verdict), individual_id=TEXT, other_id=_MAYBE, field=_MAYBE, value=_MAYBE)
    | fields(note=_MAYBE, made_at=TIME),
    lambda decision, path, value: ("steward", decision.made_at),
)
INDIVIDUAL = Object(
    "record",
    fields(id=TEXT, source=TEXT, source_id=TEXT, kind=one_of(Kind), anonymous=BOOLEAN)
    | fields("record", **_SENT)
    | fields(record=made_of(source=TEXT, source_id=TEXT, kind=one_of(Kind), **_SENT)),
    _sent_by,
)
PROFILE = Object(
    "profile",
    fields(id=TEXT, kind=one_of(Kind), attributes=ANYTHING)
    | {to_camel(name): _chosen(name) for name in _CHOSEN}
    | fields("reconciled", **_GATHERED),
    _profile_origin,
    {"individuals": INDIVIDUAL, "insights": INSIGHT, "conversations": CONVERSATION},
)
