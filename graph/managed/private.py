"""Files that only their owner can read."""

import os
from pathlib import Path


def write_private(file: Path, text: str) -> None:
    """The file is never seen half written, even after a power cut."""
    draft = file.with_suffix(".new")
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as output:
        output.write(f"{text}\n")
        output.flush()
        os.fsync(output.fileno())
    draft.replace(file)
