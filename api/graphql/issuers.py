"""Outside OIDC issuers."""

from typing import Annotated

from strawberry.scalars import JSON

from ...model import issuers
from .fields import about, argument, build, input, output, resolver
from .request import Info
from .roles import AccessRole, Scope

IssuerName = Annotated[str, argument("Its name in this data space, which the audit log records.")]
OtherSpace = Annotated[str | None, argument("Another data space to work on, for an admin of the default one.")]


@output
class RoleMapping:
    """What a token may do when its role claim holds a value."""

    value: str = about("The claim's value, such as a group's name.")
    role: AccessRole = about("The role that it gives.")
    scopes: list[Scope] = about("The scopes that it gives.")
    agent: str | None = about("The one agent that it may act as.")


@input
class RoleMappingInput:
    """What a token may do when its role claim holds a value."""

    value: str = about("The claim's value, such as a group's name.")
    role: AccessRole | None = about("AGENT if it has an agent, and otherwise READER.", default=None)
    scopes: list[Scope] | None = about("Replaces the role's default scopes.", default=None)
    agent: str | None = about("The one registered agent that it may act as.", default=None)


@output
class PersonMapping:
    """How a token names the end user to whom it is confined."""

    claim: str = about("The claim that holds the record's id in its source.")
    source: str = about("The record's source.")
    scopes: list[Scope] = about("The scopes that it gives.")
    agent: str | None = about("The one agent that it may act as.")


@input
class PersonMappingInput:
    """How a token names the end user to whom it is confined."""

    claim: str = about("The claim that holds the record's id in its source. Users must not be able to edit it.")
    source: str = about("The record's source.")
    scopes: list[Scope] | None = about("END_USER's or fewer, and MEMORY_WRITE with an agent.", default=None)
    agent: str | None = about("The one registered agent that it may act as.", default=None)


@output
class OidcIssuer:
    """An identity provider whose JWTs open this data space."""

    name: str = about("Its name in this data space.")
    issuer: str = about("What `iss` must be.")
    audience: str = about("What `aud` must hold.")
    algorithms: list[str] = about("The signature algorithms that are accepted.")
    jwks_url: str | None = about("Where its public keys are fetched from.")
    jwks: JSON | None = about("Its public keys, if they were given inline.")
    role_claim: str = about("The claim that `roles` reads.")
    roles: list[RoleMapping] = about("The first whose value the claim holds applies.")
    person: PersonMapping | None = about("Set if its tokens are end users'.")


@output
class IssuerQuery:
    @resolver(list[OidcIssuer])
    async def oidc_issuers(self, info: Info, space: OtherSpace = None) -> list[issuers.Issuer]:
        """The identity providers that this data space trusts."""
        return await info.context.engine.access.issuers.all(info.context.caller, space)


@output
class IssuerMutation:
    @resolver(OidcIssuer)
    async def save_oidc_issuer(
        self,
        info: Info,
        name: IssuerName,
        issuer: Annotated[str, argument("What `iss` must be, to the letter.")],
        audience: Annotated[str, argument("What `aud` must hold.")],
        algorithms: Annotated[list[str] | None, argument("Public-key algorithms; RS256 by default.")] = None,
        jwks_url: Annotated[str | None, argument("Where to fetch its keys. Set by a default-space admin.")] = None,
        jwks: Annotated[JSON | None, argument("Its public keys as a JSON Web Key Set, instead of `jwksUrl`.")] = None,
        role_claim: Annotated[str | None, argument("A claim's name or dotted path; `roles` by default.")] = None,
        roles: Annotated[list[RoleMappingInput] | None, argument("For staff and services, in order.")] = None,
        person: Annotated[PersonMappingInput | None, argument("For end users, instead of `roles`.")] = None,
        space: OtherSpace = None,
    ) -> issuers.Issuer:
        """Trusts an identity provider, or replaces the one of this name."""
        signature = {"algorithms": algorithms, "jwks_url": jwks_url, "jwks": jwks}
        claims = {"role_claim": role_claim, "roles": roles, "person": person}
        wanted = build(issuers.Issuer, name=name, issuer=issuer, audience=audience, **signature, **claims)
        return await info.context.engine.access.issuers.save(info.context.caller, wanted, space)

    @resolver(bool)
    async def delete_oidc_issuer(self, info: Info, name: IssuerName, space: OtherSpace = None) -> bool:
        """Stops trusting it, on every worker within two seconds; false if there was none."""
        return await info.context.engine.access.issuers.delete(info.context.caller, name, space)
