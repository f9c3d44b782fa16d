"""An outside OIDC issuer that a data space trusts, and what its claims stand for."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator

from .access import AccessRole
from .base import Id, JsonObject, Model, Value
from .credentials import Rights
from .records import PRIVATE_SOURCE_PREFIX, SourceName

# Public-key algorithms only: with HMAC, whoever can check a token can also forge one.
Algorithm = Literal["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "Ed25519", "EdDSA"]


def _protected(url: str) -> str:
    parts = urlsplit(url)
    is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    if not parts.hostname or parts.username or parts.port == 0 or not url.isprintable():
        raise ValueError("must be an address with a host, and no user name")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_local):
        raise ValueError("must start with https://")
    return url


class RoleMapping(Rights):
    value: Id


class PersonMapping(Rights):
    role: AccessRole | None = AccessRole.END_USER
    claim: Id
    source: SourceName

    @model_validator(mode="after")
    def _an_end_user(self) -> Self:
        if self.role is not AccessRole.END_USER:
            raise ValueError("a person's role is END_USER")
        if self.source.startswith(PRIVATE_SOURCE_PREFIX):
            raise ValueError(f"sources that start with {PRIVATE_SOURCE_PREFIX} are private to their agent")
        return self


class Issuer(Model):
    name: Id
    issuer: Id
    audience: Id
    algorithms: Annotated[tuple[Algorithm, ...], Field(min_length=1, max_length=20)] = ("RS256",)
    jwks_url: Annotated[Value, AfterValidator(_protected)] | None = None
    jwks: JsonObject | None = None
    role_claim: Id = "roles"
    roles: Annotated[tuple[RoleMapping, ...], Field(max_length=100)] = ()
    person: PersonMapping | None = None

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if (self.jwks_url is None) == (self.jwks is None):
            raise ValueError("give either jwksUrl or jwks")
        if bool(self.roles) == bool(self.person):
            raise ValueError("give either roles or person")
        return self
