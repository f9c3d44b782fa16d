"""The server's port on the loopback interface."""

import random
import socket
from contextlib import suppress

import psutil

from ...model.errors import Unavailable

HOST = "127.0.0.1"
# Below the range that systems hand to outgoing connections, so none takes the port during a restart.
CHOICES = range(20000, 32000)
PROPERTY = "-Dkithgraph.port="


def free_port() -> int:
    for port in random.SystemRandom().sample(CHOICES, 100):
        with suppress(OSError), socket.socket() as probe:
            probe.bind((HOST, port))
            return port
    raise Unavailable(f"No port could be opened on {HOST}.", "Allow local ports, or set KITHGRAPH_NEO4J_URI.")


def port_of(server: psutil.Process | None) -> int | None:
    with suppress(psutil.Error):
        for argument in server.cmdline() if server else []:
            if argument.startswith(PROPERTY):
                return int(argument.removeprefix(PROPERTY))
    return None


def is_listening(server: psutil.Process, port: int) -> bool:
    with suppress(psutil.Error):
        return any(c.status == psutil.CONN_LISTEN and c.laddr[1:] == (port,) for c in server.net_connections("tcp"))
    return False
