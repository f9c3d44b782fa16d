"""A session's draft of the rules, from the first edit to its publication."""

from hashlib import sha256
from typing import TYPE_CHECKING

from ...model.access import Caller, Scope
from ...model.desk import Draft, Previewed
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.rules import Ruleset
from ...model.stewardship import Publication
from ..guard import require
from ..identity import Identity
from .locker import Locker

if TYPE_CHECKING:
    from ..identity.survey import Report


def fingerprint(previewed: Previewed) -> str:
    return sha256(f"{previewed.preview.version} {previewed.draft.yaml}".encode()).hexdigest()[:16]


class Drafting:
    def __init__(self, caller: Caller, locker: Locker, identity: Identity) -> None:
        require(caller, Scope.STEWARD, everyone=True)
        self._caller = caller
        self._locker = locker
        self._identity = identity

    async def draft(self) -> Draft | None:
        return await self._locker.get("rules/draft", Draft)

    async def ruleset(self) -> Ruleset:
        """The draft's, or else the published one."""
        if draft := await self.draft():
            return self._identity.rulesets.parse(draft.yaml)
        return (await self._identity.rulesets.matcher_for(self._caller)).ruleset

    async def save(self, ruleset: Ruleset) -> None:
        """Scores stay for as long as the learnt rule's weights do."""
        draft, before = await self.draft(), (await self.ruleset()).learnt
        same = (
            before
            and ruleset.learnt
            and (before.fields, before.priors) == (ruleset.learnt.fields, ruleset.learnt.priors)
        )
        await self._keep(
            Draft(yaml=self._identity.rulesets.dump(ruleset), scores=draft.scores if draft and same else ())
        )

    async def restore(self, version: int) -> None:
        if (older := await self._identity.rulesets.version(self._caller, version)) is None:
            raise NotFound(f"The rules have no version {version}.", "Choose one of the list.", "version")
        await self._keep(Draft(yaml=older.yaml, note=f"Rolled back to version {version}"))

    async def discard(self) -> None:
        await self._locker.drop("rules/")

    async def learn(self, report: "Report") -> None:
        ruleset, scores = await self._identity.drafts.study(self._caller, await self.ruleset(), report)
        if not ruleset.learnt:
            raise InvalidInput("There is too little to learn from.", "Import more records first.")
        await self._keep(Draft(yaml=self._identity.rulesets.dump(ruleset), scores=tuple(scores)))

    async def preview(self, report: "Report") -> None:
        if (draft := await self.draft()) is None:
            raise NotFound("The draft does not differ from the published rules.", "Change a rule first.")
        preview = await self._identity.drafts.preview(self._caller, self._identity.rulesets.parse(draft.yaml), report)
        await self._locker.put("rules/preview", Previewed(draft=draft, preview=preview))

    async def previewed(self) -> Previewed | None:
        """Only while it is that of the draft."""
        found = await self._locker.get("rules/preview", Previewed)
        return found if found and found.draft == await self.draft() else None

    async def publish(self, seen: str, note: str | None, report: "Report") -> Publication:
        """Publishes just what the preview with this fingerprint showed."""
        if (previewed := await self.previewed()) is None or fingerprint(previewed) != seen:
            raise Conflict("This preview is no longer that of your draft.", "Preview the draft again.")
        ruleset, replaces = self._identity.rulesets.parse(previewed.draft.yaml), previewed.preview.version
        published = await self._identity.publishing.publish(self._caller, ruleset, note, replaces, report)
        await self.discard()
        return published

    async def _keep(self, draft: Draft) -> None:
        if draft.yaml == (await self._identity.rulesets.current(self._caller)).yaml and not draft.scores:
            return await self.discard()
        return await self._locker.put("rules/draft", draft, personal=False)
