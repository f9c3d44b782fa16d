"""`kithgraph events`."""

from typing import Annotated

import typer

from ..running import Space, run
from .display import After, First, say, show_table


def events(
    kind: Annotated[list[str] | None, typer.Option(help="Only this kind, such as PROFILES_MERGED. Repeatable.")] = None,
    person: Annotated[str | None, typer.Option(metavar="ID", help="Only those of this record's profile.")] = None,
    conversation: Annotated[str | None, typer.Option(metavar="ID", help="Only those of this conversation.")] = None,
    first: First = 50,
    after: After = None,
    space: Space = "default",
) -> None:
    """List what has happened, oldest first."""
    from ....model.base import parse
    from ....model.events import EventFilter
    from ....model.paging import Paging, cursor_of

    kinds = kind and [each.upper() for each in kind]
    wanted = parse(EventFilter, {"kinds": kinds, "person": person, "conversation_id": conversation})
    page = run(space, lambda engine, caller: engine.events.feed.page(caller, wanted, Paging.of(first, after)))
    rows = (
        (
            each.position,
            each.kind,
            each.cause or "",
            each.name or each.conversation_id or "",
            " ".join(each.previous_ids),
            " ".join(each.ids) if len(each.ids) <= 3 else f"{len(each.ids)} profiles",
        )
        for each in page.events
    )
    show_table(("Position", "Kind", "Cause", "In", "Before", "After"), rows)
    say(f"{'More follows' if page.has_more else 'That is all so far'}. Go on with --after {cursor_of(page.end)}")
