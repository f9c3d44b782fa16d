"""What every use case goes through, whichever way the call came in."""

from .decorators import reads, require, writes
from .idempotency import Replay, verbatim
from .operation import after_commit, note, operation

__all__ = ["Replay", "after_commit", "note", "operation", "reads", "require", "verbatim", "writes"]
