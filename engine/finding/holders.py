"""Finds the one person who has a value. Unlike a search it forgives only spelling, and never guesses."""

from ...graph.database import Database
from ...graph.finding.search import MAX_PROFILES, MAX_RECORDS, candidates
from ...model.access import Caller, Scope
from ...model.errors import Conflict, Forbidden
from ...model.finding import IdentifierValue, Lookup, Probe
from ...model.matching import Reconciled
from ...model.policies import Policy
from ...model.profiles import Profile
from ...model.records import Identifier, Kind, Record
from ...model.terms import Facet, code, email_code, phone_code, words
from ...resolution.normalisers import contacts
from ..identity import Identity


def _national(number: str) -> str:
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    codes = (number[1:end] for end in (2, 3, 4) if number.startswith("+") and number[1:end].isdigit())
    return next((number[1 + len(each) :] for each in codes if int(each) in COUNTRY_CODE_TO_REGION_CODE), number)


def _same_phone(left: str, right: str) -> bool:
    if left.startswith("+") == right.startswith("+"):
        return left == right
    return _national(left).lstrip("0") == _national(right).lstrip("0")


def _plain(identifier: Identifier | IdentifierValue) -> tuple[str, str]:
    return "".join(words(identifier.type)), "".join(words(identifier.value))


def _holds(holder: Record | Reconciled, lookup: Lookup, region: str | None) -> bool:
    if lookup.identifier:
        return all(sought := _plain(lookup.identifier)) and sought in map(_plain, holder.identifiers)
    if lookup.email:
        address, *held = contacts.emails([lookup.email, *holder.emails])
        return bool(address) and address in held
    number, *held = contacts.phones([lookup.phone or "", *holder.phones], region)
    return bool(number) and any(_same_phone(number, each) for each in held)


def _probe(lookup: Lookup) -> Probe:
    if lookup.identifier:
        return Probe(Facet.IDENTIFIER, code(lookup.identifier.value))
    if lookup.email:
        return Probe(Facet.EMAIL, email_code(lookup.email))
    return Probe(Facet.PHONE, phone_code(lookup.phone or ""))


class Holders:
    def __init__(self, database: Database, identity: Identity) -> None:
        self._database = database
        self._identity = identity

    async def one(self, caller: Caller, lookup: Lookup, kind: Kind) -> Profile | None:
        region = (await self._identity.rulesets.matcher_for(caller)).ruleset.phone_region

        async def among(ids: list[str], viewer: Caller) -> dict[str, Profile]:
            # A profile leaves out what was marked invalid, and what the viewer may not see.
            profiles = filter(None, await self._identity.profiles.unified(viewer, ids))
            return {each.id: each for each in profiles if each.kind is kind and _holds(each.reconciled, lookup, region)}

        if caller.person:
            return next(iter((await among([caller.person], caller)).values()), None)
        if not {Scope.PEOPLE_LIST, Scope.IDENTIFY} & caller.scopes:
            raise Forbidden(
                "Finding a person by a value needs the scope PEOPLE_LIST or IDENTIFY.", "Use a key that has one.", "by"
            )
        found = await candidates(self._database, caller.space.id, [((_probe(lookup),),)], Policy(), each=MAX_RECORDS)
        ids = [each.id for some in found.values() for each in some if _holds(each.record, lookup, region)]
        if not (seen := await among(ids, caller)):
            return None
        # Whether a value is shared must not depend on what the caller may see.
        everyone = seen | await among(ids, Caller(caller.space, caller.name)) if caller.is_limited else seen
        was_cut = len(found) == MAX_PROFILES or sum(map(len, found.values())) == MAX_RECORDS
        if len(everyone) > 1 or was_cut:
            raise Conflict("More than one person has this value.", "Use an id, or a value that only they have.", "by")
        return next(iter(seen.values()))
