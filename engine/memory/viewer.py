"""A caller's sight of people, as memory needs it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import JsonValue

from ...model.access import Caller
from ...model.conversations import Conversation, Message, Step
from ...model.insights import Act, InsightType, Statement
from ...model.policies import Policy, Subject
from ...model.turns import Role, Turn
from ...model.writing import ConversationDetails
from ..guard import sight
from ..guard.sight import Veil
from ..identity import Identity

T = TypeVar("T", Turn, Statement, Message, Step, Conversation)
E = TypeVar("E", Message, Step)

WITHHELD = "[withheld]"


@dataclass(frozen=True, slots=True)
class Seen:
    """The records of one person that a caller may see, and the values of theirs that it may not."""

    individual_ids: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()

    @property
    def veil(self) -> Veil | None:
        return sight.veil(self.withheld)


@dataclass(frozen=True, slots=True)
class Screen:
    """Stands between a caller and one person's transcript."""

    caller: Caller
    veil: Veil | None = None
    # Those of the records in sight; None if they all are.
    voices: set[str] | None = None

    def show(self, entry: E) -> E:
        drew_on_others = self.voices is not None and not self.voices.issuperset(entry.seen)
        if isinstance(entry, Step):
            return (
                replace(entry, input=WITHHELD, output=WITHHELD, error=None)
                if drew_on_others
                else veiled(entry, self.veil)
            )
        # A person has already read the replies that were sent to them.
        was_sent_to_them = entry.role is Role.AGENT and self.caller.person is not None
        if entry.role not in roles_shown(self.caller.policy) or (drew_on_others and not was_sent_to_them):
            return replace(entry, content=WITHHELD, metadata=None)
        return veiled(replace(entry, metadata=None) if drew_on_others else entry, self.veil)


class Viewer:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity

    async def people(self, caller: Caller, individual_ids: Collection[str]) -> dict[str, Seen] | None:
        """None if the caller sees people whole, which costs no statement."""
        if not sight.narrows_people(caller):
            return None
        ids = list(set(individual_ids))
        profiles = await self._identity.profiles.unified(caller, ids)
        return {id: Seen(p.individual_ids, p.withheld) if p else Seen() for id, p in zip(ids, profiles, strict=True)}

    async def person(self, caller: Caller, individual_id: str) -> Seen | None:
        people = await self.people(caller, [individual_id])
        return people[individual_id] if people else None


def roles_shown(policy: Policy) -> tuple[Role, ...]:
    """System prompts and tool output are traces, like steps."""
    if Subject.CONVERSATIONS in policy.hidden_objects:
        return ()
    return (Role.USER, Role.AGENT) if Subject.STEPS in policy.hidden_objects else tuple(Role)


def is_shown(policy: Policy, statement: Statement) -> bool:
    """A deletion has no words, and must go on hiding what it covers. A summary is its conversation, shortened."""
    if Subject.INSIGHTS in policy.hidden_objects:
        return statement.act is Act.DELETE
    return statement.type is not InsightType.SUMMARY or Subject.CONVERSATIONS not in policy.hidden_objects


def veiled(thing: T, veil: Veil | None) -> T:
    if veil is None:
        return thing

    def inside(value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return {veil(name): inside(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [inside(inner) for inner in value]
        return value if value is None or (text := veil(str(value))) == str(value) else text

    match thing:
        case Turn():
            text = veil(thing.text)
            return thing if text == thing.text else replace(thing, text=text, vector=None)
        case Statement():
            item = thing.item and thing.item.veiled(inside)
            return thing.model_copy(update={"text": veil(thing.text), "value": inside(thing.value), "item": item})
        case Message():
            return replace(thing, content=veil(thing.content), metadata=inside(thing.metadata))
        case Step():
            return replace(
                thing, **{name: inside(getattr(thing, name)) for name in ("name", "input", "output", "error")}
            )
        case Conversation():
            channel = thing.channel and thing.channel.model_copy(update={"id": inside(thing.channel.id)})
            details = {"name": inside(thing.name), "channel": channel, "metadata": inside(thing.metadata)}
            return replace(thing, details=ConversationDetails.model_validate(details))
