"""Property values as MessagePack, each with its exact type."""

from collections.abc import Iterator
from typing import Any

import msgpack
import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from ...model.errors import Conflict

DATE, TIME, DATE_TIME, DURATION, POINT = range(5)
GEOGRAPHIC = (4326, 4979)


def _offset(value: Time | DateTime) -> int | None:
    offset = value.utcoffset()
    return None if offset is None else int(offset.total_seconds())


def _extension(value: Any) -> msgpack.ExtType:
    if isinstance(value, Date):
        code, parts = DATE, [value.to_ordinal()]
    elif isinstance(value, Time):
        code, parts = TIME, [value.ticks, _offset(value)]
    elif isinstance(value, DateTime):
        zone = getattr(value.tzinfo, "zone", None)
        code, parts = DATE_TIME, [value.to_ordinal(), value.time().ticks, _offset(value), zone]
    elif isinstance(value, Duration):
        code, parts = DURATION, [value.months, value.days, value.seconds, value.nanoseconds]
    elif isinstance(value, Point):
        code, parts = POINT, [value.srid, *value]
    else:
        raise Conflict(
            f"A property holds a {type(value).__name__}, which kithgraph neither writes nor backs up.",
            "Remove what another program added to kithgraph's nodes.",
        )
    return msgpack.ExtType(code, msgpack.packb(parts))


def _time(ticks: int, offset: int | None) -> Time:
    return Time.from_ticks(ticks, None if offset is None else pytz.FixedOffset(offset // 60))


def _value(code: int, data: bytes) -> object:
    parts: list[Any] = msgpack.unpackb(data)
    if code == DATE:
        return Date.from_ordinal(*parts)
    if code == TIME:
        return _time(*parts)
    if code == DATE_TIME:
        day, ticks, offset, zone = parts
        moment = DateTime.combine(Date.from_ordinal(day), _time(ticks, offset))
        return moment.as_timezone(pytz.timezone(zone)) if zone else moment
    if code == DURATION:
        return Duration(months=parts[0], days=parts[1], seconds=parts[2], nanoseconds=parts[3])
    return (WGS84Point if parts[0] in GEOGRAPHIC else CartesianPoint)(parts[1:])


def packer() -> msgpack.Packer:
    # Strict, or else durations and points would pass for the tuples that they are built on.
    return msgpack.Packer(default=_extension, strict_types=True)


def unpack(rows: bytes) -> Iterator[Any]:
    unpacker = msgpack.Unpacker(ext_hook=_value, max_buffer_size=0)
    unpacker.feed(rows)
    return unpacker
