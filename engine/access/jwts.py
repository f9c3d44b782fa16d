"""Reads a JWT from an outside issuer as a caller."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

from joserfc import jws, jwt
from joserfc.jwk import Key

from ...graph import issuers, spaces
from ...graph.database import Database
from ...model.access import Caller, DataSpace, Grant
from ...model.audit import pseudonym
from ...model.base import parse_id
from ...model.credentials import Rights
from ...model.errors import InvalidInput
from ...model.issuers import Issuer
from .grants import role_of
from .signing_keys import MALFORMED, SigningKeys

MAX_LENGTH = 16_384
# How far ahead of ours the issuer's clock may be.
LEEWAY_SECONDS = 60

Claims = dict[str, Any]


def _registry(issuer: Issuer | None = None) -> jws.JWSRegistry:
    # Issuers add headers of their own, and some are long.
    registry = jws.JWSRegistry(algorithms=issuer and issuer.algorithms, strict_check_header=False)
    registry.max_header_length = MAX_LENGTH
    return registry


def _listed(value: object) -> list[object]:
    return cast(list[object], value) if isinstance(value, list) else [value]


def _claim(claims: Claims, name: str) -> object:
    """By its whole name, or else by a path such as realm_access.roles."""
    if name in claims:
        return claims[name]
    outer, _, inner = name.partition(".")
    return _claim(claims[outer], inner) if isinstance(claims.get(outer), dict) else None


def _verified(token: str, issuer: Issuer, keys: list[Key]) -> Claims | None:
    checks = jwt.JWTClaimsRegistry(leeway=LEEWAY_SECONDS, exp={"essential": True}, sub={"essential": True})
    for key in keys:
        with suppress(*MALFORMED):
            claims = jwt.decode(token, key, registry=_registry(issuer)).claims
            checks.validate(claims)
            return claims
    return None


def _holder(issuer: Issuer, claims: Claims) -> tuple[Rights, str | None] | None:
    if person := issuer.person:
        value = _claim(claims, person.claim)
        # Many issuers let anyone sign up with an address or a number that is not theirs.
        unproven = person.claim in ("email", "phone_number") and claims.get(f"{person.claim}_verified") is not True
        if unproven or type(value) not in (str, int):
            return None
        return person, f"{person.source}:{parse_id(str(value), person.claim)}"
    value = _claim(claims, issuer.role_claim)
    values = value.split() if isinstance(value, str) and issuer.role_claim in ("scope", "scp") else _listed(value)
    return next(((each, None) for each in issuer.roles if each.value in values), None)


def _caller(space: DataSpace, stamp: str, issuer: Issuer, claims: Claims) -> Caller | None:
    with suppress(InvalidInput, ValueError, OverflowError, OSError):
        if found := _holder(issuer, claims):
            rights, person = found
            expires_at = datetime.fromtimestamp(claims["exp"], UTC)
            grant = Grant(role_of(rights, rights.agent), rights.scopes or frozenset(), rights.agent, expires_at)
            id = f"oidc-{pseudonym(space.id, issuer.issuer, ascii(claims['sub']))}"
            return Caller.holding(grant, space, issuer.name, id, stamp, person)
    return None


class Jwts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._signing_keys = SigningKeys()

    async def caller(self, token: str, space_name: str) -> Caller | None:
        """Only the named space's issuers are asked. Public keys are public, so any tenant could claim any token."""
        try:
            unchecked = jws.extract_compact(token[:MAX_LENGTH].encode(), registry=_registry())
            key_id, claimed = unchecked.headers().get("kid"), json.loads(unchecked.payload)
            sender, audiences = claimed["iss"], _listed(claimed["aud"])
        except MALFORMED:
            return None
        if len(token) > MAX_LENGTH or not (space := await spaces.find_space(self._database, space_name)):
            return None
        for stamp, issuer in (await issuers.list_issuers(self._database, space.id)).items():
            if issuer.issuer == sender and issuer.audience in audiences:
                claims = _verified(token, issuer, await self._signing_keys.of(issuer, key_id))
                if claims and (caller := _caller(space, stamp, issuer, claims)):
                    return caller
        return None
