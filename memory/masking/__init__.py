"""Replaces card numbers, credentials and government ids with labels, before anything is stored."""

from .answers import asks_for_secret
from .documents import mask_json
from .text import mask

__all__ = ["asks_for_secret", "mask", "mask_json"]
