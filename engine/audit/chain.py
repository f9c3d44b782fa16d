"""Chains new entries in the background, so that no writer waits for another, and drops expired ones."""

import logging
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from ...graph import audit
from ...graph.database import Database, Transaction
from ...model.audit import Head, Link, pseudonym
from .seal import Seal

logger = logging.getLogger("kithgraph")

BATCH = 1_000


class Chain:
    def __init__(self, database: Database, seal: Seal) -> None:
        self._database = database
        self._seal = seal
        self._foreign: set[str] = set()

    async def extend_all(self) -> None:
        for space_id in await audit.unchained_spaces(self._database):
            await self.extend(space_id)

    async def extend(self, space_id: str) -> Head:
        """Takes in every entry that has been committed, and gives the new head."""

        async def extend_once(transaction: Transaction) -> tuple[Head, int]:
            head = await self._trusted_head(transaction, space_id)
            if head.key_id != self._seal.key_id:
                return head, 0
            links: dict[str, Link] = {}
            for key, body in (await audit.unchained(transaction, space_id, BATCH)).items():
                link = links[key] = self._seal.link(head.hash, head.position + 1, body)
                head = replace(head, position=link.position, hash=link.hash)
            head = self._seal.sign(head)
            await audit.save_chain(transaction, space_id, head, links)
            return head, len(links)

        while True:
            head, added = await self._database.transact(extend_once)
            if added:
                self._seal.set_anchor(space_id, head.position)
            if added < BATCH:
                return head

    async def expire(self, space_id: str, cutoff: datetime) -> bool:
        """Drops one batch from the old end. True while there may be more."""

        async def drop(transaction: Transaction) -> bool:
            head = await self._trusted_head(transaction, space_id)
            links = (link for link, _, _ in await audit.links(transaction, space_id, head.floor, BATCH))
            old: list[Link] = []
            # Only entries that still verify may go, or backdating one would be a way to remove it.
            for link in takewhile(lambda link: audit.entry_of(link.body).at < cutoff, links):
                previous = old[-1].hash if old else head.floor_hash
                if self._seal.link(previous, head.floor + len(old) + 1, link.body) != link:
                    break
                old.append(link)
            if old:
                head = self._seal.sign(replace(head, floor=old[-1].position, floor_hash=old[-1].hash))
                await audit.save_chain(transaction, space_id, head, {})
                await audit.expire(transaction, space_id, head.floor)
            return len(old) == BATCH

        oldest = await audit.links(self._database, space_id, 0, 1)
        return bool(oldest) and audit.entry_of(oldest[0][0].body).at < cutoff and await self._database.transact(drop)

    async def _trusted_head(self, transaction: Transaction, space_id: str) -> Head:
        """Signing a forged head again would hide the forgery, so it is marked first."""
        log, seen = pseudonym(space_id), self._seal.anchor(space_id)
        head = await audit.lock_head(transaction, space_id) or self._seal.sign(Head(log, self._seal.key_id))
        if head.key_id == self._seal.key_id:
            forged = self._seal.faults_in_head(head) or head.log != log or seen > head.position
            return replace(head, broken=True) if forged else head
        if space_id not in self._foreign:
            self._foreign.add(space_id)
            logger.warning("The audit log is sealed with another key. Give every server the same KITHGRAPH_AUDIT_KEY.")
        return head
