"""What a data space declares by name: record types, data graphs, segments and the like."""

from typing import ClassVar

from .base import Id, Model


class Definition(Model):
    # Stored with each definition, so it must never change.
    kind: ClassVar[str]
    # How an error speaks of one, and the mutation that makes one.
    noun: ClassVar[str]
    saved_by: ClassVar[str]

    name: Id
    # Given when it is saved: 1, then one more for each change.
    version: int = 0
