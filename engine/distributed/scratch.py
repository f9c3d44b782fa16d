"""Tables on their way from one step to the next, in a folder that all workers share."""

import io
import shutil
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from uuid import uuid4

import numpy as np
import polars as pl

from ...resolution.arrays import Ints

_OFFSET_BYTES = 8


@contextmanager
def _whole(path: Path) -> Generator[IO[bytes]]:
    """A worker may die while writing, or be given up for lost and go on writing beside its stand-in."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}")
    with draft.open("xb") as stream:
        yield stream
    draft.replace(path)


@dataclass(frozen=True)
class Parts:
    """A table in numbered parts."""

    folder: Path

    def path(self, part: int) -> Path:
        return self.folder / str(part)

    def put(self, part: int, frame: pl.DataFrame) -> None:
        with _whole(self.path(part)) as stream:
            frame.write_ipc(stream, compression="lz4")

    def get(self, part: int, columns: list[int] | None = None) -> pl.DataFrame:
        with self.path(part).open("rb") as stream:
            return pl.read_ipc(stream, columns=columns)

    def drop(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass(frozen=True)
class Shuffle(Parts):
    """Rows that each sender deals out to all receivers: a file for each sender, which starts with its offsets."""

    senders: int
    receivers: int

    def send(self, sender: int, frame: pl.DataFrame, lots: Ints) -> None:
        """A row goes to the receiver whose number is the remainder of its lot."""
        receivers = (lots % self.receivers).astype(np.int32)
        order = receivers.argsort(kind="stable")
        ends = np.bincount(receivers, minlength=self.receivers).cumsum()
        with _whole(self.path(sender)) as stream:
            offsets = [stream.seek((self.receivers + 1) * _OFFSET_BYTES)]
            for rows in np.split(order, ends[:-1]):
                # An empty table is sent only by the first, so that every receiver learns the columns.
                packed = frame[rows].write_ipc(None, compression="lz4").getvalue() if len(rows) or not sender else b""
                offsets.append(offsets[-1] + stream.write(packed))
            stream.seek(0)
            stream.write(np.array(offsets, "<i8").tobytes())

    def receive(self, receiver: int) -> pl.DataFrame:
        """In the order of the senders, and of each one's rows."""
        return pl.concat(self._sent_to(receiver), how="diagonal", rechunk=True)

    def _sent_to(self, receiver: int) -> Iterator[pl.DataFrame]:
        for sender in range(self.senders):
            with self.path(sender).open("rb", buffering=0) as stream:
                stream.seek(receiver * _OFFSET_BYTES)
                start, end = np.frombuffer(stream.read(2 * _OFFSET_BYTES), "<i8").tolist()
                if end > start:
                    stream.seek(start)
                    yield pl.read_ipc(io.BytesIO(stream.read(end - start)))


@dataclass(frozen=True)
class Labels:
    """A number for each record, which readers map into memory."""

    path: Path

    def put(self, labels: Ints) -> None:
        with _whole(self.path) as stream:
            np.save(stream, labels)

    def of(self, records: pl.Series) -> Ints:
        return np.asarray(np.load(self.path, mmap_mode="r")[records.to_numpy()], np.int64)
