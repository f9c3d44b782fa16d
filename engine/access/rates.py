"""Token buckets. Each holds a minute's worth of requests, and refills evenly."""

import math
import time
from collections.abc import Hashable

from cachetools import LRUCache

from ...model.errors import RateLimited

MINUTE = 60


class Buckets:
    def __init__(self, what: str) -> None:
        self._what = what
        # How many requests each has spent, and when that was so.
        self._spent = LRUCache[Hashable, tuple[float, float]](100_000)

    def is_empty(self, name: Hashable, limit: int) -> bool:
        return self._level(name, limit, time.monotonic()) + 1 > limit

    def take(self, name: Hashable, limit: int) -> None:
        now = time.monotonic()
        spent = self._level(name, limit, now) + 1
        if spent > limit:
            seconds = math.ceil((spent - limit) * MINUTE / limit)
            error = RateLimited(f"Over the limit of {limit:,} {self._what} a minute.", f"Try again in {seconds} s.")
            error.retry_after = seconds
            raise error
        self._spent[name] = spent, now

    def _level(self, name: Hashable, limit: int, now: float) -> float:
        spent, then = self._spent.get(name, (0, now))
        return max(0, min(spent, limit) - (now - then) * limit / MINUTE)
