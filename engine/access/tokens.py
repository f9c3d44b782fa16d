"""Short-lived tokens: for an OAuth client in place of its key, and for an end user."""

import secrets
from dataclasses import replace
from datetime import timedelta

from ...graph import tokens
from ...graph.database import Database
from ...model.access import AccessRole, Caller, Grant, Scope
from ...model.agents import Catalog
from ...model.base import now, parse_id
from ...model.credentials import Holder, IssuedToken, Rights, TokenRequest
from ...model.errors import Forbidden, InvalidInput
from ...model.records import UNIFIED_PREFIX
from ..catalogs import Catalogs
from ..guard import after_commit, note, verbatim, writes
from ..guard.sight import acting_as
from .callers import Callers
from .grants import inherited
from .secrets import TOKEN_PREFIX, hash_of, new_secret

CLIENT_TOKEN_SECONDS = 60 * 60


def _person(caller: Caller, catalog: Catalog, holder: Holder) -> str:
    name = holder.agent or caller.agent
    agent = acting_as(caller, catalog, name) if name else None
    if holder.individual_id is None:
        if agent is None or holder.owner_id is None:
            raise InvalidInput("The person is not named.", "Give individualId, or an agent.", "agent")
        return agent.individual_id(holder.owner_id)
    source, colon, source_id = holder.individual_id.partition(":")
    if not colon:
        raise InvalidInput("The id names no source.", "Write it as source:sourceId.", "individualId")
    for part in (source, source_id):
        parse_id(part, "individualId")
    if holder.individual_id.startswith(UNIFIED_PREFIX):
        raise InvalidInput("A profile can merge and split.", "Name one of its records instead.", "individualId")
    if agent and holder.individual_id != agent.individual_id(source_id if agent.source else holder.individual_id):
        raise Forbidden(f"The agent reads only the source {agent.source!r}.", "Name a record there.", "individualId")
    return holder.individual_id


class Tokens:
    def __init__(self, database: Database, catalogs: Catalogs, callers: Callers) -> None:
        self._database = database
        self._catalogs = catalogs
        self._callers = callers

    @writes(None)
    async def for_client(self, caller: Caller, scopes: frozenset[Scope]) -> IssuedToken:
        """Stands for the caller's key, with all of its scopes unless some are named."""
        if extra := scopes - caller.scopes:
            raise Forbidden(f"This key lacks the scope {min(extra)}.", "Ask only for scopes that it has.", "scope")
        grant = Grant(caller.role, scopes or caller.scopes, caller.agent, caller.expires_at, caller.addresses)
        return await self._issue(caller, grant, CLIENT_TOKEN_SECONDS)

    @writes(Scope.TOKENS)
    async def for_user(self, caller: Caller, wanted: TokenRequest) -> IssuedToken:
        if wanted.individual_id is None and wanted.owner_id is None:
            wanted = wanted.model_copy(update={"owner_id": f"visitor-{secrets.token_hex(16)}"})
        catalog = await self._catalogs.current(caller.space.id)
        person = _person(caller, catalog, wanted)
        agent = wanted.agent if Scope.MEMORY_WRITE in (wanted.scopes or ()) else None
        grant = inherited(caller, catalog, Rights(role=AccessRole.END_USER, scopes=wanted.scopes, agent=agent))
        note(person)
        return replace(await self._issue(caller, grant, wanted.lifetime_seconds, person), owner_id=wanted.owner_id)

    @writes(Scope.TOKENS, replay=verbatim())
    async def revoke(self, caller: Caller, holder: Holder) -> int:
        """Ends every token of one record, as when its user signs out."""
        person = _person(caller, await self._catalogs.current(caller.space.id), holder)
        note(person)
        after_commit(self._callers.refresh)
        return await tokens.revoke_person_tokens(self._database, caller.space.id, [person])

    async def _issue(self, caller: Caller, grant: Grant, seconds: int, person: str | None = None) -> IssuedToken:
        end = now() + timedelta(seconds=seconds)
        end = min(end, grant.expires_at or end)
        grant, secret = replace(grant, expires_at=end), new_secret(TOKEN_PREFIX)
        note(token=await tokens.create_token(self._database, caller, grant, hash_of(secret), person))
        return IssuedToken(secret, grant, end, person)
