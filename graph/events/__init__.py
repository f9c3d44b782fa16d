"""The feed, its followers and its webhooks."""

from .appending import append_events, discard_staged_events

__all__ = ["append_events", "discard_staged_events"]
