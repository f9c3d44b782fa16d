"""Stores records, and joins a visitor to the person who signed in."""

import secrets
from collections.abc import Collection, Sequence

from ...graph.database import Database
from ...graph.identity import decisions, records
from ...model.access import Caller, Scope
from ...model.decisions import Verdict
from ...model.errors import Conflict, InvalidInput, LimitExceeded, NotFound
from ...model.events import Cause, EventKind
from ...model.profiles import Individual, Profile
from ...model.records import PRIVATE_SOURCE_PREFIX, Kind, Record
from ...model.stewardship import Tally
from ..guard import Replay, note, sight, writes
from ..suppression import suppressed
from .decisions import new_decision, renamed
from .profiles import Profiles
from .regrouping import count
from .settlement import Settlement
from .writer import Writer

MAX_BATCH_SIZE = 5_000


async def _stored_before(_: None, use_case: "Records", caller: Caller, sent: Sequence[Record]) -> list[Individual]:
    return await use_case._stored(caller, sent)  # pyright: ignore[reportPrivateUsage]


_STORED = Replay(lambda _: None, _stored_before)


def require_public(source: str) -> None:
    if source.startswith(PRIVATE_SOURCE_PREFIX):
        raise InvalidInput(
            f"Sources that start with {PRIVATE_SOURCE_PREFIX} are private to their agent.",
            "Choose another name for the source.",
            "source",
        )


def _is_older(sent: Individual, stored: Individual) -> bool:
    new, old = sent.record.updated_at, stored.record.updated_at
    return new is not None and old is not None and new < old


async def store(
    settlement: Settlement, sent: Sequence[Individual], presumed: Collection[str] = ()
) -> tuple[dict[str, Individual], Tally]:
    """What now stands under each id, and how it came about."""
    tally = Tally()
    standing = {id: held.individual for id, held in settlement.held.items()}
    written: dict[str, Individual] = {}
    barred = await suppressed(settlement.tx, settlement.space_id, sent) if settlement.suppresses else set[str]()
    for individual in sent:
        stored = standing.get(individual.id)
        if stored and stored.kind != individual.kind:
            raise Conflict(
                f"The record {individual.id!r} is of kind {stored.kind}, and a record's kind never changes.",
                "Send that kind, or keep employees and customers in separate sources.",
                "kind",
            )
        if stored and stored.body == individual.body:
            tally.unchanged += 1
        elif individual.id in barred and (stored is None or stored.anonymous):
            tally.suppressed += 1
        elif stored and _is_older(individual, stored):
            tally.outdated += 1
        else:
            tally.updated += stored is not None
            tally.created += stored is None
            standing[individual.id] = written[individual.id] = individual
    if written:
        changes = await settlement.settle(Cause.RECORD, list(written.values()), presumed=presumed)
        tally.merges, tally.splits = count(changes, EventKind.PROFILES_MERGED), count(changes, EventKind.PROFILE_SPLIT)
    return standing, tally


class Records:
    def __init__(self, database: Database, writer: Writer, profiles: Profiles) -> None:
        self._database = database
        self._writer = writer
        self._profiles = profiles

    @writes(Scope.RECORDS_WRITE, replay=_STORED)
    async def upsert(self, caller: Caller, sent: Sequence[Record]) -> list[Individual]:
        """Replaces each record's fields, unless the stored one is newer, and resolves them all in one transaction."""
        if len(sent) > MAX_BATCH_SIZE:
            raise LimitExceeded(
                f"One call takes at most {MAX_BATCH_SIZE:,} records.",
                "Send several batches, or use `kithgraph import`.",
                "individuals",
            )
        sight.require_all_people(caller)
        for record in sent:
            require_public(record.source)
        individuals = [Individual.of(record) for record in sent]
        ids = [individual.id for individual in individuals]
        standing, tally = await self._writer.write(caller, set(ids), lambda settlement: store(settlement, individuals))
        if tally.suppressed:
            place = next(place for place, each in enumerate(individuals) if standing.get(each.id) != each)
            raise Conflict(
                "The record is of a person who was erased and suppressed.",
                "Leave it out, or call liftSuppression with the erasure's receipt.",
                f"individuals.{place}",
            )
        note(*ids)
        return [standing[id] for id in ids]

    async def _stored(self, caller: Caller, sent: Sequence[Record]) -> list[Individual]:
        return [each for each in await self._profiles.individuals(caller, [record.id for record in sent]) if each]

    @writes(Scope.IDENTIFY)
    async def identify(self, caller: Caller, visitor_id: str, known_id: str, kind: Kind = Kind.CUSTOMER) -> Profile:
        """Gives the visitor's memory to the known person, and frees the visitor id for whoever comes next.

        `kind` is used only if neither record exists.
        """
        if visitor_id == known_id:
            raise InvalidInput("The visitor and the known person have one id.", "Name two records.", "visitorId")

        async def sign_in(settlement: Settlement) -> None:
            tx, space_id = settlement.tx, settlement.space_id
            visitor, known = settlement.held.get(visitor_id), settlement.held.get(known_id)
            created = [] if known else [Individual(known_id, visitor.individual.kind if visitor else kind, None)]
            if created:
                await settlement.settle(Cause.SIGN_IN, created)
                await settlement.lock([known_id])
            signed_in = await records.mark_signed_in(tx, space_id, known_id, visitor_id)
            if visitor is None:
                return
            earlier = await decisions.decisions_about(tx, space_id, [visitor_id])
            if signed_in or not visitor.individual.anonymous or any(made.in_force and made.joins for made in earlier):
                raise InvalidInput(
                    "The visitor id belongs to a known person.",
                    "Pass the id under which they chatted before signing in; a steward joins two known records.",
                    "visitorId",
                )
            if known and known.individual.kind != visitor.individual.kind:
                raise Conflict("Employees and customers are never one profile.", "Check both ids.", "visitorId")
            new_id = f"{visitor.individual.source}:{secrets.token_hex(16)}"
            await records.rename_record(tx, space_id, visitor_id, new_id)
            verified = new_decision(caller, verdict=Verdict.VERIFIED, individual_id=new_id, other_id=known_id)
            moved = [renamed(made, visitor_id, new_id) for made in earlier]
            await decisions.save_decisions(tx, space_id, [*moved, verified])
            settlement.held[new_id] = settlement.held.pop(visitor_id)
            await settlement.settle(Cause.SIGN_IN, touched=[new_id, known_id])

        await self._writer.write(caller, [visitor_id, known_id], sign_in)
        if (profile := (await self._profiles.unified(caller, [known_id]))[0]) is None:
            raise NotFound("The known person has just been erased.", "Check the id.", "knownId")
        return profile
