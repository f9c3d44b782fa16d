"""Writes a batch of new records with their keys, profiles and edges, in one statement."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...model.base import now
from ...model.profiles import Individual
from ..database import Runner
from ..finding.search import indexed_terms
from ..values import FOREVER, micros, new_stamp
from . import rows
from .links import stored
from .rows import Tie


class Encounters(NamedTuple):
    """The hashes of the keys that are marked as overused, and of the others that someone else holds or has locked."""

    foreign: list[int]
    marked: list[int]


def new_load() -> int:
    return secrets.randbits(62)


class Load:
    """Laid out beforehand, so that no transaction waits for Python."""

    def __init__(
        self,
        space_id: str,
        individuals: Sequence[Individual],
        holders: Mapping[int, list[int]],
        links: Iterable[tuple[str, str]],
        ties: Iterable[Tie],
    ) -> None:
        """`holders` has places in `individuals`. `links` pairs records with unified ids, founders first."""
        places = {each.id: place for place, each in enumerate(individuals)}
        profiles = defaultdict[str, list[int]](list)
        for id, profile in links:
            profiles[profile].append(places[id])
        # In the order in which every writer locks them.
        hashes = sorted(holders)
        self._parameters = {
            "prefix": rows.prefix(space_id),
            "records": [
                [each.id, each.source, each.kind.value, each.body, indexed_terms(space_id, each)]
                for each in individuals
            ],
            "hashes": hashes,
            "holders": [holders[hash] for hash in hashes],
            "profiles": sorted(map(list, profiles.items())),
            "ties": [[tie.type, places[tie.left], places[tie.right], *stored(space_id, tie)[3:]] for tie in ties],
        }

    async def write(self, runner: Runner, version: int, load: int) -> Encounters:
        stamps = {"since": version, "forever": FOREVER, "load": load, "epoch": new_stamp(), "now": micros(now())}
        return Encounters(*(await runner.run("identity/load", **self._parameters, **stamps))[0])


async def encounters(runner: Runner, hashes: Iterable[int], load: int) -> Encounters:
    return Encounters(*(await runner.run("identity/foreign_keys", hashes=sorted(hashes), load=load))[0])
