"""The published rulesets, and a matcher for each."""

import asyncio
from contextvars import Context

from cachetools import LRUCache

from ...graph.database import Database
from ...graph.identity import rulesets as stored
from ...model.access import Caller, Scope
from ...model.rules import Ruleset
from ...model.stewardship import RulesetVersion
from ...resolution.matcher import Matcher
from ...resolution.rulesets import PRESETS, default_ruleset, dump_ruleset, parse_ruleset, preset
from ..guard import reads


class Rulesets:
    parse = staticmethod(parse_ruleset)
    dump = staticmethod(dump_ruleset)

    def __init__(self, database: Database) -> None:
        self._database = database
        # A version never changes, so these need no stamp.
        self._matchers = LRUCache[tuple[str, int], Matcher](256)

    @staticmethod
    def presets() -> dict[str, str]:
        """Each one's YAML, by its name."""
        return {name: dump_ruleset(preset(name)) for name in PRESETS}

    async def matcher(self, space_id: str, version: int) -> Matcher:
        if (matcher := self._matchers.get((space_id, version))) is None:
            found = await stored.find_ruleset(self._database, space_id, version)
            # In a transaction of its own, so that it stays frozen even if the write that needed it is refused.
            found = found or await asyncio.create_task(self._first(space_id), context=Context())
            matcher = self._matchers[space_id, version] = Matcher(parse_ruleset(found.yaml))
        return matcher

    @reads(Scope.STEWARD)
    async def matcher_for(self, caller: Caller, draft: Ruleset | None = None) -> Matcher:
        """The draft's, or else that of the published version."""
        return Matcher(draft) if draft else await self.matcher(caller.space.id, (await self.current(caller)).version)

    @reads(Scope.STEWARD)
    async def current(self, caller: Caller) -> RulesetVersion:
        return await stored.find_ruleset(self._database, caller.space.id, None) or await self._first(caller.space.id)

    @reads(Scope.STEWARD)
    async def version(self, caller: Caller, version: int) -> RulesetVersion | None:
        if version == 1:
            return await self._first(caller.space.id)
        return await stored.find_ruleset(self._database, caller.space.id, version)

    @reads(Scope.STEWARD)
    async def versions(self, caller: Caller) -> list[RulesetVersion]:
        return await stored.list_rulesets(self._database, caller.space.id) or [await self._first(caller.space.id)]

    async def _first(self, space_id: str) -> RulesetVersion:
        """Frozen when first needed, so that a later release's defaults change no profile."""
        text = dump_ruleset(default_ruleset())
        return await stored.save_ruleset(self._database, space_id, 1, text, "kithgraph", "The default rules")
