"""Tenants, keys and who is calling."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from datetime import datetime
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network
from itertools import count

from .policies import Policy

DEFAULT_SPACE = "default"
# Stands for the credential of whoever reaches the database itself.
LOCAL = "local"

Network = IPv4Network | IPv6Network


class Scope(StrEnum):
    PROFILES_READ = "PROFILES_READ"
    PEOPLE_LIST = "PEOPLE_LIST"
    RECORDS_WRITE = "RECORDS_WRITE"
    IDENTIFY = "IDENTIFY"
    STEWARD = "STEWARD"
    MEMORY_READ = "MEMORY_READ"
    MEMORY_WRITE = "MEMORY_WRITE"
    MEMORY_EDIT = "MEMORY_EDIT"
    KNOWLEDGE_READ = "KNOWLEDGE_READ"
    KNOWLEDGE_WRITE = "KNOWLEDGE_WRITE"
    KNOWLEDGE_APPROVE = "KNOWLEDGE_APPROVE"
    PRIVACY = "PRIVACY"
    TOKENS = "TOKENS"
    AUDIT = "AUDIT"
    CONFIGURE = "CONFIGURE"
    ADMINISTER = "ADMINISTER"


class AccessRole(StrEnum):
    ADMIN = "ADMIN"
    STEWARD = "STEWARD"
    AGENT = "AGENT"
    READER = "READER"
    # Never a key's role: it comes with an end-user token.
    END_USER = "END_USER"


_READ = frozenset({Scope.PROFILES_READ, Scope.MEMORY_READ, Scope.KNOWLEDGE_READ})

# What a key gets when it names no scopes of its own.
DEFAULT_SCOPES = {
    AccessRole.ADMIN: frozenset(Scope),
    AccessRole.STEWARD: _READ
    | {
        Scope.PEOPLE_LIST,
        Scope.RECORDS_WRITE,
        Scope.STEWARD,
        Scope.MEMORY_EDIT,
        Scope.PRIVACY,
        Scope.KNOWLEDGE_APPROVE,
    },
    AccessRole.AGENT: _READ | {Scope.MEMORY_WRITE, Scope.MEMORY_EDIT},
    AccessRole.READER: _READ,
    AccessRole.END_USER: _READ | {Scope.MEMORY_EDIT, Scope.PRIVACY},
}


@dataclass(frozen=True, slots=True)
class DataSpace:
    # Random, so that a new space with a deleted one's name inherits nothing.
    id: str
    name: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class Grant:
    """What a credential may do, and within which bounds."""

    role: AccessRole
    scopes: frozenset[Scope]
    agent: str | None = None
    expires_at: datetime | None = None
    # Empty for anywhere.
    addresses: tuple[Network, ...] = ()
    # Requests a minute on each worker. None for the server's default.
    rate_limit: int | None = None


@dataclass(frozen=True, slots=True)
class ApiKey:
    id: str
    name: str
    created_at: datetime
    grant: Grant
    last_used_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Caller:
    space: DataSpace
    # The key's name, recorded as the author of what it decides. Never a person's own data.
    name: str
    # The credential's id, for the audit log and for rate limits.
    id: str = LOCAL
    role: AccessRole = AccessRole.ADMIN
    scopes: frozenset[Scope] = DEFAULT_SCOPES[AccessRole.ADMIN]
    # The one agent that it may act as.
    agent: str | None = None
    # The Individual to which it is confined: an end user, or an agent on behalf of one.
    person: str | None = None
    # What its role may not see.
    policy: Policy = field(default_factory=lambda: Policy())
    # The bounds of its credential, which it cannot pass on any wider.
    expires_at: datetime | None = None
    addresses: tuple[Network, ...] = ()
    rate_limit: int | None = None
    # The key or issuer that it goes back to. The tokens that it makes last only while that does.
    origin: str = LOCAL
    # From the request. With the same key, a write is done only once.
    idempotency_key: str | None = None
    # Numbers the writes of one request, so that they can share that key.
    writes: Iterator[int] = field(default_factory=count, init=False, repr=False, compare=False)

    @classmethod
    def holding(
        cls, grant: Grant, space: DataSpace, name: str, id: str, origin: str, person: str | None = None
    ) -> "Caller":
        held = {each.name: getattr(grant, each.name) for each in fields(grant)}
        return cls(space, name, id, person=person, origin=origin, **held)

    @property
    def is_limited(self) -> bool:
        """Whether there is anything in its data space that it may not see."""
        return bool(self.agent or self.person or self.policy.hides_anything)
