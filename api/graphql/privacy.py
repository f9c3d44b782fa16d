"""Consent, erasure and export."""

from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from ...model import profiles
from ...model.stores import DEFAULT_STORE
from .agents import StoreName
from .fields import about, argument, output, resolver
from .identity.profiles import AnyId
from .identity.records import RecordId
from .memory.arguments import ConversationId
from .request import Info


@output
class Erasure:
    """What an erasure removed. All zeros if there was nothing there."""

    individuals: int = about("Records.")
    messages: int = about("Messages.")
    insights: int = about("Statements: an insight that was said twice counts twice.")
    engagements: int = about("Engagements, with their parts.")
    receipt: ID = about("The id of its entry in the audit log.")


@output
class PrivacyQuery:
    @resolver(JSON | None)
    async def export_person(self, info: Info, individual_id: AnyId) -> object:
        """All that is held on a person: records, decisions, insights with their history, and conversations."""
        info.context.spend(20_000)
        return await info.context.engine.privacy.export(info.context.caller, individual_id)


@output
class PrivacyMutation:
    @resolver(bool)
    async def set_consent(
        self,
        info: Info,
        individual_id: RecordId,
        opted_out: Annotated[bool, argument("True stops extraction and recall for the whole person.")],
    ) -> bool:
        """Records a person's choice, and gives it back. Messages are still kept; erase them to remove them."""
        return await info.context.engine.privacy.set_consent(info.context.caller, individual_id, opted_out)

    @resolver(Erasure)
    async def erase(
        self,
        info: Info,
        individual_id: RecordId,
        whole_profile: Annotated[bool, argument("Whether to erase every record of the person.")] = False,
        suppress: Annotated[bool, argument("Whether to keep imports and upserts from bringing them back.")] = False,
    ) -> profiles.Erasure:
        """Removes one record with its memory, or with wholeProfile every record of that person."""
        return await info.context.engine.privacy.erase(info.context.caller, individual_id, whole_profile, suppress)

    @resolver(Erasure)
    async def erase_scope(self, info: Info, individual_id: AnyId, store: StoreName = DEFAULT_STORE) -> profiles.Erasure:
        """Removes a person's memory in one store. Their records stay."""
        return await info.context.engine.privacy.erase_scope(info.context.caller, individual_id, store)

    @resolver(Erasure)
    async def erase_conversation(self, info: Info, conversation_id: ConversationId) -> profiles.Erasure:
        """Removes a conversation, and the insights that rest on it alone."""
        return await info.context.engine.privacy.erase_conversation(info.context.caller, conversation_id)

    @resolver(Erasure)
    async def erase_message(
        self, info: Info, conversation_id: ConversationId, message_id: Annotated[ID, argument("The message's id.")]
    ) -> profiles.Erasure:
        """Removes a message, and the insights that rest on it alone. Its session is summarised again."""
        return await info.context.engine.privacy.erase_message(info.context.caller, conversation_id, message_id)

    @resolver(bool)
    async def lift_suppression(self, info: Info, receipt: Annotated[ID, argument("The erasure's receipt.")]) -> bool:
        """Lets a person who was erased with `suppress` be loaded again; false if there was no such suppression."""
        return await info.context.engine.privacy.lift_suppression(info.context.caller, receipt)
