"""Fits a probabilistic rule to records that have no labels."""

from .learner import learn

__all__ = ["learn"]
