"""The review queue, reports and exports."""

from base64 import b64encode
from typing import Annotated

from ....model import stewardship
from ....model.paging import Page, Paging, cursor_of
from ....model.stewardship import Doubt, ExportFormat, ExportTable
from ..connections import After, Connection, First, counted_on_request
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
        paging = counted_on_request(info, first, after)
        return await info.context.engine.identity.review.queue(info.context.caller, paging, kinds)

    @resolver(Connection[Match])
    async def refusals(self, info: Info, first: First = None, after: After = None) -> Page[stewardship.Match]:
        """Matches that a guard or a steward refused, each with its reason."""
        paging = counted_on_request(info, first, after)
        return await info.context.engine.identity.review.refusals(info.context.caller, paging)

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
