"""What changes when several processes serve."""

import multiprocessing
import os
import signal
import time
from collections.abc import Generator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from threading import Thread

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def shared_metrics() -> Generator[None]:
    """Workers that start within the block count in files, which any of them can add up."""
    with TemporaryDirectory(prefix="kithgraph-metrics-") as folder:
        os.environ[SHARED_METRICS] = folder
        try:
            yield
        finally:
            del os.environ[SHARED_METRICS]


def follow_parent() -> None:
    """A worker that outlived a killed server would keep its port from the next one."""
    if parent := multiprocessing.parent_process():

        def stop_afterwards() -> None:
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

        Thread(target=stop_afterwards, daemon=True).start()


def start_over() -> None:
    """Has the parent replace this worker, if it is one. Told of a failed start, it would stop all the others."""
    if multiprocessing.parent_process():
        time.sleep(1)
        os._exit(1)
