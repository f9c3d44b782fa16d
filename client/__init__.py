"""The Python client. The LangGraph store is in `kithgraph.client.langgraph`."""

from ..model.errors import (
    Conflict,
    Forbidden,
    InvalidInput,
    KithgraphError,
    LimitExceeded,
    NotFound,
    RateLimited,
    Unauthenticated,
    Unavailable,
    WrongOwner,
)
from .clients import AsyncKithgraph, Kithgraph
from .exchange import Retry
from .results import Agent, Context, Erasure, Hit, Individual, Insight, Message, Profile, Session, StoredItem, UserToken

__all__ = [
    "Agent",
    "AsyncKithgraph",
    "Conflict",
    "Context",
    "Erasure",
    "Forbidden",
    "Hit",
    "Individual",
    "Insight",
    "InvalidInput",
    "Kithgraph",
    "KithgraphError",
    "LimitExceeded",
    "Message",
    "NotFound",
    "Profile",
    "RateLimited",
    "Retry",
    "Session",
    "StoredItem",
    "Unauthenticated",
    "Unavailable",
    "UserToken",
    "WrongOwner",
]
