"""Nobody can give more than they hold."""

from collections.abc import Iterator
from dataclasses import replace

from ...model.access import DEFAULT_SCOPES, DEFAULT_SPACE, AccessRole, Caller, Grant, Network, Scope
from ...model.agents import Catalog
from ...model.base import now
from ...model.credentials import Rights
from ...model.errors import Forbidden, InvalidInput

_USER_SCOPES = DEFAULT_SCOPES[AccessRole.END_USER] | {Scope.MEMORY_WRITE}


def _inside(inner: Network, outer: Network) -> bool:
    return inner.network_address in outer and inner.broadcast_address in outer


def _excesses(caller: Caller, grant: Grant) -> Iterator[tuple[str, str]]:
    """Each field in which the grant is wider than the caller's own, and how."""
    # Each role has its own policy, so no role but ADMIN is sure to see all that another does.
    if caller.role is not AccessRole.ADMIN and grant.role not in (caller.role, AccessRole.END_USER):
        yield "role", f"the role {grant.role}"
    if extra := grant.scopes - caller.scopes:
        yield "scopes", f"the scope {min(extra)}"
    if caller.agent not in (None, grant.agent):
        yield "agent", f"an agent other than {caller.agent!r}"
    if caller.expires_at and not (grant.expires_at and grant.expires_at <= caller.expires_at):
        yield "expiresAt", f"a life past {caller.expires_at.isoformat()}"
    # An end user calls from their own device, under their own rate limit.
    if grant.role is AccessRole.END_USER:
        return
    if caller.addresses and not (
        grant.addresses and all(any(_inside(each, own) for own in caller.addresses) for each in grant.addresses)
    ):
        yield "addresses", "addresses outside its own"
    if caller.rate_limit and not (grant.rate_limit and grant.rate_limit <= caller.rate_limit):
        yield "rateLimit", f"a rate limit over {caller.rate_limit}"


def require_within(caller: Caller, grant: Grant) -> None:
    # These two sights rest on who the caller is, which a new credential would not carry.
    if caller.person or (caller.policy.participation and not caller.agent):
        raise Forbidden("A key confined to one person's data cannot pass on access.", "Use a wider key.")
    for field, excess in _excesses(caller, grant):
        raise Forbidden(f"This key cannot grant more than it holds: {excess}.", "Use a wider key.", field)


def is_admin(caller: Caller) -> bool:
    return caller.role is AccessRole.ADMIN and not caller.is_limited


def is_operator(caller: Caller) -> bool:
    return is_admin(caller) and caller.space.name == DEFAULT_SPACE


def role_of(rights: Rights, agent: str | None) -> AccessRole:
    return rights.role or (AccessRole.AGENT if agent else AccessRole.READER)


def inherited(caller: Caller, catalog: Catalog | None, rights: Rights) -> Grant:
    """Within the caller's own bounds. Scopes that are left out are the role's, as far as the caller has them."""
    agent = rights.agent or caller.agent
    role = role_of(rights, agent)
    scopes = rights.scopes or DEFAULT_SCOPES[role] & caller.scopes
    grant = Grant(role, scopes, agent, caller.expires_at, caller.addresses, caller.rate_limit)
    require_within(caller, grant)
    if agent and catalog:
        catalog.agent(agent)
    if not scopes:
        raise Forbidden(f"This key has none of the scopes of the role {role}.", "Use a wider key.", "scopes")
    if role is AccessRole.AGENT and not agent:
        raise InvalidInput("The role AGENT needs an agent.", "Name a registered agent.", "agent")
    if role is not AccessRole.END_USER:
        return grant
    if extra := scopes - _USER_SCOPES:
        raise InvalidInput(f"An end user cannot have the scope {min(extra)}.", "Leave it out.", "scopes")
    if Scope.MEMORY_WRITE in scopes and not agent:
        raise InvalidInput("An end user writes memory through one agent.", "Name a registered agent.", "agent")
    return replace(grant, addresses=(), rate_limit=None)


def require_key(caller: Caller, grant: Grant) -> None:
    if grant.role is AccessRole.END_USER:
        raise InvalidInput("END_USER needs a person.", "Make a token with createUserToken instead.", "role")
    if grant.expires_at and grant.expires_at <= now():
        raise InvalidInput("The key's expiry has passed.", "Give a time in the future.", "expiresAt")
    require_within(caller, grant)
