"""A policy's sight of records, as a statement can test it, so that hidden records never crowd out the others."""

import json

from ...model.policies import Policy


def _marks(attribute: str, value: str) -> list[str]:
    """How the attribute reads in a stored record: as text, or as a number or a boolean."""
    name, text = (json.dumps(each, ensure_ascii=False) for each in (attribute, value))
    return [f"{name}:{text}", f"{name}:{value.lower()},", f"{name}:{value.lower()}}}"]


def sieve(policy: Policy) -> dict[str, object]:
    """It may let too much through, so what it finds is checked again."""
    return {
        "sources": None if policy.sources is None else list(policy.sources),
        "marks": [
            [mark for value in each.values for mark in _marks(each.attribute, value)] for each in policy.records_with
        ],
    }
