"""The versions of a data space's ruleset, and the progress of the one being published."""

from datetime import timedelta
from typing import Any

from ...model.base import now
from ...model.errors import NotFound
from ...model.stewardship import Progress, RulesetVersion
from ..database import Runner
from ..values import micros, moment
from . import rows

# A publisher that has been silent for so long has died.
SILENCE = timedelta(seconds=30)


def _version(node: Any) -> RulesetVersion:
    return RulesetVersion(node["version"], node["body"], node["author"], node["note"], moment(node["publishedAt"]))


async def find_ruleset(runner: Runner, space_id: str, version: int | None) -> RulesetVersion | None:
    """The published one for None."""
    found = await runner.run("identity/ruleset", space=space_id, prefix=rows.prefix(space_id), version=version)
    if not found:
        raise NotFound("The data space has been deleted.", "Use a key of another space.")
    return found[0]["ruleset"] and _version(found[0]["ruleset"])


async def list_rulesets(runner: Runner, space_id: str) -> list[RulesetVersion]:
    return [_version(row["ruleset"]) for row in await runner.run("identity/rulesets", prefix=rows.prefix(space_id))]


async def save_ruleset(
    runner: Runner, space_id: str, version: int, text: str, author: str, note: str | None
) -> RulesetVersion:
    found = await runner.run(
        "identity/save_ruleset",
        prefix=rows.prefix(space_id),
        version=version,
        body=text,
        author=author,
        note=note,
        now=micros(now()),
    )
    return _version(found[0]["ruleset"])


async def begin_staging(runner: Runner, space_id: str) -> bool:
    """Whether an earlier publish was interrupted, and may have left links for the next version."""
    return any(row["interrupted"] for row in await runner.run("identity/begin_staging", space=space_id))


async def move_version(runner: Runner, space_id: str, version: int) -> None:
    await runner.run("identity/move_version", space=space_id, version=version)


async def report_progress(runner: Runner, space_id: str, progress: Progress) -> None:
    await runner.run("identity/report_progress", space=space_id, now=micros(now()), **progress._asdict())


async def end_progress(runner: Runner, space_id: str) -> None:
    await runner.run("identity/end_progress", space=space_id)


async def find_progress(runner: Runner, space_id: str) -> Progress | None:
    found = await runner.run("identity/progress", space=space_id, since=micros(now() - SILENCE))
    return next((Progress(*row) for row in found), None)
