"""Data spaces, keys and tokens."""

from datetime import datetime
from typing import Annotated, Any

from strawberry import ID

from ...model import access, credentials
from .fields import about, argument, build, output, resolver
from .issuers import IssuerMutation, IssuerQuery
from .request import Info
from .roles import AccessRole, Scope

SpaceName = Annotated[str, argument("The data space's name.")]
KeyId = Annotated[ID, argument("The key's id.")]
Scopes = Annotated[list[Scope] | None, argument("Replaces the role's default scopes.")]
RateLimit = Annotated[int | None, argument("Requests a minute on each worker.")]
RecordId = Annotated[ID | None, argument("The person's record, as source:sourceId.")]
Reader = Annotated[str | None, argument("The agent that reads `ownerId`; by default this key's own.")]
OwnerId = Annotated[ID | None, argument("The person, by the id that the agent knows.")]


@output
class DataSpace:
    """A tenant. Nothing crosses from one to another."""

    name: str = about("Its unique name.")
    created_at: datetime = about("When it was created.")


@output
class NewDataSpace(DataSpace):
    """A data space that was just created."""

    key: str = about("Its first key. It is shown only now.")


@output
class Granted:
    role: AccessRole = about("Its role.")
    scopes: list[Scope] = about("All that it may do.")
    agent: str | None = about("The one agent that it may act as.")
    expires_at: datetime | None = about("When it stops working.")


@output
class Caller(Granted):
    """Whom a request's credential stands for."""

    id: ID = about("Its id in the audit log.")
    name: str = about("The name of its key or issuer.")
    space: str = about("The name of its data space.")
    individual_id: ID | None = about("The record to which it is confined.")


@output
class ApiKey(Granted):
    """A key to one data space. Only its hash is stored."""

    id: ID = about("Names it for rotating and revoking, and is its OAuth client id.")
    name: str = about("Who or what uses it.")
    addresses: list[str] = about("The ranges that it may be used from; empty for anywhere.")
    rate_limit: int | None = about("Requests a minute on each worker; null for the server's default.")
    created_at: datetime = about("When it was made.")
    last_used_at: datetime | None = about("When it was last used, to within a minute.")


@output
class NewApiKey(ApiKey):
    """A key that was just made."""

    key: str = about("The secret for `Authorization: Bearer`. It is shown only now.")


@output
class UserToken(Granted):
    """A short-lived credential that reaches one person's data."""

    token: str = about("The secret for `Authorization: Bearer` or `Kithgraph-On-Behalf-Of`. It is shown only now.")
    individual_id: ID = about("The record to which it is confined.")
    owner_id: ID | None = about("The id by which the agent knows that record; a new one for a new visitor.")


def _granted(held: access.Grant | access.Caller) -> dict[str, Any]:
    return {"role": held.role, "scopes": sorted(held.scopes), "agent": held.agent, "expires_at": held.expires_at}


def _key(key: access.ApiKey) -> dict[str, Any]:
    bounds = {"addresses": [str(each) for each in key.grant.addresses], "rate_limit": key.grant.rate_limit}
    times = {"created_at": key.created_at, "last_used_at": key.last_used_at}
    return {"id": key.id, "name": key.name, **_granted(key.grant), **bounds, **times}


@output
class AccessQuery(IssuerQuery):
    @resolver(Caller)
    def caller(self, info: Info) -> Caller:
        """Whom this request's credential stands for."""
        caller = info.context.caller
        person = ID(caller.person) if caller.person else None
        return Caller(
            id=ID(caller.id), name=caller.name, space=caller.space.name, individual_id=person, **_granted(caller)
        )

    @resolver(list[DataSpace])
    async def data_spaces(self, info: Info) -> list[access.DataSpace]:
        """Every data space for an admin of the default space; for any other, its own."""
        return await info.context.engine.access.spaces.all(info.context.caller)

    @resolver(list[ApiKey])
    async def api_keys(self, info: Info) -> list[ApiKey]:
        """This data space's keys."""
        return [ApiKey(**_key(key)) for key in await info.context.engine.access.keys.all(info.context.caller)]


@output
class AccessMutation(IssuerMutation):
    @resolver(NewDataSpace)
    async def create_data_space(self, info: Info, name: SpaceName) -> NewDataSpace:
        """Creates a tenant with its first key. Needs an admin key of the default space."""
        space, secret = await info.context.engine.access.spaces.create(info.context.caller, name)
        return NewDataSpace(name=space.name, created_at=space.created_at, key=secret)

    @resolver(bool)
    async def delete_data_space(self, info: Info, name: SpaceName) -> bool:
        """Deletes a tenant with all that it holds; false if there was none. Needs an admin key of the default space."""
        return await info.context.engine.access.spaces.delete(info.context.caller, name)

    @resolver(NewApiKey)
    async def create_api_key(
        self,
        info: Info,
        name: Annotated[str, argument("Who or what will use it.")],
        role: Annotated[AccessRole | None, argument("AGENT if it has an agent, and otherwise READER.")] = None,
        scopes: Scopes = None,
        agent: Annotated[str | None, argument("The one registered agent that it may act as.")] = None,
        expires_at: Annotated[datetime | None, argument("When it stops working.")] = None,
        addresses: Annotated[list[str] | None, argument("Where it may be used from, such as 10.0.0.0/8.")] = None,
        rate_limit: RateLimit = None,
    ) -> NewApiKey:
        """Makes another key to this data space, no wider than this one. Bounds that are left out are this key's."""
        bounds = {"expires_at": expires_at, "addresses": addresses, "rate_limit": rate_limit}
        wanted = build(credentials.KeyRequest, name=name, role=role, scopes=scopes, agent=agent, **bounds)
        key, secret = await info.context.engine.access.keys.create(info.context.caller, wanted)
        return NewApiKey(**_key(key), key=secret)

    @resolver(NewApiKey)
    async def rotate_api_key(
        self,
        info: Info,
        id: KeyId,
        grace_seconds: Annotated[int, argument("How long the old key goes on working; at most 30 days.")] = 0,
        expires_at: Annotated[datetime | None, argument("The new key's expiry; by default the old one's.")] = None,
    ) -> NewApiKey:
        """Replaces a key with a new one, which has a new id and the same rights."""
        rotation = build(credentials.Rotation, grace_seconds=grace_seconds, expires_at=expires_at)
        key, secret = await info.context.engine.access.keys.rotate(info.context.caller, id, rotation)
        return NewApiKey(**_key(key), key=secret)

    @resolver(ApiKey)
    async def limit_api_key(self, info: Info, id: KeyId, rate_limit: RateLimit = None) -> ApiKey:
        """Sets a key's rate limit, or with null gives it the server's default."""
        limit = build(credentials.Limit, rate_limit=rate_limit)
        return ApiKey(**_key(await info.context.engine.access.keys.limit(info.context.caller, id, limit)))

    @resolver(bool)
    async def revoke_api_key(self, info: Info, id: KeyId) -> bool:
        """Revokes a key and its tokens, on every worker within two seconds; false if there was none."""
        return await info.context.engine.access.keys.revoke(info.context.caller, id)

    @resolver(UserToken)
    async def create_user_token(
        self,
        info: Info,
        individual_id: RecordId = None,
        agent: Reader = None,
        owner_id: OwnerId = None,
        scopes: Annotated[list[Scope] | None, argument("END_USER's or fewer, and MEMORY_WRITE with an agent.")] = None,
        lifetime_seconds: Annotated[int, argument("At most a day.")] = credentials.USER_TOKEN_SECONDS,
    ) -> UserToken:
        """Makes a token for a record or, given an agent and no id, for a new visitor. It never outlives this key."""
        holder = {"individual_id": individual_id, "agent": agent, "owner_id": owner_id}
        wanted = build(credentials.TokenRequest, scopes=scopes, lifetime_seconds=lifetime_seconds, **holder)
        made = await info.context.engine.access.tokens.for_user(info.context.caller, wanted)
        ids: dict[str, Any] = {"individual_id": made.individual_id, "owner_id": made.owner_id}
        return UserToken(token=made.token, **ids, **_granted(made.grant))

    @resolver(int)
    async def revoke_user_tokens(
        self, info: Info, individual_id: RecordId = None, agent: Reader = None, owner_id: OwnerId = None
    ) -> int:
        """Revokes every token made for one record, as when its user signs out, and counts them."""
        holder = build(credentials.Holder, individual_id=individual_id, agent=agent, owner_id=owner_id)
        return await info.context.engine.access.tokens.revoke(info.context.caller, holder)
