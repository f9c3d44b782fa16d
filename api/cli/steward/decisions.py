"""`kithgraph decide`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..running import Space, run
from .display import After, First, RecordId, say, show_extent, show_table

if TYPE_CHECKING:
    from ....engine.engine import Engine
    from ....model.access import Caller
    from ....model.decisions import Decision

decisions = typer.Typer(help="Join or part records, correct profiles, and undo.", no_args_is_help=True)

Note = Annotated[str | None, typer.Option(help="Why, for the log.")]


def _show_made(decision: "Decision") -> None:
    say(f"Decided. To take it back: kithgraph decide undo {decision.id}")


def _decide(space: str, id: str, other_id: str, same: bool, note: str | None) -> None:
    async def work(engine: "Engine", caller: "Caller") -> None:
        _show_made(await engine.identity.decisions.decide(caller, id, other_id, same, note))
        # Another decision can stand in this one's way.
        if outcome := await engine.identity.explaining.match(caller, id, other_id):
            say(outcome.summary)

    run(space, work)


@decisions.command()
def same(id: RecordId, other_id: RecordId, note: Note = None, space: Space = "default") -> None:
    """Join two records' profiles, whatever the rules say."""
    _decide(space, id, other_id, True, note)


@decisions.command()
def different(id: RecordId, other_id: RecordId, note: Note = None, space: Space = "default") -> None:
    """Keep two records in different profiles."""
    _decide(space, id, other_id, False, note)


@decisions.command()
def override(
    id: RecordId,
    field: Annotated[str, typer.Argument(help="A name, suffix, gender, birth_date or attributes.NAME.")],
    value: Annotated[str, typer.Argument(help='What to show; "" for nothing.')],
    note: Note = None,
    space: Space = "default",
) -> None:
    """Set what a record's profile shows for a field."""
    _show_made(
        run(space, lambda engine, caller: engine.identity.decisions.override(caller, id, field, value or None, note))
    )


@decisions.command()
def invalid(
    id: RecordId,
    field: Annotated[str, typer.Argument(help="emails, phones, devices, addresses or identifiers.")],
    value: Annotated[str, typer.Argument(help="For an address its first line, for an identifier its number.")],
    note: Note = None,
    space: Space = "default",
) -> None:
    """Stop a record's contact point from being matched on or shown."""
    _show_made(
        run(space, lambda engine, caller: engine.identity.decisions.mark_invalid(caller, id, field, value, note))
    )


@decisions.command()
def undo(id: Annotated[str, typer.Argument(help="The decision's id.")], space: Space = "default") -> None:
    """Take a decision's effect away. It stays in the log."""
    run(space, lambda engine, caller: engine.identity.decisions.undo(caller, id))
    say("Undone.")


@decisions.command("list")
def list_decisions(
    undone: Annotated[bool, typer.Option("--undone", help="Include those that were undone.")] = False,
    first: First = 50,
    after: After = None,
    space: Space = "default",
) -> None:
    """List the decisions, oldest first."""
    from ....model.paging import Paging

    paging = Paging.of(first, after)
    page = run(space, lambda engine, caller: engine.identity.decisions.list(caller, paging, undone))
    rows = (
        (
            made.id,
            made.verdict if made.in_force else f"{made.verdict} (undone)",
            made.individual_id,
            made.other_id or f"{made.field} = {made.value or ''}",
            f"{made.author}, {made.made_at:%Y-%m-%d}",
            made.note,
        )
        for made in page.nodes
    )
    show_table(("Id", "Verdict", "Record", "About", "By", "Note"), rows)
    show_extent(page)
