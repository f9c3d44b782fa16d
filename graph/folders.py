"""Changes to folders that must outlast a power cut."""

import os
import sys
from pathlib import Path


def sync(folder: Path) -> None:
    """Makes a rename in the folder durable. Windows cannot open a folder, and journals renames itself."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
