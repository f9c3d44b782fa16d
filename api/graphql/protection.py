"""Policies, and the audit log."""

from datetime import datetime
from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from ...model import audit, policies
from ...model.paging import Page, Paging
from ...model.policies import Mask, Subject
from .connections import After, Connection, First
from .fields import about, argument, enum, given, input, output, resolver
from .request import Info

enum(
    Subject,
    "A kind of object that a policy can hide.",
    CONVERSATIONS="Conversations, with their sessions, messages, steps and summaries.",
    STEPS="Agents' traces: steps, system prompts and tool output.",
    INSIGHTS="Insights of every type.",
    ENGAGEMENTS="Engagements of every type, and all that is calculated from them.",
    CALCULATIONS="Calculated insights and segments.",
)
enum(
    Mask,
    "A kind of text that can be masked before storage. Cards, credentials and government ids always are.",
    EMAIL="E-mail addresses.",
    PHONE="Phone numbers.",
    BANK_ACCOUNT="Bank account numbers.",
    IP_ADDRESS="IP addresses.",
)

_OBJECTS = "Kinds of object that look empty."
_FIELDS = "Record fields, such as `phones` or `attributes.income`. Their values are also starred out of any text."
_ENGAGEMENTS = "Engagement types such as `case`, or their fields such as `order.margin`, with all that rests on them."
_CALCULATIONS = "Calculated insights and segments, by name, with all that rests on them."
_SOURCES = "Only records and engagements from these sources; null for all."
_RECORDS = "Only records that pass every one of these."
_STORES = "Only these memory stores; null for all."
_PARTICIPATION = "Only the conversations that the key's agent, or else its name, takes part in, and no profile memory."
_MASKS = "What is masked from now on, besides cards, credentials and government ids."


@output
class AttributeFilter:
    """A test of one custom attribute."""

    attribute: str = about("The attribute's name.")
    values: list[str] = about("It must have one of these values.")


@input
class AttributeFilterInput:
    """A test of one custom attribute."""

    attribute: str = about("The attribute's name.")
    values: list[str] = about("It must have one of these values.")


@output
class Policy:
    """What one role may not see."""

    hidden_objects: list[Subject] = about(_OBJECTS)
    hidden_fields: list[str] = about(_FIELDS)
    hidden_engagements: list[str] = about(_ENGAGEMENTS)
    hidden_calculations: list[str] = about(_CALCULATIONS)
    sources: list[str] | None = about(_SOURCES)
    records_with: list[AttributeFilter] = about(_RECORDS)
    stores: list[str] | None = about(_STORES)
    participation: bool = about(_PARTICIPATION)


@input
class PolicyInput:
    """The whole of one role's policy. What is left out hides nothing."""

    hidden_objects: list[Subject] | None = about(_OBJECTS, default=None)
    hidden_fields: list[str] | None = about(_FIELDS, default=None)
    hidden_engagements: list[str] | None = about(_ENGAGEMENTS, default=None)
    hidden_calculations: list[str] | None = about(_CALCULATIONS, default=None)
    sources: list[str] | None = about(_SOURCES, default=None)
    records_with: list[AttributeFilterInput] | None = about(_RECORDS, default=None)
    stores: list[str] | None = about(_STORES, default=None)
    participation: bool | None = about(_PARTICIPATION, default=None)


@output
class Protection:
    """A data space's policies. An admin's sight is never limited."""

    steward: Policy = about("For stewards' keys.")
    agent: Policy = about("For agents' keys.")
    reader: Policy = about("For readers' keys.")
    end_user: Policy = about("For end users' tokens.")
    masks: list[Mask] = about(_MASKS)
    audit_retention_days: float = about("How long audit entries are kept.")


@input
class ProtectionInput:
    """The parts to replace. Those left out stay as they are."""

    steward: PolicyInput | None = about("For stewards' keys.", default=None)
    agent: PolicyInput | None = about("For agents' keys.", default=None)
    reader: PolicyInput | None = about("For readers' keys.", default=None)
    end_user: PolicyInput | None = about("For end users' tokens.", default=None)
    masks: list[Mask] | None = about(_MASKS, default=None)
    audit_retention_days: float | None = about("How long audit entries are kept.", default=None)


@output
class AuditEntry:
    """One call, as it concerned one record. It holds no personal value."""

    id: ID = about("Shared by the entries of one call. A context's id and an erasure's receipt are such ids.")
    position: int | None = about("Its place in the chain.")
    at: datetime = about("When the call was made.")
    actor: str = about("The name of the key that made it.")
    actor_id: ID = about("That credential's id.")
    role: str = about("That credential's role.")
    action: str = about("What was done, such as `recall.context`.")
    subject: str | None = about("A pseudonym for the record concerned, which outlives its erasure.")
    individual_id: ID | None = about("The record concerned, until it is erased.")
    details: JSON = about("Counts, settings' names, and ids that kithgraph made.")


@output
class ServedItem:
    """One item of a past context."""

    kind: str = about("`insight`, `message`, `passage` or `fact`.")
    version: str = about("Names exactly what was served.")
    text: str | None = about("The stored words. Null if they have since been erased or replaced, and for a fact.")


@output
class AuditVerification:
    """The result of checking the audit log's chain."""

    entries: int = about("How many entries were checked.")
    problems: list[str] = about("Each edit, removal or truncation that was found. Empty if the log is whole.")


@output
class ProtectionQuery:
    @resolver(Protection)
    async def protection(self, info: Info) -> policies.Protection:
        """This data space's policies."""
        return await info.context.engine.catalogs.protection(info.context.caller)

    @resolver(Connection[AuditEntry])
    async def audit_log(
        self,
        info: Info,
        individual_id: Annotated[ID | None, argument("Only about this person, by any of their ids.")] = None,
        first: First = None,
        after: After = None,
    ) -> Page[audit.AuditEntry]:
        """Who read, changed, merged, split or erased what, oldest first."""
        return await info.context.engine.audit.entries(info.context.caller, individual_id, Paging.of(first, after))

    @resolver(list[ServedItem] | None)
    async def served_context(
        self, info: Info, id: Annotated[ID, argument("The `id` of a Context.")]
    ) -> list[audit.ServedItem] | None:
        """What a past context was made of, the most relevant first."""
        return await info.context.engine.audit.reconstruct(info.context.caller, id)

    @resolver(AuditVerification)
    async def verify_audit_log(self, info: Info) -> audit.Verification:
        """Checks the whole chain."""
        return await info.context.engine.audit.verify(info.context.caller)


@output
class ProtectionMutation:
    @resolver(Protection)
    async def save_protection(
        self, info: Info, settings: Annotated[ProtectionInput, argument("What to replace.")]
    ) -> policies.Protection:
        """Changes this data space's policies, on every worker within two seconds."""
        return await info.context.engine.catalogs.save_protection(info.context.caller, given(settings))
