"""A steward's decisions."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from ....model import decisions
from ....model.decisions import Verdict
from ....model.paging import Page
from ..connections import After, Connection, First, counted_on_request
from ..fields import about, argument, enum, output, resolver
from ..request import Info
from .records import RecordId

enum(
    Verdict,
    "What was decided.",
    SAME="Two records are one person.",
    DIFFERENT="Two records are never in one profile.",
    VERIFIED="A visitor signed in as this person.",
    OVERRIDE="A profile shows this value for a field.",
    INVALID="A contact point is wrong.",
)

Note = Annotated[str | None, argument("Why, for the log.")]


@output
class Decision:
    """It is anchored to records, so it outlives imports, merges, splits and changes of rules."""

    id: ID = about("Names it for undoing.")
    verdict: Verdict = about("What was decided.")
    individual_id: ID = about("The record that it is anchored to.")
    other_id: ID | None = about("The second record of a pair.")
    field: str | None = about("The field that is overridden, or that holds the invalid value.")
    value: str | None = about("The overriding or the invalid value.")
    author: str = about("The name of the key that made it.")
    note: str | None = about("Why it was made.")
    made_at: datetime = about("When it was made.")
    undone_by: str | None = about("Who undid or replaced it.")
    undone_at: datetime | None = about("When it stopped having an effect.")


@output
class DecisionQuery:
    @resolver(Connection[Decision], name="decisions")
    async def decision_page(
        self,
        info: Info,
        undone: Annotated[bool, argument("Whether to include those that were undone.")] = False,
        first: First = None,
        after: After = None,
    ) -> Page[decisions.Decision]:
        """The log of decisions, oldest first."""
        paging = counted_on_request(info, first, after)
        return await info.context.engine.identity.decisions.list(info.context.caller, paging, undone)


@output
class DecisionMutation:
    @resolver(Decision)
    async def decide_same(
        self, info: Info, individual_id: RecordId, other_id: RecordId, note: Note = None
    ) -> decisions.Decision:
        """Joins two records' profiles, whatever the rules say. It replaces an earlier decision on that pair."""
        use_case = info.context.engine.identity.decisions
        return await use_case.decide(info.context.caller, individual_id, other_id, True, note)

    @resolver(Decision)
    async def decide_different(
        self, info: Info, individual_id: RecordId, other_id: RecordId, note: Note = None
    ) -> decisions.Decision:
        """Keeps two records in different profiles. It replaces an earlier decision on that pair."""
        use_case = info.context.engine.identity.decisions
        return await use_case.decide(info.context.caller, individual_id, other_id, False, note)

    @resolver(Decision)
    async def override_field(
        self,
        info: Info,
        individual_id: RecordId,
        field: Annotated[str, argument("A name, `suffix`, `gender`, `birth_date` or `attributes.NAME`.")],
        value: Annotated[str | None, argument("What to show; null for nothing.")] = None,
        note: Note = None,
    ) -> decisions.Decision:
        """Sets what the record's profile shows for a field. Matching still uses what the sources sent."""
        use_case = info.context.engine.identity.decisions
        return await use_case.override(info.context.caller, individual_id, field, value, note)

    @resolver(Decision)
    async def mark_invalid(
        self,
        info: Info,
        individual_id: RecordId,
        field: Annotated[str, argument("`emails`, `phones`, `devices`, `addresses` or `identifiers`.")],
        value: Annotated[str, argument("The value; for an address its first line, for an identifier its number.")],
        note: Note = None,
    ) -> decisions.Decision:
        """Stops a record's contact point from being matched on, and its profile from showing it."""
        use_case = info.context.engine.identity.decisions
        return await use_case.mark_invalid(info.context.caller, individual_id, field, value, note)

    @resolver(Decision)
    async def undo_decision(self, info: Info, id: Annotated[ID, argument("The decision's id.")]) -> decisions.Decision:
        """Takes a decision's effect away. It stays in the log."""
        return await info.context.engine.identity.decisions.undo(info.context.caller, id)
