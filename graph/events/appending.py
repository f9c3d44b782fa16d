"""Adds events, in the transaction of what they tell. Those of memory are made by memory's own statements."""

from collections.abc import Mapping, Sequence

from ...model.events import Change
from ..database import Database, Runner
from ..values import key


def _row(change: Change) -> list[object]:
    # The statement looks up founders only where there are previous ids, as joining a list to null gives null.
    ids = [list(change.ids), list(change.previous_ids) or None]
    concerned = [list(change.individual_ids), list(change.engagement_keys)]
    return [change.kind.value, change.cause and change.cause.value, *ids, change.name, *concerned]


async def append_events(runner: Runner, space_id: str, changes: Sequence[Change], since: int | None = None) -> None:
    """They reach the feed once committed, and once ruleset version `since` is published."""
    if changes:
        rows = [_row(change) for change in changes]
        await runner.run("events/append", space=space_id, prefix=key(space_id, ""), rows=rows, since=since)


async def discard_staged_events(database: Database, space_id: str, version: int) -> None:
    while (await database.run("events/discard_staged", space=space_id, version=version))[0]["deleted"]:
        pass


async def let_go(runner: Runner, space_id: str, survivors: Mapping[str, str | None]) -> list[tuple[str, str]]:
    """Call before removing the records. Gives those with no survivor, once for each unified id that they founded."""
    if not survivors:
        return []
    found = await runner.run("events/let_go", prefix=key(space_id, ""), rows=[*map(list, survivors.items())])
    return found[0]["founded"]
