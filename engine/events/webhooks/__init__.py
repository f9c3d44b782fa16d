"""Sends a feed's events to other servers."""

from .registry import Webhooks

__all__ = ["Webhooks"]
