"""Runs the application under uvicorn."""

import gc
import logging
import socket
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from ..engine.settings import Settings, load_settings
from ..model.errors import InvalidInput
from .http import logs
from .http.workers import follow_parent, shared_metrics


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


def address_of(listener: socket.socket, settings: Settings | None = None) -> str:
    host, port = listener.getsockname()[:2]
    scheme = "https" if (settings or load_settings()).tls_certificate else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def run_server(listener: socket.socket, workers: int = 1, settings: Settings | None = None) -> None:
    settings = settings or load_settings()
    config = uvicorn.Config(
        partial(_application, settings),
        factory=True,
        interface="asgi3",
        workers=workers,
        lifespan="on",
        log_config=logs.configuration(settings.log_level),
        # A GET request's address holds its query, and so personal data.
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
        ssl_certfile=settings.tls_certificate,
        ssl_keyfile=settings.tls_key,
        ws_max_size=2**20,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        with shared_metrics():
            supervisor = Multiprocess(config, [listener])
            supervisor.run()
        started = all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)
    else:
        server = uvicorn.Server(config)
        server.run([listener])
        started = server.started
    if not started:
        raise SystemExit(1)


def load_application() -> Callable[[Settings], ASGIApp]:
    """No module is ever garbage, so the collector is kept from walking them, now and between requests."""
    gc.disable()
    from .app import create_app

    gc.freeze()
    # The requests in flight hold more objects than the default allows for, and would be walked again and again.
    gc.set_threshold(10_000)
    gc.enable()
    return create_app


def _application(settings: Settings) -> ASGIApp:
    """Runs in each worker, so the process that only watches them never loads the schema."""
    follow_parent()
    # A warning may quote a value, so it too goes through the log's formatter.
    logging.captureWarnings(True)
    return load_application()(settings)
