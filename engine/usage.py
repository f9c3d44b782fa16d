"""Counts what each agent and store uses, for /metrics."""

from functools import lru_cache

from prometheus_client import Counter

_USAGE = Counter("kithgraph_usage", "What agents have used.", ["event", "space", "agent", "store"])
_series = lru_cache(4096)(_USAGE.labels)


def count(event: str, space: str, agent: str, store: str, amount: int = 1) -> None:
    """Takes names, never a person's id: each distinct set of them is a series for as long as the server runs."""
    _series(event, space, agent, store).inc(amount)
