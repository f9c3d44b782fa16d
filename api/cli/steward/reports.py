"""The commands that list or score a whole data space."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..running import Space, run
from .display import After, Draft, First, say, show_evaluation, show_extent, show_table
from .rules import read_draft

if TYPE_CHECKING:
    from ....model.paging import Paging


def _paging(first: int, after: str | None) -> "Paging":
    from ....model.paging import Paging

    return Paging.of(first, after)


def review(first: First = 20, after: After = None, space: Space = "default") -> None:
    """List pairs to decide on, the most valuable first."""
    page = run(space, lambda engine, caller: engine.identity.review.queue(caller, _paging(first, after)))
    rows = (
        (f"{each.priority:.2f}", each.kind, each.match.left_id, each.match.right_id, each.match.description)
        for each in page.nodes
    )
    show_table(("Priority", "Kind", "Record", "Other", "Why"), rows)
    show_extent(page)


def refusals(first: First = 20, after: After = None, space: Space = "default") -> None:
    """List the matches that a guard or a steward refused."""
    page = run(space, lambda engine, caller: engine.identity.review.refusals(caller, _paging(first, after)))
    show_table(("Record", "Other", "Why"), ((each.left_id, each.right_id, each.description) for each in page.nodes))
    show_extent(page)


def values(
    junk: Annotated[bool, typer.Option("--junk", help="Placeholders instead. Reads every record.")] = False,
    first: Annotated[int, typer.Option(ge=0, help="How many to show.")] = 50,
    space: Space = "default",
) -> None:
    """List the overused values, which link nobody."""
    found = run(
        space, lambda engine, caller: (engine.identity.drafts.junk if junk else engine.identity.review.overused)(caller)
    )
    show_table(("Records", "Field", "Value"), ((f"{each.records:,}", each.field, each.value) for each in found[:first]))
    say(f"{len(found[:first]):,} of {len(found):,}.")


def evaluate(
    truth: Annotated[str | None, typer.Option(metavar="ATTRIBUTE", help="It names each record's person.")] = None,
    rules: Draft = None,
    space: Space = "default",
) -> None:
    """Score the rules against a truth attribute, or without one against the stewards' decisions."""
    draft = read_draft(rules)
    scores = run(space, lambda engine, caller: engine.identity.drafts.evaluate(caller, truth, draft))
    show_evaluation(scores)
    say(f"From {scores.cases:,} {'records' if truth else 'decisions'}.")
