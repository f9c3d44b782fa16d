"""How ids, times and stamps are stored."""

import secrets
from datetime import UTC, datetime, timedelta

# Ids hold no control characters, so no two lists of parts give the same key.
SEPARATOR = "\x1f"
# The `until` of a link that holds for every later ruleset version.
FOREVER = 2**31

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def key(space_id: str, *ids: str) -> str:
    return SEPARATOR.join((space_id, *ids))


def new_stamp() -> str:
    return secrets.token_hex(8)


# Plain integers cross the wire several times faster than Neo4j's temporal types.
def micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def moment(micros: int) -> datetime:
    return _EPOCH + micros * _MICROSECOND
