"""One person's page."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from starlette.responses import Response

from ....engine.identity.acts import act_of
from ....engine.identity.decisions import OVERRIDABLE
from ....model.errors import NotFound
from ....model.fields import CONTACT_POINTS
from ....model.profiles import Profile
from ....model.records import Address, Identifier
from ..evidence import SINGLE
from ..visit import Visit, page
from ..wording import shown
from . import memory
from .drawing import HEIGHT, WIDTH, draw

TIMELINE = 12


class Line(NamedTuple):
    field: str
    value: str
    # The records that give this value, the chosen one first.
    holders: list[str]
    # How it was chosen, and what other records say instead.
    rule: str | None = None
    rivals: tuple[tuple[str, list[str]], ...] = ()
    # What marks a contact point invalid.
    handle: str | None = None


def _handle(value: object) -> str | None:
    return value.line1 if isinstance(value, Address) else value.value if isinstance(value, Identifier) else shown(value)


def _lines(profile: Profile) -> Iterator[Line]:
    held = defaultdict[str, defaultdict[str, list[str]]](lambda: defaultdict(list))
    for individual in profile.individuals:
        record = individual.record
        given: list[tuple[str, object]] = [(field, getattr(record, field)) for field in SINGLE]
        given += [(field, value) for field in CONTACT_POINTS for value in getattr(record, field)]
        for field, value in (*given, *((f"attributes.{name}", value) for name, value in record.attributes.items())):
            if text := shown(value):
                held[field][text].append(individual.id)
    known = profile.reconciled

    def chosen(field: str) -> Line:
        winner = known.fields[field]
        holders = dict.fromkeys([winner.individual_id, *held[field].pop(text := shown(winner.value), ())])
        return Line(field, text, list(holders), winner.rule, tuple(held[field].items()))

    has_parts = {"first_name", "last_name"} <= known.fields.keys()
    yield from (chosen(field) for field in SINGLE if field in known.fields and not (field == "full_name" and has_parts))
    for field in CONTACT_POINTS:
        for value in getattr(known, field):
            yield Line(field, shown(value), held[field][shown(value)], handle=_handle(value))
    yield from map(chosen, sorted(known.fields.keys() - set(SINGLE)))


async def person(visit: Visit, id: str | None = None) -> Profile:
    (profile,) = await visit.engine.identity.profiles.unified(visit.caller, [id or visit.raw("id")])
    if profile is None:
        raise NotFound("Nobody has this id.", "They may have been erased. Search for them by name.")
    return profile


async def _links(visit: Visit, profile: Profile) -> dict[str, Any]:
    identity, drawing = visit.engine.identity, None
    named = {each.id: each for each in profile.individuals}
    if visit.may("STEWARD", everyone=True) and (
        explained := await identity.explaining.profile(visit.caller, profile.id)
    ):
        drawing = draw(explained, bool(visit.text("whole")))
        others = sorted({node.ids[0] for node in drawing.nodes} - named.keys())
        named |= {each.id: each for each in await identity.profiles.individuals(visit.caller, others) if each}
    return {"drawing": drawing, "named": named, "box": (WIDTH, HEIGHT)}


async def profile_page(visit: Visit) -> Response:
    engine, caller, profile = visit.engine, visit.caller, await person(visit)
    (calculated,) = await engine.engagements.calculations.values(caller, [profile])
    (segments,) = await engine.engagements.segments.of(caller, [profile])
    (opted_out,) = await engine.privacy.opted_out(caller, [profile.individual_ids])
    made = sorted(profile.decisions, key=lambda decision: decision.id, reverse=True)
    return visit.show(
        "people/profile.html",
        profile=profile,
        lines=list(_lines(profile)),
        overridable=OVERRIDABLE,
        calculated=list(calculated.values()),
        segments=[name for name, is_in in segments.items() if is_in],
        opted_out=opted_out,
        acts=[list(act) for _, act in groupby(made, act_of)],
        insights=await memory.insights(visit, profile.individual_ids) if visit.may("MEMORY_READ") else None,
        timeline=await memory.timeline(visit, profile, TIMELINE) if visit.may("MEMORY_READ") else None,
        **await _links(visit, profile),
    )


routes = [page("/person", profile_page)]
