"""Brings pinned files from a server, with a progress bar. Slow to import, so imported only when a file is missing."""

import re
import shutil
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event
from typing import Any

import pooch  # pyright: ignore[reportMissingTypeStubs]
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from ...model.errors import Unavailable
from . import Pin, Server

THREADS = 4
RETRIES = 2
CHUNK = 1 << 16


class Transfer:
    """The caller holds the folder's lock. A file appears under its name only when whole and checked."""

    def __init__(self, title: str, server: Server, folder: Path, pins: list[Pin]) -> None:
        self._title = title
        self._server = server
        self._folder = folder
        self._pins = pins
        self._partial = folder / ".partial"
        self._cancelled = Event()
        self._received = dict.fromkeys(pins, 0)
        self._progress = Progress(
            "{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn(), console=Console(stderr=True)
        )
        self._task = self._progress.add_task(f"Downloading {title}", total=sum(pin.size for pin in pins))

    def run(self) -> None:
        pooch.get_logger().setLevel("WARNING")
        self._partial.mkdir(parents=True, exist_ok=True)
        try:
            with self._progress, ThreadPoolExecutor(THREADS) as pool:
                try:
                    for done in as_completed([pool.submit(self._fetch, pin) for pin in self._pins]):
                        done.result()
                finally:
                    self._cancelled.set()
                    pool.shutdown(cancel_futures=True)
        finally:
            # This also sweeps up after a run that was killed.
            shutil.rmtree(self._partial, ignore_errors=True)

    def report(self, pin: Pin, received: int) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self._received[pin] = min(received, pin.size)
        self._progress.update(self._task, completed=sum(self._received.values()))

    def _fetch(self, pin: Pin) -> None:
        url = f"{self._server.url.rstrip('/')}/{pin.remote}"
        store: Any = pooch.Pooch(self._partial, "", {pin.sha256: pin.sha256}, {pin.sha256: url}, RETRIES)
        meter: Any = _Meter(self, pin)
        try:
            fetched = Path(store.fetch(pin.sha256, downloader=pooch.HTTPDownloader(meter, CHUNK, timeout=60)))
        except OSError as error:
            raise self._failure(f"{url} failed: {error}") from None
        except ValueError:
            raise self._failure(f"what came from {url} does not have the pinned SHA-256") from None
        target = self._folder / pin.path
        target.parent.mkdir(parents=True, exist_ok=True)
        fetched.chmod(0o644)
        fetched.replace(target)

    def _failure(self, reason: str) -> Unavailable:
        without_passwords = re.sub(r"//[^/\s]*@", "//", reason)
        return Unavailable(
            f"Could not download {self._title}: {without_passwords}.",
            f"Check the network and try again, or set {self._server.setting} to a mirror. Finished files are kept.",
        )


class _Meter:
    """The progress bar that pooch expects for one file."""

    def __init__(self, transfer: Transfer, pin: Pin) -> None:
        self._transfer = transfer
        self._pin = pin
        self._received = 0

    def update(self, size: int) -> None:
        self._received += size
        self._transfer.report(self._pin, self._received)

    def reset(self) -> None:
        self._received = 0

    def close(self) -> None:
        self._transfer.report(self._pin, self._pin.size)
