"""What a caller may see and whom it may act as. What it may not see looks as if it were not there."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from ...model.access import Caller
from ...model.agents import Agent, Catalog
from ...model.decisions import Decision
from ...model.errors import Forbidden
from ...model.policies import Policy
from ...model.profiles import Individual, Profile

_ATTRIBUTE = "attributes."
# Shorter values, such as an initial, would blank out ordinary words.
_SHORTEST_VEILED = 3
# Enough of a phone number to tell it, however its country code was written.
_LAST_DIGITS = 9

Veil = Callable[[str], str]


def acting_as(caller: Caller, catalog: Catalog, name: str, field: str = "agent") -> Agent:
    if caller.agent not in (None, name):
        raise Forbidden(f"This key acts only as the agent {caller.agent!r}.", "Use that agent's own key.", field)
    agent = catalog.agent(name, field)
    if caller.policy.stores is not None and agent.store not in caller.policy.stores:
        raise Forbidden("This key's role may not use that agent's memory store.", "Use another agent.", field)
    return agent


def visible_stores(caller: Caller, catalog: Catalog) -> list[str] | None:
    """None for all of them."""
    allowed = caller.policy.stores
    if caller.agent:
        own = catalog.agent(caller.agent).store
        return [own] if allowed is None or own in allowed else []
    return None if allowed is None else list(allowed)


def party(caller: Caller) -> str | None:
    """The participant whose conversations alone it may see. An end user takes part in all of their own."""
    if caller.policy.participation and (caller.agent or not caller.person):
        return caller.agent or caller.name
    return None


def narrows_people(caller: Caller) -> bool:
    policy = caller.policy
    return bool(caller.person or policy.sources is not None or policy.records_with or policy.hidden_fields)


def require_all_people(caller: Caller) -> None:
    """For what would give away, by a count or by a merge, the records and fields that the caller may not see."""
    if narrows_people(caller):
        raise Forbidden("This needs a key that may see every record whole.", "Use a key whose role has no such policy.")


def visible(caller: Caller, profile: Profile | None, asked_id: str) -> Profile | None:
    """The part of a profile that the caller may see, when asked for by a unified id or a member's."""
    if profile is None or not narrows_people(caller):
        return profile
    policy, own = caller.policy, _own_records(caller.person, profile) if caller.person else profile.individual_ids
    members = [each for each in profile.individuals if each.id in own and _passes(policy, each)]
    ids = {each.id for each in members}
    if not ids or (asked_id in profile.individual_ids and asked_id not in ids):
        return None
    fields = hidden_fields(caller)
    stripped = [_without(fields, each) for each in members]
    hidden = [each for each in profile.decisions if each.field and fields & {each.field, each.field.partition(".")[0]}]
    return replace(
        profile,
        individuals=tuple(individual for individual, _ in stripped),
        decisions=tuple(each for each in profile.decisions if ids >= set(each.individual_ids) and each not in hidden),
        withheld=(*(value for _, values in stripped for value in values), *filter(None, (d.value for d in hidden))),
    )


def hidden_fields(caller: Caller) -> set[str]:
    return _spelt_out(caller.policy.hidden_fields)


def visible_record(caller: Caller, individual: Individual) -> Individual | None:
    """By the role's policy alone."""
    return _without(hidden_fields(caller), individual)[0] if _passes(caller.policy, individual) else None


def veil(withheld: Sequence[str]) -> Veil | None:
    """Blanks out hidden fields' values where someone typed them, letter for letter, so that spans stay true."""
    patterns = {_pattern(value.strip()) for value in withheld if len(value.strip()) >= _SHORTEST_VEILED}
    if not patterns:
        return None
    found = re.compile("|".join(sorted(patterns, key=len, reverse=True)), re.IGNORECASE)
    return lambda text: found.sub(lambda match: "*" * len(match[0]), text)


def _pattern(value: str) -> str:
    digits = re.findall(r"\d", value)
    if len(digits) >= 6 and not re.search(r"[^\W\d]", value):
        return r"[\s()./-]{0,2}".join(digits[-_LAST_DIGITS:])
    return rf"(?<!\w){re.escape(value)}(?!\w)"


def _own_records(person: str, profile: Profile) -> set[str]:
    """A rule's match can be wrong, so only a verified link or a steward's word opens another record to a person."""
    joins: list[Decision] = [each for each in profile.decisions if each.joins]
    own = {person}
    while reached := {id for each in joins if own & set(each.individual_ids) for id in each.individual_ids} - own:
        own |= reached
    return own


def _passes(policy: Policy, individual: Individual) -> bool:
    if policy.sources is not None and individual.source not in policy.sources:
        return False
    return all(str(individual.record.attributes.get(each.attribute)) in each.values for each in policy.records_with)


def _spelt_out(fields: Sequence[str]) -> set[str]:
    """Each part of a name can be read from the full name, and the other way round."""
    names = {"first_name", "middle_name", "last_name", "suffix"}
    return {*fields, *(names if "full_name" in fields else ()), *(["full_name"] if names & set(fields) else ())}


def _without(hidden: set[str], individual: Individual) -> tuple[Individual, list[str]]:
    if not hidden or individual.anonymous:
        return individual, []
    data, removed = individual.record.model_dump(), list[object]()
    for field in hidden:
        within = data["attributes"] if field.startswith(_ATTRIBUTE) and "attributes" in data else data
        removed.append(within.pop(field.removeprefix(_ATTRIBUTE), None))
    if full_name := individual.record.full_name if "full_name" in hidden else None:
        removed += full_name.replace(",", " ").split()
    return Individual.of(type(individual.record)(**data), individual.has_memory), list(_texts(removed))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        parts = cast(dict[str, object], value)
        # An identifier's type is a label, not the person's value.
        yield from _texts([inner for name, inner in parts.items() if name != "type"])
    elif isinstance(value, list | tuple):
        for inner in cast(Sequence[object], value):
            yield from _texts(inner)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
