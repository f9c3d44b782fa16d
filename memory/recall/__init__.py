"""Ranking one person's memory, and packing it into a budget."""

from .recollection import Recollection

__all__ = ["Recollection"]
