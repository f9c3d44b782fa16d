"""Engagements."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ....model import engagements
from ....model.base import parse
from ....model.engagements import NewEngagement, Selection
from ....model.paging import Page, Paging
from ....model.records import Kind
from ..conditions import OrderBy, Where
from ..connections import After, Connection, First
from ..fields import about, argument, build, given, input, lazy, output, resolver
from ..request import Info

TypeName = Annotated[str, argument("The engagement type's name.")]


@output
class Engagement:
    """An order, a case, a page view: a record of a declared type, with a time and fields."""

    id: ID = about("source:sourceId, unique in its type.")
    type: str = about("The name of its type.")
    source: str = about("The system that it came from.")
    source_id: str = about("Its id in that system.")
    owner_id: ID | None = about("The record that it belongs to. Null for a part whose parent has not arrived.")
    parent_id: ID | None = about("The id of the engagement that it is a part of.")
    occurred_at: datetime = about("When it happened.")
    changed_at: datetime = about("When it, or what it is a part of, was last stored with other content.")
    fields: JSON = about("Each declared field, by name. Money is `{amount, currency}`, with the amount as exact text.")

    @resolver(Connection[lazy("Engagement", "engagements.records")])
    def related(
        self,
        engagement: Parent[engagements.Engagement],
        info: Info,
        relation: Annotated[
            str | None, argument("Only this relation, such as `items`; all of them by default.")
        ] = None,
        where: Where = None,
        order_by: OrderBy = None,
        first: First = None,
        after: After = None,
    ) -> Awaitable[Page[engagements.Engagement]]:
        """Its parts, oldest first and then by id."""
        selection, read = build(Selection, where=where, order_by=order_by), info.context.engine.engagements.records
        return info.context.load(read.related, engagement, relation, selection, Paging.of(first, after))


@input
class EngagementInput:
    """An engagement as its source has it now."""

    type: str = about("The name of a declared type.")
    source: str = about("The system that it comes from.")
    source_id: str = about("Its id in that system, among those of its type.")
    owner_id: ID | None = about("A record's source:sourceId, which need not exist yet. A part has none.", default=None)
    owner_kind: Kind | None = about("For an owner that does not exist yet: CUSTOMER by default.", default=None)
    parent_id: str | None = about("For a part: its parent's sourceId, which need not exist yet.", default=None)
    occurred_at: datetime | None = about("By default, its parent's time, or else when it first came.", default=None)
    updated_at: datetime | None = about("The source's own date. An older version never replaces a newer.", default=None)
    fields: JSON | None = about('Its declared fields, by name. Money is written as "12.50 EUR".', default=None)


@output
class EngagementTally:
    """What became of the engagements that were sent."""

    created: int = about("New ones.")
    updated: int = about("Those that replaced other content.")
    unchanged: int = about("Those that were already stored just so.")
    outdated: int = about("Those left out because a newer version is stored.")
    suppressed: int = about("Those left out because their owner was erased and suppressed.")
    waiting: int = about("Of those kept, the parts whose parent has not arrived.")
    new_owners: int = about("Owners that had no record, and are anonymous until one comes.")


@output
class RecordQuery:
    @resolver(Engagement | None)
    async def engagement(
        self, info: Info, type: TypeName, id: Annotated[ID, argument("source:sourceId")]
    ) -> engagements.Engagement | None:
        """One engagement."""
        return await info.context.engine.engagements.records.one(info.context.caller, type, id)


@output
class RecordMutation:
    @resolver(EngagementTally)
    async def upsert_engagements(
        self, info: Info, engagements: Annotated[list[EngagementInput], argument("Up to 5,000, of any types.")]
    ) -> engagements.EngagementTally:
        """Stores engagements, or replaces their fields and owner. Owners and parents may come later."""
        sent = parse(list[NewEngagement], given(engagements), "engagements")
        return await info.context.engine.engagements.writing.upsert(info.context.caller, sent)

    @resolver(int)
    async def delete_engagements(
        self, info: Info, type: TypeName, ids: Annotated[list[ID], argument("Each as source:sourceId.")]
    ) -> int:
        """Deletes engagements with their parts, and says how many went in all."""
        return await info.context.engine.engagements.writing.delete(info.context.caller, type, ids)

    @resolver(int)
    async def clear_engagements(self, info: Info, type: TypeName) -> int:
        """Deletes every engagement of a type with its parts, in batches, and says how many went in all."""
        return await info.context.engine.engagements.types.clear(info.context.caller, type)
