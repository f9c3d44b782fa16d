"""Background processes, recognised by a mark on their command line. No pid is stored, so none can be stale."""

import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Thread

import psutil

# Closing a store after a large load can take a minute.
STOP_SECONDS = 300
# Out of the terminal's reach, so that Ctrl-C goes to the users alone.
DETACHED = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW if sys.platform == "win32" else 0


def identify(folder: Path) -> str:
    """The same by any path to the folder; different for a copy, or for a new folder in its place."""
    status = folder.stat()
    return f"{status.st_dev}:{status.st_ino}"


def server_mark(identity: str) -> str:
    return f"-Dkithgraph.server={identity}"


def spawn(command: list[str], folder: Path, log: Path, environment: Mapping[str, str] | None = None) -> psutil.Process:
    with log.open("ab") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=DETACHED,
        )
    process = psutil.Process(child.pid)
    Thread(target=child.wait, daemon=True).start()
    return process


def find(mark: str) -> psutil.Process | None:
    user = psutil.Process().username()
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if mark in process.cmdline() and process.username() == user:
                return process
    return None


def is_alive(process: psutil.Process | None) -> bool:
    try:
        return process is not None and process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def stop(process: psutil.Process | None) -> None:
    if process is None:
        return
    deadline = time.monotonic() + STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        while is_alive(process):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.02)
