"""What a steward does to a whole profile: several decisions that are made, and undone, as one."""

from collections.abc import Collection, Sequence

from ...graph.database import Database
from ...graph.identity import decisions as stored
from ...graph.identity.review import decisions_starting, latest_decisions
from ...model.access import Caller, Scope
from ...model.decisions import Decision, Verdict
from ...model.errors import Conflict, InvalidInput, LimitExceeded, NotFound
from ...model.fields import CONTACT_POINTS
from ...model.matching import Outcome
from ...model.paging import Page, Paging
from ...model.profiles import Individual, Profile
from ..guard import reads, writes
from .decisions import apply, new_decision, undone
from .profiles import Profiles
from .settlement import Settlement, compute
from .writer import Writer

MAX_PAIRS = 5_000


def act_of(decision: Decision) -> str:
    """What the decisions that were made in one go share."""
    return decision.id.partition(".")[0]


def _parts(act: Decision, subjects: Sequence[tuple[str, str | None]]) -> list[Decision]:
    return [
        act.model_copy(update={"id": f"{act.id}.{number}", "individual_id": id, "other_id": other})
        for number, (id, other) in enumerate(subjects)
    ]


class Acts:
    def __init__(self, database: Database, writer: Writer, profiles: Profiles) -> None:
        self._database = database
        self._writer = writer
        self._profiles = profiles

    @writes(Scope.STEWARD, everyone=True)
    async def split(self, caller: Caller, ids: Collection[str], note: str | None = None) -> list[Decision]:
        """Parts every pair that matches across the cut. With fewer, the rest could follow those who leave."""
        leaving = set(ids)

        async def split(settlement: Settlement) -> list[Decision]:
            await settlement.lock((await self._profile(caller, leaving)).individual_ids)
            await settlement.neighbourhood(leaving)
            profile = await self._profile(caller, leaving)
            records = [each.record for each in profile.individuals]
            # An overused value may link again one day, so its pairs are parted too.
            edges = await compute(len(records), lambda: settlement.matcher.explain(records, profile.decisions))
            pairs = {edge[:2] for edge in edges if edge.outcome is not Outcome.NEAR_MISS}
            crossing = sorted(pair for pair in pairs if len(leaving.intersection(pair)) == 1)
            if len(crossing) > MAX_PAIRS:
                raise LimitExceeded(f"This would part over {MAX_PAIRS:,} pairs.", "Change the rule that links them.")
            # A profile can hold together in ways that its own records alone do not show.
            crossing = crossing or [(min(leaving), min(set(profile.individual_ids) - leaving))]
            made = _parts(new_decision(caller, verdict=Verdict.DIFFERENT, individual_id="", note=note), crossing)
            await apply(settlement, made)
            for each in await self._profiles.unified(caller, sorted(leaving)):
                if each and (set(each.individual_ids) - leaving) & set(profile.individual_ids):
                    raise Conflict("These records would stay linked to the rest.", "Split them off one at a time.")
            return made

        return await self._writer.write(caller, leaving, split)

    @writes(Scope.STEWARD, everyone=True)
    async def invalidate(
        self, caller: Caller, id: str, field: str, value: str, note: str | None = None
    ) -> list[Decision]:
        """Marks a contact point invalid on each of the profile's records that has it, in any spelling."""
        if field not in CONTACT_POINTS:
            raise InvalidInput(f"{field!r} holds no contact points.", f"Use {', '.join(CONTACT_POINTS)}.", "field")

        async def invalidate(settlement: Settlement) -> list[Decision]:
            act = new_decision(caller, verdict=Verdict.INVALID, individual_id=id, field=field, value=value, note=note)
            (profile,) = await self._profiles.unified(caller, [id])

            def has_it(profile: Profile, member: Individual) -> bool:
                marks = (list[Decision](), [act.model_copy(update={"individual_id": member.id})])
                before, after = (getattr(profile.reconcile([member.record], each), field) for each in marks)
                return before != after

            holders = [each.id for each in profile.individuals if has_it(profile, each)] if profile else []
            await settlement.lock(holders)
            if not (made := _parts(act, [(holder, None) for holder in holders if holder in settlement.held])):
                raise NotFound("None of this person's records has that value.", "Look at the profile again.", "value")
            await apply(settlement, made)
            return made

        return await self._writer.write(caller, [id], invalidate)

    @writes(Scope.STEWARD, everyone=True)
    async def undo(self, caller: Caller, id: str) -> int:
        """Undoes a decision with all that were made together with it. Gives their number."""
        if (first := await stored.find_decision(self._database, caller.space.id, id)) is None:
            raise NotFound(f"No decision has the id {id!r}.", "List the decisions to find it.", "id")

        async def undo(settlement: Settlement) -> int:
            group = await self._made_with(caller, first)
            await settlement.lock(id for each in group for id in each.individual_ids)
            # Read again under their records' locks.
            if group := [undone(caller, each) for each in await self._made_with(caller, first) if each.in_force]:
                await apply(settlement, group)
            return len(group)

        return await self._writer.write(caller, first.individual_ids, undo)

    @reads(Scope.STEWARD, everyone=True)
    async def log(self, caller: Caller, paging: Paging) -> Page[Decision]:
        """Every decision, the latest first."""
        return await latest_decisions(self._database, caller.space.id, paging)

    async def _made_with(self, caller: Caller, first: Decision) -> list[Decision]:
        return await decisions_starting(self._database, caller.space.id, act_of(first))

    async def _profile(self, caller: Caller, leaving: set[str]) -> Profile:
        profile = (await self._profiles.unified(caller, [min(leaving)]))[0] if leaving else None
        if profile is None or not leaving < set(profile.individual_ids):
            raise InvalidInput("A split takes some of one profile's records, but not all.", "Choose those that leave.")
        return profile
