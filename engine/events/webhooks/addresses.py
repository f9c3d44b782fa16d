"""Keeps webhooks from reaching into the server's own network. Nothing here connects to anything."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from ....model.access import Network
from ....model.errors import InvalidInput

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_UNICAST = ip_network("2000::/3")
# What some versions of Python call global: protocol assignments, relays, Azure's host, 6to4 and examples.
_RESERVED = [*map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2002::/16", "3fff::/20"))]


def _is_public(address: Address) -> bool:
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    is_unicast = address in _UNICAST if isinstance(address, IPv6Address) else not address.is_multicast
    return is_unicast and address.is_global and not any(address in network for network in _RESERVED)


def is_allowed(address: Address, scheme: str, networks: Sequence[Network]) -> bool:
    """Events name people's records, so they cross the internet only under TLS."""
    address = (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return any(address in network for network in networks) or (scheme == "https" and _is_public(address))


def refusal() -> InvalidInput:
    return InvalidInput(
        "A webhook may go only to a public address, over https.",
        "Use such an address, or add its network to KITHGRAPH_WEBHOOK_NETWORKS.",
        "url",
    )


def check_url(url: str, networks: Sequence[Network]) -> None:
    """Refuses at once what could never be sent. What a name leads to is checked before each sending."""
    parts = urlsplit(url)
    try:
        allowed = is_allowed(ip_address(parts.hostname or ""), parts.scheme, networks)
    except ValueError:
        allowed = parts.scheme == "https" or bool(networks)
    if not allowed:
        raise refusal()
