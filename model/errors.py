"""Every failure that a caller can act on."""

from typing import ClassVar

from pydantic import ValidationError


class KithgraphError(Exception):
    code: ClassVar[str] = "INTERNAL"
    retryable: ClassVar[bool] = False

    def __init__(self, cause: str, remedy: str, field: str | None = None) -> None:
        super().__init__(cause, remedy, field)
        self.cause = cause
        self.remedy = remedy
        self.field = field

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


class InvalidInput(KithgraphError):
    code = "INVALID_INPUT"

    @classmethod
    def of(
        cls, error: ValidationError, remedy: str = "Correct it and try again.", within: str | None = None
    ) -> "InvalidInput":
        """Names the faults together, by place, without repeating the values."""
        outer = [within] if within else []
        faults = [
            (".".join([*outer, *map(str, fault["loc"])]), fault["msg"].removeprefix("Value error, ").rstrip("."))
            for fault in error.errors()[:20]
        ]
        cause = "; ".join(f"{place}: {fault}" if place else fault for place, fault in faults)
        return cls(f"{cause}.", remedy, faults[0][0] or None)


class InvalidRules(InvalidInput):
    code = "INVALID_RULES"


class UnreadableFile(InvalidInput):
    code = "UNREADABLE_FILE"


class LimitExceeded(InvalidInput):
    code = "LIMIT_EXCEEDED"


class NotFound(KithgraphError):
    code = "NOT_FOUND"


class Conflict(KithgraphError):
    code = "CONFLICT"


class WrongOwner(KithgraphError):
    code = "WRONG_OWNER"


class Unauthenticated(KithgraphError):
    code = "UNAUTHENTICATED"


class Forbidden(KithgraphError):
    code = "FORBIDDEN"


class RateLimited(KithgraphError):
    code = "RATE_LIMITED"
    retryable = True
    # In seconds.
    retry_after = 1


class Unavailable(KithgraphError):
    code = "UNAVAILABLE"
    retryable = True
