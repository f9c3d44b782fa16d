"""Turns a credential into a Caller, and manages the credentials and the data spaces that they open."""

from .authentication import Access

__all__ = ["Access"]
