"""What is asked for when a key or a token is made, and what comes back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, IPvAnyNetwork, model_validator

from .access import AccessRole, Grant, Scope
from .base import Id, Model, Moment, Value

USER_TOKEN_SECONDS = 15 * 60
MAX_USER_TOKEN_SECONDS = 24 * 60 * 60
MAX_GRACE_SECONDS = 30 * 24 * 60 * 60

RateLimit = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Rights(Model):
    role: AccessRole | None = None
    scopes: Annotated[frozenset[Scope], Field(min_length=1)] | None = None
    agent: Id | None = None


class KeyRequest(Rights):
    """A bound that is left out is taken from whoever makes the key."""

    name: Id
    expires_at: Moment | None = None
    addresses: Annotated[tuple[IPvAnyNetwork, ...], Field(min_length=1, max_length=100)] | None = None
    rate_limit: RateLimit | None = None


class Rotation(Model):
    grace_seconds: Annotated[int, Field(ge=0, le=MAX_GRACE_SECONDS)] = 0
    expires_at: Moment | None = None


class Limit(Model):
    rate_limit: RateLimit | None = None


class Holder(Model):
    """Whom a token is for. With neither id, a new visitor."""

    individual_id: Value | None = None
    agent: Id | None = None
    owner_id: Id | None = None

    @model_validator(mode="after")
    def _one_person(self) -> Self:
        if self.individual_id is not None and self.owner_id:
            raise ValueError("give individualId or ownerId, not both")
        return self


class TokenRequest(Holder):
    scopes: Annotated[frozenset[Scope], Field(min_length=1)] | None = None
    lifetime_seconds: Annotated[int, Field(ge=1, le=MAX_USER_TOKEN_SECONDS)] = USER_TOKEN_SECONDS


@dataclass(frozen=True, slots=True)
class IssuedToken:
    token: str
    grant: Grant
    expires_at: datetime
    individual_id: str | None = None
    owner_id: str | None = None
