"""What every use case goes through, whichever way the call came in."""

from .decorators import reads, require, writes
from .idempotency import Replay, by_id, verbatim
from .operation import after_commit, note, operation

__all__ = ["Replay", "after_commit", "by_id", "note", "operation", "reads", "require", "verbatim", "writes"]
