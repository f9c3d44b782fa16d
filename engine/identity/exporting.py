"""Profiles and links as tables."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from ...graph.database import Database
from ...graph.identity.records import list_individuals
from ...model.access import Caller, Scope
from ...model.fields import CONTACT_POINTS
from ...model.frame import SCHEMA
from ...model.paging import Page, Paging
from ...model.profiles import Individual, Profile
from ...model.stewardship import ExportFormat, ExportPart, ExportTable
from ..files.export import check_writable, write_table
from ..guard import reads
from .decisions import OVERRIDABLE
from .profiles import Profiles
from .settlement import compute

PAGE_SIZE = 5_000

LINKS = pl.Schema(dict.fromkeys(("unified_id", "individual_id", "source", "source_id"), pl.String))
PROFILES = pl.Schema(
    {
        "unified_id": pl.String,
        "kind": pl.String,
        "records": pl.Int64,
        **{name: SCHEMA[name] for name in (*OVERRIDABLE, *CONTACT_POINTS)},
        "attributes": pl.String,
    }
)


def _profile_row(profile: Profile) -> dict[str, Any]:
    reconciled = profile.reconciled
    values = {name: chosen.value for name, chosen in reconciled.fields.items()}
    attributes = profile.attributes
    return {
        "unified_id": profile.id,
        "kind": profile.kind.value,
        "records": len(profile.individuals),
        **{name: values.get(name) for name in OVERRIDABLE},
        "emails": reconciled.emails,
        "phones": reconciled.phones,
        "devices": reconciled.devices,
        "addresses": [address.model_dump() for address in reconciled.addresses],
        "identifiers": [identifier.model_dump() for identifier in reconciled.identifiers],
        "attributes": json.dumps(attributes, ensure_ascii=False) if attributes else None,
    }


def _table(table: ExportTable, found: list[tuple[Individual, Profile]]) -> pl.DataFrame:
    if table is ExportTable.LINKS:
        rows = [(profile.id, each.id, each.source, each.source_id) for each, profile in found]
        return pl.DataFrame(rows, schema=LINKS, orient="row")
    # A profile is written where its first record comes.
    first = [profile for each, profile in found if each.id == profile.individual_ids[0]]
    return pl.DataFrame([_profile_row(profile) for profile in first], schema=PROFILES)


class Exporting:
    def __init__(self, database: Database, profiles: Profiles) -> None:
        self._database = database
        self._profiles = profiles

    @reads(Scope.PEOPLE_LIST, everyone=True, bulk=True)
    async def to_file(self, caller: Caller, table: ExportTable, path: Path) -> int:
        """In the format that its extension names. Gives the number of rows."""
        check_writable(path)
        frames, paging = list[pl.DataFrame](), Paging(PAGE_SIZE)
        while True:
            frame, page = await self._page(caller, table, paging)
            frames.append(frame)
            if not page.has_next_page:
                write_table(whole := pl.concat(frames), path)
                return whole.height
            paging = Paging(PAGE_SIZE, page.nodes[-1].id)

    @reads(Scope.PEOPLE_LIST, everyone=True, bulk=True)
    async def part(self, caller: Caller, table: ExportTable, format: ExportFormat, paging: Paging) -> ExportPart:
        """A file of its own for one page of records."""
        frame, page = await self._page(caller, table, paging)
        with TemporaryDirectory() as folder:
            write_table(frame, path := Path(folder, f"part.{format.lower()}"))
            return ExportPart(path.read_bytes(), frame.height, page)

    async def _page(self, caller: Caller, table: ExportTable, paging: Paging) -> tuple[pl.DataFrame, Page[Individual]]:
        page = await list_individuals(self._database, caller.space.id, replace(paging, counted=False))
        profiles = await self._profiles.unified(caller, [each.id for each in page.nodes])
        found = [(each, profile) for each, profile in zip(page.nodes, profiles, strict=True) if profile]
        return await compute(len(found), lambda: _table(table, found)), page
