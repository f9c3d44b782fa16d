"""Previewing and publishing a draft, and going back to an older version."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from starlette.responses import Response

from ....engine.desk.drafting import fingerprint
from ....model.stewardship import Progress
from ..progress import start
from ..visit import Visit, action, page
from ..wording import counted, href
from .frame import show

EXAMPLES = 5
PARTS = RECORDS = 4


class Line(NamedTuple):
    # `same`, `added`, `removed` or `gap`.
    kind: str
    number: int | None
    text: str


def difference(old: str, new: str) -> Iterator[Line]:
    before, after = old.splitlines(), new.splitlines()
    for place, edits in enumerate(SequenceMatcher(None, before, after).get_grouped_opcodes(2)):
        if place:
            yield Line("gap", None, "⋯")
        for kind, start_before, end_before, start_after, end_after in edits:
            if kind != "equal":
                yield from (Line("removed", at + 1, before[at]) for at in range(start_before, end_before))
            for at in range(start_after, end_after):
                yield Line("same" if kind == "equal" else "added", at + 1, after[at])


async def preview(visit: Visit) -> Response:
    return await start(visit, "rules", "Previewing the draft", href("/rules/preview"), visit.desk.drafting.preview)


async def previewed(visit: Visit) -> Response:
    if (found := await visit.desk.drafting.previewed()) is None:
        return visit.go(href("/rules"), "There is no preview of the draft as it stands.")
    identity, seen = visit.engine.identity, found.preview
    examples = [each[:EXAMPLES] for each in (seen.shared_memory_examples, seen.merge_examples, seen.split_examples)]
    ids = {id for some in examples for each in some for part in each.parts[:PARTS] for id in part[:RECORDS]}
    return await show(
        visit,
        "preview",
        preview=seen,
        examples=examples,
        shown=(PARTS, RECORDS),
        records={each.id: each for each in await identity.profiles.individuals(visit.caller, sorted(ids)) if each},
        lines=list(difference((await identity.rulesets.current(visit.caller)).yaml, found.draft.yaml)),
        fingerprint=fingerprint(found),
    )


async def publish(visit: Visit) -> Response:
    drafting, seen, note = visit.desk.drafting, visit.text("fingerprint"), visit.optional("note")

    async def work(report: Callable[[Progress], None]) -> str:
        done = await drafting.publish(seen, note, report)
        changes = f"{counted(done.merges, 'merge')} and {counted(done.splits, 'split')}"
        return f"Published as version {done.ruleset.version}, with {changes}."

    return await start(visit, "rules", "Publishing the rules", href("/rules/versions"), work)


async def discard(visit: Visit) -> Response:
    await visit.desk.drafting.discard()
    return visit.go(href("/rules"), "The draft is discarded.")


async def versions(visit: Visit) -> Response:
    found = {each.version: each for each in await visit.engine.identity.rulesets.versions(visit.caller)}
    new = found.get(visit.value("new", int, 0)) or found[max(found)]
    old = found.get(visit.value("old", int, new.version - 1)) or new
    lines = list(difference(old.yaml, new.yaml))
    return await show(
        visit, "versions", versions=[found[n] for n in sorted(found)[::-1]], old=old, new=new, lines=lines
    )


async def roll_back(visit: Visit) -> Response:
    """Older rules can merge people too, so they are previewed like any others."""
    await visit.desk.jobs.require_idle("rules")
    await visit.desk.drafting.restore(min(max(visit.value("version", int, 0), 0), 2**31))
    if await visit.desk.drafting.draft() is None:
        return visit.go(href("/rules/versions"), "Those are the rules that are published now.")
    return await preview(visit)


routes = [
    action("/rules/previewing", preview),
    page("/rules/preview", previewed),
    action("/rules/publish", publish),
    action("/rules/discard", discard),
    page("/rules/versions", versions),
    action("/rules/roll-back", roll_back),
]
