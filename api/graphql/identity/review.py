"""The review queue, reports, exports and the change feed."""

from base64 import b64encode
from datetime import datetime
from typing import Annotated

from strawberry import ID

from ....model import events, stewardship
from ....model.events import Cause, EventKind
from ....model.paging import Page, Paging, cursor_of
from ....model.stewardship import Doubt, ExportFormat, ExportTable
from ..connections import After, Connection, First
from ..fields import about, argument, enum, output, resolver
from ..request import Info
from .explanations import Match

enum(
    Doubt,
    "Why a pair deserves a look.",
    NEAR_MISS="They almost match.",
    AMBIGUOUS="One of them fits two different people.",
    WEAK_BRIDGE="This one link holds two groups of records together.",
)
enum(
    EventKind,
    "What happened.",
    PROFILES_MERGED="Records of the previous profiles are now in one.",
    PROFILE_SPLIT="The previous profile's records are now in several.",
    PROFILE_REMOVED="A unified id went with the record that founded it. Any other records are under the new ids.",
    DECISION_MADE="A steward made the decision with this id.",
    DECISION_UNDONE="The decision with this id was undone or replaced.",
)
enum(
    Cause,
    "What brought it about.",
    RECORD="A record arrived or changed.",
    OVERUSED_VALUE="A value came to be held by too many people, or ceased to be.",
    DECISION="A steward's decision.",
    SIGN_IN="A visitor signed in.",
    DELETION="A record was deleted.",
    ERASURE="A record was erased.",
    RULES="New rules were published.",
)
enum(ExportTable, "What to export.", PROFILES="A row for each profile.", LINKS="Each record with its unified id.")
enum(ExportFormat, "A file's format.", CSV="CSV, as text.", PARQUET="Parquet, in Base64.")


@output
class Suggestion:
    """A pair for a steward to decide on."""

    kind: Doubt = about("Why it is here.")
    priority: float = about("From 0 to 1: how likely a review is to change something, and how much.")
    match: Match = about("The pair.")


@output
class IgnoredValue:
    """A value that is no evidence of a match."""

    field: str = about("The field, or the fields of a blocking key.")
    value: str = about("The value. An overused one is normalised, and a phone number cut to its last digits.")
    records: int = about("How many records hold it.")


@output
class Event:
    """An entry of the change feed."""

    position: int = about("Counts from 1, without gaps.")
    kind: EventKind = about("What happened.")
    cause: Cause = about("What brought it about.")
    ids: list[ID] = about("The unified ids afterwards, or a decision's id.")
    previous_ids: list[ID] = about("The unified ids before.")
    at: datetime = about("When it happened.")


@output
class ExportPart:
    """A whole file for one page of records."""

    content: str = about("The file.")
    rows: int = about("How many rows it has. A profile is in the part that has its first record.")
    next: str | None = about("Pass it as `after` for the next part; null after the last.")


def _ranked(values: list[stewardship.IgnoredValue], paging: Paging) -> Page[stewardship.IgnoredValue]:
    return paging.cut(values, lambda each: f"{10**12 - each.records}{each.field}={each.value}")


@output
class ReviewQuery:
    @resolver(Connection[Suggestion])
    async def review_queue(
        self,
        info: Info,
        kinds: Annotated[list[Doubt] | None, argument("Only these kinds.")] = None,
        first: First = None,
        after: After = None,
    ) -> Page[stewardship.Suggestion]:
        """Pairs to decide on, the most valuable first. A decision takes its pair off the queue."""
        return await info.context.engine.identity.review.queue(info.context.caller, Paging.of(first, after), kinds)

    @resolver(Connection[Match])
    async def refusals(self, info: Info, first: First = None, after: After = None) -> Page[stewardship.Match]:
        """Matches that a guard or a steward refused, each with its reason."""
        return await info.context.engine.identity.review.refusals(info.context.caller, Paging.of(first, after))

    @resolver(Connection[IgnoredValue])
    async def overused_values(
        self, info: Info, first: First = None, after: After = None
    ) -> Page[stewardship.IgnoredValue]:
        """Values that too many people hold, the commonest first."""
        return _ranked(await info.context.engine.identity.review.overused(info.context.caller), Paging.of(first, after))

    @resolver(Connection[IgnoredValue])
    async def junk_values(self, info: Info, first: First = None, after: After = None) -> Page[stewardship.IgnoredValue]:
        """Placeholders, the commonest first. Reads every record."""
        return _ranked(await info.context.engine.identity.drafts.junk(info.context.caller), Paging.of(first, after))

    @resolver(Connection[Event], name="events")
    async def event_page(self, info: Info, first: First = None, after: After = None) -> Page[events.Event]:
        """The change feed, oldest first. Going on from a cursor skips nothing."""
        return await info.context.engine.identity.review.events(info.context.caller, Paging.of(first, after))

    @resolver(ExportPart)
    async def export_profiles(
        self,
        info: Info,
        table: Annotated[ExportTable, argument("Profiles, or the links from records to them.")] = ExportTable.PROFILES,
        format: Annotated[ExportFormat, argument("The file's format.")] = ExportFormat.CSV,
        first: First = None,
        after: After = None,
    ) -> ExportPart:
        """Exports a page of records. `kithgraph export` writes them all to one file."""
        exporting = info.context.engine.identity.exporting
        part = await exporting.part(info.context.caller, table, format, Paging.of(first, after))
        content = part.content if format is ExportFormat.CSV else b64encode(part.content)
        more = part.page.has_next_page and part.page.places
        return ExportPart(content=content.decode(), rows=part.rows, next=cursor_of(more[-1]) if more else None)
