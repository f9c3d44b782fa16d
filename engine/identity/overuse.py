"""Checks whether overused keys still are, after some of their holders have left or changed."""

from collections.abc import Iterable

from ...graph.database import Runner
from ...graph.identity.keys import some_holders
from ...resolution.matcher import Matcher

FIRST_SAMPLE = 64


async def released_keys(runner: Runner, space_id: str, matcher: Matcher, values: Iterable[str]) -> dict[str, list[str]]:
    """Those that are ordinary again, each with all its holders.

    More holders never make a key less overused, so a sample that overuses it settles the matter.
    """
    released: dict[str, list[str]] = {}
    for value in values:
        limit = FIRST_SAMPLE
        while True:
            holders = await some_holders(runner, space_id, value, limit)
            if holders and value in matcher.overused([holder.record for holder in holders]):
                break
            if len(holders) < limit:
                released[value] = [holder.id for holder in holders]
                break
            limit *= 4
    return released
