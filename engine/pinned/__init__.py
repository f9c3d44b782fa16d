"""The files that kithgraph downloads, each known by its size and SHA-256."""

import hashlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


@dataclass(frozen=True)
class Pin:
    sha256: str
    size: int
    path: str
    """Where the file belongs in its local folder."""
    remote: str
    """Where the file is found under its server's base address."""

    def is_in(self, folder: Path) -> bool:
        try:
            with (folder / self.path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


@dataclass(frozen=True)
class Server:
    url: str
    setting: str
    """The variable that chooses another server."""


def read_pins(name: str) -> list[Pin]:
    """Reads a list whose lines hold SHA-256, size, local path and, if it differs, remote path."""
    lines = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return [Pin(sha256, int(size), paths[0], paths[-1]) for sha256, size, *paths in rows]
