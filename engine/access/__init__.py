"""Turns a credential into a Caller, and manages the credentials and the data spaces that they open."""

from .authentication import Access
from .callers import TRUST_SECONDS

__all__ = ["TRUST_SECONDS", "Access"]
