"""What the identity statements take and give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...model.decisions import Decision
from ...model.profiles import Individual
from ...model.records import Kind
from ..values import SEPARATOR, key

MATCHES, REFUSED, SUGGESTED = "MATCHES", "REFUSED", "SUGGESTED"


class Tie(NamedTuple):
    """A stored edge, from the smaller id to the larger. Only a suggestion has a `kind` and a `priority`."""

    type: str
    left: str
    right: str
    rule: str
    reason: str | None
    score: float
    kind: str | None = None
    priority: float | None = None


class Placement(NamedTuple):
    """A record's unified id, and the birth and id of the oldest one that it founded."""

    profile: str | None = None
    founded: tuple[int, str] | None = None


@dataclass(frozen=True, slots=True)
class Member:
    """A record with what the last resolution left on it."""

    individual: Individual
    placement: Placement
    # Undone ones too.
    decisions: list[Decision]
    # Those that start here.
    ties: list[Tie]


def prefix(space_id: str) -> str:
    return key(space_id, "")


def end(space_id: str) -> str:
    """Sorts just after every key of the space."""
    return space_id + chr(ord(SEPARATOR) + 1)


def keys(space_id: str, ids: Iterable[str]) -> list[str]:
    """Sorted, as locks are taken in this order."""
    return sorted(key(space_id, id) for id in ids)


def individual(row: Sequence[Any]) -> Individual:
    return Individual(row[0], Kind(row[1]), row[2], row[3])


def decisions(bodies: Iterable[str | None]) -> list[Decision]:
    return [Decision.model_validate_json(body) for body in dict.fromkeys(bodies) if body]


def member(row: Sequence[Any]) -> Member:
    id, (profile, founded, bodies, ties) = row[0], row[4:8]
    oldest = min(founded, default=None)
    return Member(
        individual(row),
        Placement(profile, oldest and (oldest[0], oldest[1])),
        decisions(bodies),
        [Tie(type, id, *rest) for type, *rest in ties],
    )
