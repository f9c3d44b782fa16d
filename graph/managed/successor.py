"""A new store, built beside the one in use, that then takes its place.

One rename decides: before it the old store counts, and after it the new one. Whoever comes next finishes the rest.
"""

import shutil
from pathlib import Path

from ..folders import sync
from .processes import find, identify, server_mark, stop


class Successor:
    def __init__(self, folder: Path) -> None:
        self._current = folder
        self.workshop = folder / "compacting"
        self.folder = self.workshop / "neo4j"
        self.chosen = folder / "data.compacted"

    def choose(self) -> None:
        """Both servers must have stopped."""
        (self.folder / "data").rename(self.chosen)
        sync(self._current)

    def settle(self) -> None:
        """Puts a chosen store in place, and removes everything that an attempt has left."""
        if self.chosen.exists():
            # Neo4j's logs can quote the data too.
            for name in ("data", "data.unfinished", "logs"):
                if (self._current / name).exists():
                    shutil.rmtree(self._current / name)
            (self._current / "logs").mkdir()
            self.chosen.rename(self._current / "data")
            sync(self._current)
        if self.folder.exists():
            stop(find(server_mark(identify(self.folder))))
        shutil.rmtree(self.workshop, ignore_errors=True)
