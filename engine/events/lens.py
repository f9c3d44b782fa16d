"""Which events a caller wants and may know of, and what is left of each. It goes by who is in a profile today."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...model.access import Caller, Scope
from ...model.errors import Forbidden
from ...model.events import Event, EventFilter, EventKind
from ...model.policies import Subject
from ...model.reckoning.plan import Plan
from ...model.records import UNIFIED_PREFIX
from ..catalogs import Catalogs
from ..guard import sight
from ..identity import Identity
from ..plans import plan_for

OF_PROFILES = {kind for kind in EventKind if kind.startswith("PROFILE")}
OF_DECISIONS = {EventKind.DECISION_MADE, EventKind.DECISION_UNDONE}
OF_SESSIONS = {EventKind.MESSAGE_ADDED, EventKind.HANDOFF, EventKind.SESSION_CLOSED}
OF_STORES = {EventKind.INSIGHT_CHANGED, EventKind.MEMORY_ERASED}
OF_ENGAGEMENTS = {EventKind.ENGAGEMENT_ADDED, EventKind.ENGAGEMENT_REMOVED}
OF_SEGMENTS = {EventKind.SEGMENT_ENTERED, EventKind.SEGMENT_LEFT}
# All that can still be said of someone who is gone.
FAREWELLS = {EventKind.PROFILE_ERASED, EventKind.PROFILE_REMOVED}


def _hides_records(caller: Caller) -> bool:
    return bool(caller.person or caller.policy.sources is not None or caller.policy.records_with)


def _kinds_in_sight(caller: Caller) -> set[EventKind]:
    hidden, kinds = caller.policy.hidden_objects, set[EventKind]()
    if Scope.PROFILES_READ in caller.scopes:
        kinds |= OF_PROFILES if not _hides_records(caller) else OF_PROFILES - {EventKind.PROFILE_ERASED}
        # A segment is entered by a whole profile, of which such a caller may see only a part.
        kinds |= OF_ENGAGEMENTS if _hides_records(caller) else OF_ENGAGEMENTS | OF_SEGMENTS
    if Scope.PEOPLE_LIST in caller.scopes and not caller.is_limited:
        kinds |= OF_DECISIONS
    if Scope.MEMORY_READ in caller.scopes:
        if Subject.CONVERSATIONS not in hidden:
            kinds |= OF_SESSIONS
        if Subject.INSIGHTS not in hidden and not sight.party(caller):
            kinds |= OF_STORES if Subject.CONVERSATIONS not in hidden else {EventKind.INSIGHT_CHANGED}
    return kinds


@dataclass(slots=True)
class Interest:
    wanted: EventFilter
    # The person's unified id when last seen, by which the news of their erasure is recognised.
    known_as: str | None = None


def might_show(caller: Caller, interest: Interest, events: list[Event], aliases: set[str]) -> list[Event]:
    """A first sifting that costs no statement. `aliases` are all the ids that lead to the events' profiles."""
    wanted, person = interest.wanted, interest.wanted.person or caller.person
    if person and person not in aliases:
        events = [each for each in events if each.previous_ids and (interest.known_as or person) in each.previous_ids]
    if wanted.conversation_id:
        events = [each for each in events if each.conversation_id == wanted.conversation_id]
    return [each for each in events if each.kind in wanted.kinds] if wanted.kinds else events


@dataclass(frozen=True, slots=True)
class Lens:
    caller: Caller
    kinds: set[EventKind]
    conversation_id: str | None
    # With a person: their records in sight, or if they are gone, the unified id that they had.
    members: set[str] | None
    gone: str | None
    stores: list[str] | None
    # A participant that a conversation must have.
    party: str | None
    # The engagement types and segments that a policy leaves in sight.
    plan: Plan | None

    def focus(self, event: Event) -> Event | None:
        """Only what concerns the person, if there is one."""
        if event.kind not in self.kinds or not self._admits(event):
            return None
        if self.gone:
            return replace(event, profiles={}) if self.gone in event.previous_ids else None
        return event if self.members is None else _part(event, self.members)

    def _admits(self, event: Event) -> bool:
        if self.plan and event.kind in OF_ENGAGEMENTS | OF_SEGMENTS:
            return event.name in (self.plan.rules if event.kind in OF_SEGMENTS else self.plan.schema.types)
        if event.kind in OF_STORES:
            is_hidden = event.is_of_summaries and Subject.CONVERSATIONS in self.caller.policy.hidden_objects
            return not is_hidden and (self.stores is None or event.name in self.stores)
        if (sitting := event.sitting) is None:
            return True
        if self.conversation_id not in (None, sitting.conversation_id):
            return False
        # A split can leave another person's session in a conversation.
        if self.conversation_id and self.members is None and [sitting.owner] != event.ids:
            return False
        in_store = self.stores is None or not set(self.stores).isdisjoint(sitting.stores)
        return in_store and self.party in (None, *sitting.parties)


def _part(event: Event, records: set[str]) -> Event | None:
    profiles = {id: profile for id, profile in event.profiles.items() if id in records}
    is_whole = len(profiles) == len(event.profiles)
    # A segment was entered by all the records together, so it says nothing true of those that a split has parted.
    if not profiles or (event.kind in OF_SEGMENTS and not is_whole):
        return None
    stored_ids = event.stored_ids if event.previous_ids else []
    return replace(event, profiles=profiles, stored_ids=stored_ids, engagements=event.engagements if is_whole else [])


def _in_sight(event: Event, caller: Caller, records: set[str]) -> Event | None:
    # A merge or split would give away that the hidden record exists, and a removal that it did.
    if event.previous_ids and (event.kind is EventKind.PROFILE_CHANGED or not records.issuperset(event.profiles)):
        return None
    seen, sources = _part(event, records), caller.policy.sources
    if seen is None or sources is None or seen.kind not in OF_ENGAGEMENTS:
        return seen
    engagements = [(id, source) for id, source in seen.engagements if source in sources]
    return replace(seen, engagements=engagements) if engagements else None


class Lenses:
    """For use inside a guarded use case."""

    def __init__(self, catalogs: Catalogs, identity: Identity) -> None:
        self._catalogs = catalogs
        self._identity = identity

    async def of(self, caller: Caller, interest: Interest) -> Lens:
        """It must be made after the events that it is used on, or it could miss a split that came before them."""
        wanted, kinds, party = interest.wanted, _kinds_in_sight(caller), sight.party(caller)
        if not kinds:
            raise Forbidden("This key may read no kind of event.", "Use a key with PROFILES_READ or MEMORY_READ.")
        kinds &= wanted.kinds or kinds
        person, members, gone = wanted.person or caller.person, None, None
        if wanted.conversation_id:
            kinds &= OF_SESSIONS
        elif not person and Scope.PEOPLE_LIST not in caller.scopes:
            kinds, party = kinds & OF_SESSIONS, party or caller.agent
            if party is None:
                raise Forbidden("Everyone's events need the scope PEOPLE_LIST.", "Name a person or a conversation.")
        if person:
            (profile,) = await self._identity.profiles.unified(caller, [person])
            members = set(profile.individual_ids if profile else ())
            if profile:
                interest.known_as = profile.id
            elif not _hides_records(caller) and (interest.known_as or person.startswith(UNIFIED_PREFIX)):
                kinds, gone = kinds & FAREWELLS, interest.known_as or person
        catalog = await self._catalogs.current(caller.space.id) if caller.is_limited else None
        stores = catalog and sight.visible_stores(caller, catalog)
        return Lens(
            caller, kinds, wanted.conversation_id, members, gone, stores, party, catalog and plan_for(caller, catalog)
        )

    async def show(self, lens: Lens, events: Sequence[Event]) -> list[Event]:
        caller, pairs = lens.caller, [(event, part) for event in events if (part := lens.focus(event))]
        if not _hides_records(caller):
            return [part for _, part in pairs]
        # A merge or split is judged whole, also where only one person's side of it is wanted.
        judged = [event if event.previous_ids else part for event, part in pairs]
        records = set(lens.members or ())
        if not caller.person and (others := list({id for event in judged for id in event.profiles} - records)):
            profiles = await self._identity.profiles.unified(caller, others)
            records.update(id for id, profile in zip(others, profiles, strict=True) if profile)
        seen = (_in_sight(event, caller, records) for event in judged)
        return [part for event in seen if event and (part := lens.focus(event))]
