"""What the REST APIs share: routes and their OpenAPI description, both made from typed handlers."""

from .operations import Api, Call, Dialect, Wire
from .statuses import status_of

__all__ = ["Api", "Call", "Dialect", "Wire", "status_of"]
