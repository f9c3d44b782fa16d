"""How an update joins a chain, which is one conversation, so that extraction sees what came before."""

from datetime import timedelta

from ...graph.foundry import Chain, Link
from ...graph.memory.appending import Append
from ...model.agents import Catalog
from ...model.base import now
from ...model.writing import Writing
from ..memory.masking import masked
from .places import Place

# Each update summarises its whole chain again, so a long one gives way to a new one.
MAX_LINKS = 100
MAX_CHAIN_MESSAGES = 1_000


def has_room(chain: Chain) -> bool:
    return chain.is_open and len(chain.links) < MAX_LINKS and chain.numbered < MAX_CHAIN_MESSAGES


def unsaid(chain: Chain, writing: Writing, place: Place, catalog: Catalog) -> Writing:
    """Many clients send the whole conversation each time."""
    if not chain.said:
        return writing
    as_stored = masked(Append(writing, place.agent, chain.writer), catalog).writing.messages[: len(chain.said)]
    repeats = tuple((each.role, each.content) for each in as_stored) == chain.said
    return writing.model_copy(update={"messages": writing.messages[len(chain.said) :]}) if repeats else writing


def linked(chain: Chain, added: int, delay: float) -> list[Link]:
    """An unfinished update hands its messages to the next."""
    due, last = now() + timedelta(seconds=delay), chain.numbered + added
    if not chain.unfinished:
        return [*chain.links, Link(due, chain.numbered, last)]
    *before, waiting = chain.links
    return [*before, waiting._replace(superseded=True), Link(due, waiting.after, last)]
