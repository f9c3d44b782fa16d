"""Updates: messages that wait for a quiet moment, are extracted, and can be asked about on any worker."""

import re
from collections.abc import Sequence

from ...graph import foundry
from ...graph.database import Database
from ...graph.foundry import SESSION_ID, Chain, Link
from ...graph.memory import rows
from ...graph.memory.ownership import lock_holders
from ...memory.recall.tokens import tokens
from ...model.access import Caller, Scope
from ...model.base import now
from ...model.errors import Conflict, NotFound
from ...model.foundry import Effect, Item, Update, UpdateStatus, Usage
from ...model.insights import InsightType
from ...model.writing import NewMessage, Writing, new_id
from ..catalogs import Catalogs
from ..guard import note, reads, sight, verbatim, writes
from ..identity import Identity
from ..memory.conversations import Conversations
from ..memory.recall import Recall
from ..memory.standings import Standings
from ..memory.viewer import roles_shown
from .chains import has_room, linked, unsaid
from .effects import effects
from .places import Person, Place

# An update with no delay and at most this many messages is done before it is answered.
AT_ONCE = 50

_ID = re.compile(r"(update_[0-9a-f]{24})_([1-9][0-9]{0,3})")


def _no_update(field: str) -> NotFound:
    return NotFound("The store has no such update, or it has been erased.", "Check the id, or leave it out.", field)


class Updates:
    def __init__(
        self,
        database: Database,
        catalogs: Catalogs,
        identity: Identity,
        standings: Standings,
        conversations: Conversations,
        recall: Recall,
    ) -> None:
        self._database = database
        self._catalogs = catalogs
        self._identity = identity
        self._standings = standings
        self._conversations = conversations
        self._recall = recall

    @writes(Scope.MEMORY_WRITE, replay=verbatim(), commit="INLINE")
    async def begin(
        self, caller: Caller, name: str, scope: str, messages: Sequence[NewMessage], previous: str | None, delay: float
    ) -> str:
        """Gives the update's id. The messages are stored at once, whatever the delay."""

        async def begin() -> str:
            catalog = await self._catalogs.current(caller.space.id)
            place = Place.of(caller, catalog, name)
            if not place.store.enabled:
                raise Conflict("The memory store is switched off.", "Switch it on with saveMemoryStore.", "name")
            owner = place.person(scope).owner
            writer = str(owner.owner_id)
            await self._standings.writable(caller, writer)
            await lock_holders(self._database, caller.space.id, [writer], owner.owner_kind)
            chain = await self._continued(caller, name, writer, previous, len(messages))
            writing = Writing.model_construct(
                **dict(owner), conversation_id=chain.id, session_id=SESSION_ID, messages=tuple(messages)
            )
            writing = unsaid(chain, writing, place, catalog)
            links = linked(chain, len(writing.messages), delay)
            at_once = not delay and links[-1].last - links[-1].after <= AT_ONCE
            session = await self._conversations.remember(caller, writing, wait=at_once)
            await foundry.schedule(self._database, session.key, links)
            return f"{chain.id}_{len(links)}"

        return await self._database.atomically(begin)

    @reads(Scope.MEMORY_READ)
    async def status(self, caller: Caller, name: str, id: str) -> Update:
        catalog = await self._catalogs.current(caller.space.id)
        place = Place.of(caller, catalog, name)
        chain, number = await self._find(caller, name, id, "update_id")
        person = await place.holder(self._identity, chain.writer)
        if person is None or sight.party(caller) not in (None, place.agent.name):
            raise _no_update("update_id")
        note(chain.writer)
        link = chain.links[number - 1]
        if link.superseded:
            return Update(id, UpdateStatus.SUPERSEDED, link.due, superseded_by=f"{chain.id}_{number + 1}")
        if chain.unfinished and number == len(chain.links):
            return Update(id, UpdateStatus.QUEUED if now() < link.due else UpdateStatus.IN_PROGRESS, link.due)
        return await self._finished(caller, id, person, chain, link, rows.cutoffs(catalog, now()).get(name))

    async def _find(self, caller: Caller, name: str, id: str, field: str, few: int = 0) -> tuple[Chain, int]:
        parts = _ID.fullmatch(id)
        chain = parts and await foundry.find_chain(self._database, caller.space.id, name, parts[1], few)
        if not (parts and chain and int(parts[2]) <= len(chain.links)):
            raise _no_update(field)
        return chain, int(parts[2])

    async def _continued(self, caller: Caller, name: str, writer: str, previous: str | None, few: int) -> Chain:
        """The chain that the caller names, or else the one that is waiting, or else a new one."""
        chain = None
        if previous:
            chain, _ = await self._find(caller, name, previous, "previous_update_id", few)
            if chain.writer != writer:
                raise _no_update("previous_update_id")
        elif waiting := await foundry.find_waiting(self._database, caller.space.id, name, writer, now()):
            chain = await foundry.find_chain(self._database, caller.space.id, name, waiting, few)
        return chain if chain and has_room(chain) else Chain(f"update_{new_id()}", writer)

    async def _finished(
        self, caller: Caller, id: str, person: Person, chain: Chain, link: Link, cutoff: int | None
    ) -> Update:
        roles = roles_shown(caller.policy)
        outcome = await foundry.load_outcome(self._database, caller.space.id, chain.id, link, cutoff, roles)
        if outcome.failures:
            return Update(id, UpdateStatus.FAILED, link.due, failure=outcome.failures[0])
        insights = await self._recall.insights(caller, person.owner)
        done = effects(insights, outcome.acts)
        embedded = [each.statement.text for _, each in done if outcome.embedded.intersection(each.statement_ids)]
        for each in insights if outcome.texts else ():
            if each.active and (each.statement.type, each.statement.conversation_id) == (InsightType.SUMMARY, chain.id):
                done.append((Effect.UPDATE if link.after else Effect.CREATE, each))
                embedded.append(each.statement.text)
        usage = Usage(
            embedded=sum(map(self._recall.embedder.count, (*outcome.texts, *embedded))),
            read=sum(map(tokens, outcome.texts)),
            given=sum(tokens(each.statement.text) for effect, each in done if effect is not Effect.DELETE),
        )
        items = tuple((effect, Item(person.scope, each)) for effect, each in done)
        return Update(id, UpdateStatus.COMPLETED, link.due, effects=items, usage=usage)
