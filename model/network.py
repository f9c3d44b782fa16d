"""Settings that list hosts, sites and addresses. The environment separates them with commas."""

import re
from ipaddress import IPv6Address
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _host(value: str) -> str:
    if value.count(":") > 1:
        return str(IPv6Address(value.strip("[]")))
    if not re.fullmatch(r"\*|(\*\.)?[\w.-]+", value):
        raise ValueError("write a name without scheme or port, such as api.example.com or *.example.com")
    return value.lower()


def _origin(value: str) -> str:
    if not re.fullmatch(r"\*|[a-z][\w+.-]*://[\w.:\[\]-]+/?", value, re.IGNORECASE):
        raise ValueError("write a scheme and a host without a path, such as https://shop.example.com")
    return value.lower().rstrip("/")


CommaSeparated = BeforeValidator(_split)
HostName = Annotated[str, AfterValidator(_host)]
Origin = Annotated[str, AfterValidator(_origin)]
