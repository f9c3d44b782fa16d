"""The backup file: gzip around a signature, a header, blocks of rows, and the SHA-256 of them all."""

import gzip
import hashlib
import itertools
import json
import os
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from ...model.errors import Conflict, InvalidInput, UnreadableFile
from ..folders import sync

SIGNATURE = b"kithgraph backup\n"
LAYOUT = 1
LARGEST_BLOCK = 2**28


@contextmanager
def replacing(file: Path) -> Generator[BinaryIO]:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        if file.exists() and not _is_backup(file):
            raise Conflict(f"{file} exists, and is not a backup.", "Name another file.")
        descriptor, draft = mkstemp(".partial", f".{file.name}.", file.parent)
        try:
            with os.fdopen(descriptor, "wb") as output:
                yield output
                output.flush()
                os.fsync(descriptor)
            Path(draft).replace(file)
            sync(file.parent)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInput(
            f"Could not write {file}: {error.strerror}.", "Choose a folder that you can write to, on a disk with room."
        ) from error


def write(output: BinaryIO, format: int, blocks: Iterable[bytes]) -> None:
    """Replaces whatever was written before."""
    output.seek(0)
    output.truncate()
    digest, header = hashlib.sha256(), json.dumps({"layout": LAYOUT, "format": format}).encode()
    with gzip.GzipFile("", "wb", 1, output) as packed:
        packed.write(SIGNATURE)
        for block in itertools.chain([header], blocks, [b""]):
            digest.update(block)
            packed.write(len(block).to_bytes(4) + block)
        packed.write(digest.digest())


def verify(file: Path) -> int:
    """Reads the file to its end. Gives the format of the data in it."""
    contents = _contents(file)
    first = next(contents, b"")
    for _ in contents:
        pass
    header = json.loads(first)
    if header["layout"] > LAYOUT:
        raise Conflict(f"{file} was written by a newer kithgraph.", "Upgrade kithgraph.")
    return header["format"]


def blocks(file: Path) -> Iterator[bytes]:
    return itertools.islice(_contents(file), 1, None)


def _is_backup(file: Path) -> bool:
    try:
        return file.is_file() and next(_contents(file), None) is not None
    except UnreadableFile:
        return False


def _contents(file: Path) -> Iterator[bytes]:
    damaged = UnreadableFile(f"{file} is damaged, cut short, or not a kithgraph backup.", "Use another copy.")
    digest = hashlib.sha256()
    try:
        with gzip.open(file) as packed:
            if packed.read(len(SIGNATURE)) != SIGNATURE:
                raise damaged
            while 0 < (size := int.from_bytes(packed.read(4))) <= LARGEST_BLOCK:
                block = packed.read(size)
                digest.update(block)
                yield block
            # Asking for a byte more reaches the end, where gzip makes its own check.
            if packed.read(digest.digest_size + 1) != digest.digest():
                raise damaged
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise damaged from None
    except OSError as error:
        raise UnreadableFile(f"Could not read {file}: {error.strerror}.", "Check the path.") from None
