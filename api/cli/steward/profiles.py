"""The commands about particular people, and `kithgraph export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..running import Space, run
from .display import Draft, RecordId, Yes, say, show_comparison, show_match, show_table
from .rules import read_draft

if TYPE_CHECKING:
    from ....engine.engine import Engine
    from ....model.access import Caller
    from ....model.records import Record
    from ....model.stewardship import Match

AnyId = Annotated[str, typer.Argument(help="A unified id, or a record's id as source:sourceId.")]
Trial = Annotated[str, typer.Argument(help='A record as JSON, such as {"first_name": "Ada", "emails": ["a@b.org"]}.')]


def _unknown() -> typer.BadParameter:
    return typer.BadParameter("no record has this id; write it as source:sourceId")


async def _show_matches(engine: "Engine", caller: "Caller", title: str, matches: "list[Match]") -> None:
    if matches:
        say(f"{title}:")
        pairs = [(match.left_id, match.right_id) for match in matches]
        for match, comparison in zip(matches, await engine.identity.explaining.comparisons(caller, pairs), strict=True):
            show_match(match, match.criteria_in(comparison))


async def _explain_profile(engine: "Engine", caller: "Caller", id: str) -> None:
    if (found := await engine.identity.explaining.profile(caller, id)) is None:
        raise _unknown()
    profile, reconciled = found.profile, found.profile.reconciled
    say(f"{profile.id}: {', '.join(profile.individual_ids)}")
    rows = [(each.field, each.value, each.individual_id, each.rule) for each in reconciled.fields.values()]
    contacts = (("emails", reconciled.emails), ("phones", reconciled.phones))
    show_table(
        ("Field", "Value", "From", "Chosen by"), [*rows, *((name, ", ".join(own)) for name, own in contacts if own)]
    )
    await _show_matches(engine, caller, "Held together by", found.links)
    await _show_matches(engine, caller, "Kept out", found.refusals)
    for value in found.overused:
        say(f"Overused, so no evidence: {value}")


async def _explain_match(engine: "Engine", caller: "Caller", id: str, other_id: str) -> None:
    if (found := await engine.identity.explaining.match(caller, id, other_id)) is None:
        raise _unknown()
    if found.same_profile:
        return await _show_matches(engine, caller, "One person, by this path", found.path)
    say(found.summary)
    await _show_matches(engine, caller, "Refused", found.refusals)
    say("Rule by rule:")
    return show_comparison(found.comparison)


def explain(
    id: AnyId, other_id: Annotated[str | None, typer.Argument(help="A second record.")] = None, space: Space = "default"
) -> None:
    """Explain a profile, or why two records are one person or are not."""
    if other_id is None:
        run(space, lambda engine, caller: _explain_profile(engine, caller, id))
    else:
        run(space, lambda engine, caller: _explain_match(engine, caller, id, other_id))


def _trial(text: str, name: str) -> "Record":
    import json

    from ....model.base import parse
    from ....model.records import Record

    try:
        fields = {"source": "trial", "source_id": name, **json.loads(text)}
    except (ValueError, TypeError, RecursionError):
        raise typer.BadParameter(f"the {name} record is not a JSON object") from None
    return parse(Record, fields, name)


def try_records(left: Trial, right: Trial, rules: Draft = None, space: Space = "default") -> None:
    """Compare two records under every rule. Stores nothing."""
    pair, draft = (_trial(left, "left"), _trial(right, "right")), read_draft(rules)
    show_comparison(run(space, lambda engine, caller: engine.identity.explaining.try_records(caller, *pair, draft)))


def households(id: AnyId, space: Space = "default") -> None:
    """List the households that a person belongs to."""
    found = run(space, lambda engine, caller: engine.identity.households.of(caller, id))
    rows = (
        (number, member.id, ", ".join(member.individual_ids))
        for number, household in enumerate(found, 1)
        for member in household.members
    )
    show_table(("Household", "Person", "Records"), rows)


def export(
    out: Annotated[Path, typer.Argument(metavar="FILE", help="In the format that its extension names.")],
    links: Annotated[bool, typer.Option("--links", help="A row for each record, with its unified id.")] = False,
    space: Space = "default",
) -> None:
    """Write the profiles, or the links from records to them, as CSV or Parquet."""
    from ....model.stewardship import ExportTable

    table = ExportTable.LINKS if links else ExportTable.PROFILES
    rows = run(space, lambda engine, caller: engine.identity.exporting.to_file(caller, table, out))
    say(f"Wrote {rows:,} rows to {out}")


def delete(
    id: RecordId,
    survivor: Annotated[str | None, typer.Option(metavar="ID", help="The record that takes over its memory.")] = None,
    space: Space = "default",
) -> None:
    """Delete a record, and keep its memory."""

    async def work(engine: "Engine", caller: "Caller") -> int:
        removal = engine.identity.removal
        return await (removal.hand_over(caller, id, survivor) if survivor else removal.delete(caller, [id]))

    if not run(space, work):
        raise _unknown()
    say("Deleted.")


def erase(
    id: RecordId,
    whole_profile: Annotated[bool, typer.Option("--whole-profile", help="Every record of that person.")] = False,
    suppress: Annotated[bool, typer.Option("--suppress", help="Keep imports from bringing them back.")] = False,
    yes: Yes = False,
    space: Space = "default",
) -> None:
    """Remove a record with its memory, for good."""
    if not yes:
        typer.confirm(f"Erase {id!r}{' and the rest of its profile' if whole_profile else ''} for good?", abort=True)
    gone = run(space, lambda engine, caller: engine.privacy.erase(caller, id, whole_profile, suppress))
    if not gone.individuals:
        raise _unknown()
    say(f"Erased {gone.individuals:,} records, {gone.messages:,} messages and {gone.insights:,} insights.")
    say(f"Receipt: {gone.receipt}")
