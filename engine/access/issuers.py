"""Choosing which outside OIDC issuers a data space trusts."""

from ...graph import issuers
from ...graph.database import Database
from ...model.access import DEFAULT_SPACE, Caller, DataSpace, Scope
from ...model.agents import Catalog
from ...model.base import parse_id
from ...model.credentials import Rights
from ...model.errors import Forbidden, LimitExceeded
from ...model.issuers import Issuer
from ..catalogs import Catalogs
from ..guard import after_commit, note, reads, verbatim, writes
from .callers import Callers
from .grants import inherited, is_admin, is_operator, require_key
from .signing_keys import require_public_keys
from .spaces import named_space, require_operator

MAX_ISSUERS = 20


def _settled(caller: Caller, catalog: Catalog, rights: Rights, *, staff: bool) -> Rights:
    grant = inherited(caller, catalog, rights)
    if staff:
        require_key(caller, grant)
    return rights.model_copy(update={"role": grant.role, "scopes": grant.scopes})


class Issuers:
    def __init__(self, database: Database, catalogs: Catalogs, callers: Callers) -> None:
        self._database = database
        self._catalogs = catalogs
        self._callers = callers

    @reads(Scope.ADMINISTER)
    async def all(self, caller: Caller, space_name: str | None = None) -> list[Issuer]:
        return list((await issuers.list_issuers(self._database, (await self._space(caller, space_name)).id)).values())

    @writes(Scope.ADMINISTER)
    async def save(self, caller: Caller, issuer: Issuer, space_name: str | None = None) -> Issuer:
        space = await self._space(caller, space_name)
        # Whoever chooses an issuer can sign tokens for ever, from anywhere.
        if caller.expires_at or caller.addresses or caller.rate_limit:
            raise Forbidden(
                "An issuer's tokens would not be held to this key's expiry, addresses or rate limit.",
                "Use an admin key without them, or `kithgraph spaces issuers save`.",
            )
        known = {each.name: each for each in await self.all(caller, space_name)}
        if len(known.keys() | {issuer.name}) > MAX_ISSUERS:
            raise LimitExceeded(f"A data space has at most {MAX_ISSUERS} issuers.", "Delete one first.")
        if issuer.jwks is not None:
            require_public_keys(issuer.jwks)
        elif not is_operator(caller) and issuer.jwks_url not in {each.jwks_url for each in known.values()}:
            raise Forbidden(
                f"The server fetches jwksUrl, so only an admin of the {DEFAULT_SPACE!r} space may set it.",
                "Give the keys themselves in jwks, or ask that admin.",
                "jwksUrl",
            )
        catalog = await self._catalogs.current(space.id)
        issuer = issuer.model_copy(
            update={
                "roles": tuple(_settled(caller, catalog, each, staff=True) for each in issuer.roles),
                "person": issuer.person and _settled(caller, catalog, issuer.person, staff=False),
            }
        )
        await issuers.save_issuer(self._database, space.id, issuer)
        note(issuer=issuer.name, space=space.name)
        after_commit(self._callers.refresh)
        return issuer

    @writes(Scope.ADMINISTER, replay=verbatim())
    async def delete(self, caller: Caller, name: str, space_name: str | None = None) -> bool:
        space = await self._space(caller, space_name)
        note(issuer=parse_id(name, "name"), space=space.name)
        after_commit(self._callers.refresh)
        return await issuers.delete_issuer(self._database, space.id, name)

    async def _space(self, caller: Caller, name: str | None) -> DataSpace:
        if not is_admin(caller):
            raise Forbidden("This key cannot manage issuers.", "Use an admin key that has no agent.")
        if name is None or name == caller.space.name:
            return caller.space
        require_operator(caller)
        return await named_space(self._database, name)
