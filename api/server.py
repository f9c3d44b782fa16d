"""Runs the application under uvicorn."""

import socket

import uvicorn
from uvicorn.supervisors import Multiprocess

from ..model.errors import InvalidInput


def listen(host: str, port: int) -> socket.socket:
    """Takes the port before anything slow starts, so that a busy one is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InvalidInput(
            f"Cannot listen on {host} port {port}: {error.strerror}.", "Choose another with --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_server(listener: socket.socket, workers: int = 1) -> None:
    config = uvicorn.Config(
        f"{__package__}.app:create_app",
        factory=True,
        workers=workers,
        lifespan="on",
        log_level="warning",
        # A GET request's address holds its query, and so personal data.
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
        return
    server = uvicorn.Server(config)
    server.run([listener])
    if not server.started:
        raise SystemExit(1)
