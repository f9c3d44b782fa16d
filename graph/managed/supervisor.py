"""A small process that stops the server when its users have all died without leaving."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from .processes import find, identify, server_mark, spawn, stop
from .users import Users

PAUSE = 1.0


def mark(identity: str) -> str:
    return f"supervise={identity}"


def start(folder: Path, identity: str) -> psutil.Process:
    command = [sys.executable, "-P", "-m", __name__, str(folder), mark(identity)]
    return spawn(command, folder, folder / "logs" / "supervisor.log")


def supervise(folder: Path, identity: str) -> None:
    users = Users(folder)
    with suppress(FileNotFoundError):
        while identify(folder) == identity:
            with users.turn():
                if users.port() is None:
                    stop(find(server_mark(identity)))
                    return
            time.sleep(PAUSE)
    # The folder was deleted or replaced.
    stop(find(server_mark(identity)))


if __name__ == "__main__":
    supervise(Path(sys.argv[1]), sys.argv[2].partition("=")[2])
