"""Publishes a ruleset: stages what changes for the next version, then moves one pointer."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress

from ...graph.database import Database, Transaction
from ...graph.identity import keys
from ...graph.identity import rulesets as stored
from ...graph.identity.locks import enter
from ...model.access import Caller, Scope
from ...model.base import Value, parse
from ...model.errors import Conflict, NotFound, Unavailable
from ...model.rules import Ruleset
from ...model.stewardship import Progress, Publication, RulesetVersion
from ...resolution.matcher import Matcher
from ...resolution.rulesets import dump_ruleset, parse_ruleset
from ..guard import reads, verbatim, writes
from .gates import ALL_GATES
from .rulesets import Rulesets
from .staging import Staging
from .survey import Report, silent

HEARTBEAT_SECONDS = 0.5


class Publishing:
    def __init__(self, database: Database, rulesets: Rulesets) -> None:
        self._database = database
        self._rulesets = rulesets

    @writes(Scope.STEWARD, replay=verbatim(Publication), commit="SERIES", everyone=True)
    async def publish(
        self,
        caller: Caller,
        ruleset: Ruleset,
        note: str | None = None,
        replaces: int | None = None,
        report: Report = silent,
    ) -> Publication:
        """Identity writes wait meanwhile; reads see the old profiles or the new."""
        space_id, text = caller.space.id, dump_ruleset(ruleset)
        parse(Value | None, note, "note")  # pyright: ignore[reportArgumentType]
        await self._rulesets.current(caller)

        # This transaction only holds the gates, so a crash frees them.
        async def publish(gates: Transaction) -> Publication:
            version = (await enter(gates, space_id, ALL_GATES)).version
            if replaces not in (None, version):
                raise Conflict(f"Version {version} is published now.", "Preview the draft against it.", "replaces")
            before = await self._rulesets.matcher(space_id, version)
            # As every later write will read it.
            staging = Staging(self._database, space_id, version, before, Matcher(parse_ruleset(text)))

            async def switch(tx: Transaction) -> RulesetVersion:
                await keys.mark_keys(tx, space_id, staging.overused - staging.marked, staging.marked - staging.overused)
                await stored.move_version(tx, space_id, version + 1)
                # Fails if the gates were lost with their connection, and writes may have come in.
                await enter(gates, space_id, ())
                return await stored.save_ruleset(tx, space_id, version + 1, text, caller.name, note)

            async with self._reporting(space_id, report) as shown:
                await staging.stage(shown)
                published = await self._database.transact(switch)
                await staging.drop_stale_keys(shown)
            return Publication(published, staging.merges, staging.splits)

        return await self._database.transact(publish)

    @writes(Scope.STEWARD, replay=verbatim(Publication), commit="SERIES", everyone=True)
    async def roll_back(self, caller: Caller, version: int | None = None, report: Report = silent) -> Publication:
        """Publishes an older version's rules again, by default those before the current ones."""
        version = (await self._rulesets.current(caller)).version - 1 if version is None else version
        if (older := await self._rulesets.version(caller, version)) is None:
            raise NotFound(f"The rules have no version {version}.", "List the versions to choose one.", "version")
        return await self.publish(caller, parse_ruleset(older.yaml), f"Rolled back to version {version}", None, report)

    @reads(Scope.STEWARD)
    async def progress(self, caller: Caller) -> Progress | None:
        return await stored.find_progress(self._database, caller.space.id)

    @asynccontextmanager
    async def _reporting(self, space_id: str, report: Report) -> AsyncGenerator[Report]:
        """Also keeps the progress in the graph, for any worker to show."""
        latest, ended = Progress("Starting", 0, 0), asyncio.Event()

        def note(progress: Progress) -> None:
            nonlocal latest
            report(latest := progress)

        async def beat() -> None:
            with suppress(Unavailable):
                while not ended.is_set():
                    await stored.report_progress(self._database, space_id, latest)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(ended.wait(), HEARTBEAT_SECONDS)
                await stored.end_progress(self._database, space_id)

        heart = asyncio.create_task(beat())
        try:
            yield note
        finally:
            ended.set()
            await heart
