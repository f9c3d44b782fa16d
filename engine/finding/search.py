"""Finds profiles by what their records hold."""

from collections.abc import Iterable
from typing import NamedTuple

from ...graph.database import Database
from ...graph.finding.search import candidates
from ...model.access import Caller
from ...model.errors import LimitExceeded
from ...model.finding import Match, ProfileHit
from ...model.paging import Page, Paging
from ...model.profiles import Individual
from ...model.records import Record
from ...model.terms import FACETS
from ..guard import sight
from ..identity import Identity
from .readings import judge, readings_of

MAX_SEARCH_LENGTH = 600


class _Ranked(NamedTuple):
    profile_id: str
    score: float
    matches: tuple[Match, ...]

    @property
    def place(self) -> str:
        return f"{1 - self.score:.4f}{self.profile_id}"


def _seen(caller: Caller, individuals: Iterable[Individual]) -> list[Record]:
    return [seen.record for each in individuals if (seen := sight.visible_record(caller, each))]


class Search:
    def __init__(self, database: Database, identity: Identity) -> None:
        self._database = database
        self._identity = identity

    async def profiles(self, caller: Caller, text: str, paging: Paging) -> Page[ProfileHit]:
        if len(text) > MAX_SEARCH_LENGTH:
            raise LimitExceeded(f"A search takes at most {MAX_SEARCH_LENGTH} characters.", "Shorten it.", "text")
        text, hidden = text.strip(), sight.hidden_fields(caller)
        readings = readings_of(text, {facet for field, facet in FACETS.items() if field not in hidden})
        ranked: dict[str, _Ranked] = {}
        # The index only proposes. Each record is judged here, on what the caller may see of it.
        for id, individuals in (await candidates(self._database, caller.space.id, readings, caller.policy)).items():
            judged = [judge(readings, record) for record in _seen(caller, individuals)]
            if (best := max(judged, key=lambda each: each[0], default=None)) and best[0]:
                ranked[id] = _Ranked(id, round(best[0], 4), best[1])
        if ":" in text and text.isprintable() and (named := (await self._identity.profiles.unified(caller, [text]))[0]):
            member = text if text in named.individual_ids else named.individual_ids[0]
            ranked[named.id] = _Ranked(named.id, 1.0, (Match(member, "id", text),))

        page = paging.cut(ranked.values(), lambda each: each.place)
        profiles = await self._identity.profiles.unified(caller, [each.matches[0].individual_id for each in page.nodes])
        # A record may have been erased since the index was read.
        kept = [(each, profile) for each, profile in zip(page.nodes, profiles, strict=True) if profile]
        hits = [ProfileHit(profile, each.score, each.matches) for each, profile in kept]
        return Page(
            hits, [each.place for each, _ in kept], page.total_count, page.has_next_page, page.has_previous_page
        )
