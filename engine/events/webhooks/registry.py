"""Saving webhooks, and looking after their secrets and dead letters."""

import re
import secrets
from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import timedelta

from ....graph.database import Database
from ....graph.events import webhooks
from ....model.access import Caller, Network, Scope
from ....model.base import now, parse, parse_id
from ....model.errors import InvalidInput, LimitExceeded, NotFound
from ....model.paging import Page, Paging
from ....model.webhooks import DeadLetter, Webhook, WebhookSettings
from ...guard import note, reads, require, verbatim, writes
from ...identity import Identity
from ..feed import Feed
from ..following import Following
from .addresses import check_url
from .courier import Courier

MAX_WEBHOOKS = 50
MAX_OVERLAP_HOURS = 7 * 24


def _new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


def _position(id: str) -> int:
    if found := re.fullmatch(r"evt_([0-9]{1,18})_[0-9a-f]+", id):
        return int(found[1])
    raise InvalidInput("This is not the id of a dead letter.", "Take the ids from deadLetters.", "ids")


class Webhooks:
    def __init__(
        self, database: Database, identity: Identity, feed: Feed, following: Following, networks: Sequence[Network]
    ) -> None:
        self._database = database
        self._identity = identity
        self._networks = networks
        self._job = following.follow("webhook", Courier(database, feed, networks).take_turn)

    @reads(Scope.ADMINISTER, everyone=True)
    async def all(self, caller: Caller) -> list[Webhook]:
        return await webhooks.list_webhooks(self._database, caller.space.id)

    @writes(Scope.ADMINISTER, everyone=True)
    async def save(self, caller: Caller, name: str, settings: Mapping[str, object]) -> Webhook:
        """Replaces all the settings. The secret, the place in the feed and what is waiting stay."""
        for scope in (Scope.PEOPLE_LIST, Scope.PROFILES_READ, Scope.MEMORY_READ):
            require(caller, scope)
        name, wanted, secret = parse_id(name, "name"), parse(WebhookSettings, settings), _new_secret()
        check_url(wanted.url, self._networks)
        (profile,) = await self._identity.profiles.unified(caller, [wanted.person]) if wanted.person else [None]
        if wanted.person and not profile:
            raise NotFound("No record or profile has this id.", "Write it as source:sourceId.", "person")
        await webhooks.save(self._database, caller.space.id, name, wanted, profile and profile.id, secret)
        # This takes the feed's lock, under which the count is true.
        await self._job.start(caller.space.id, name)
        if len(await webhooks.list_webhooks(self._database, caller.space.id)) > MAX_WEBHOOKS:
            raise LimitExceeded(f"A data space has at most {MAX_WEBHOOKS} webhooks.", "Delete one.", "name")
        if (saved := await self._find(caller, name, secret)).orphaned:
            raise NotFound("There is no such conversation.", "Check its id, or create it first.", "conversationId")
        return saved

    @writes(Scope.ADMINISTER, replay=verbatim(), everyone=True)
    async def delete(self, caller: Caller, name: str) -> bool:
        note(webhook=parse_id(name, "name"))
        await self._job.stop(caller.space.id, name)
        return await webhooks.delete(self._database, caller.space.id, name)

    @writes(Scope.ADMINISTER, everyone=True)
    async def rotate_secret(self, caller: Caller, name: str, overlap_hours: float = 24) -> Webhook:
        """Messages are signed with the old secret as well until the overlap ends."""
        if not 0 <= overlap_hours <= MAX_OVERLAP_HOURS:
            raise InvalidInput("The overlap is out of range.", f"Give 0 to {MAX_OVERLAP_HOURS} hours.", "overlapHours")
        secret, until = _new_secret(), now() + timedelta(hours=overlap_hours) if overlap_hours else None
        await webhooks.rotate(self._database, caller.space.id, parse_id(name, "name"), secret, until)
        return await self._find(caller, name, secret)

    @reads(Scope.ADMINISTER, everyone=True)
    async def dead_letters(self, caller: Caller, name: str, paging: Paging) -> Page[DeadLetter]:
        return await webhooks.dead_letters(self._database, await self._find(caller, name), paging)

    @writes(Scope.ADMINISTER, replay=verbatim(), everyone=True)
    async def replay(self, caller: Caller, name: str, ids: Sequence[str] | None = None) -> int:
        """How many are on their way again."""
        if ids and len(ids) > webhooks.MOST_REPLAYED:
            raise LimitExceeded(f"One call replays at most {webhooks.MOST_REPLAYED:,}.", "Send fewer ids.", "ids")
        positions = None if ids is None else {_position(id) for id in ids}
        replayed = await webhooks.replay(self._database, caller.space.id, await self._find(caller, name), positions)
        await self._job.start(caller.space.id, name)
        return replayed

    async def _find(self, caller: Caller, name: str, new_secret: str | None = None) -> Webhook:
        """It shows the secret only if that is the one just made."""
        if not (endpoint := await webhooks.find(self._database, caller.space.id, parse_id(name, "name"))):
            raise NotFound(f"No webhook is named {name!r}.", "Create it with saveWebhook first.", "name")
        note(webhook=name)
        return endpoint.webhook.model_copy(update={"secret": new_secret if new_secret in endpoint.secrets else None})
