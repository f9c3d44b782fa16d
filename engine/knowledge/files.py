"""Files and folders as documents."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from pydantic import JsonValue

from ...model.base import parse
from ...model.errors import InvalidInput, LimitExceeded, UnreadableFile
from ...model.knowledge import DocumentFormat, Submission

FORMATS = {
    **dict.fromkeys((".md", ".markdown"), DocumentFormat.MARKDOWN),
    **dict.fromkeys((".html", ".htm"), DocumentFormat.HTML),
    ".txt": DocumentFormat.TEXT,
    ".pdf": DocumentFormat.PDF,
}


@dataclass(frozen=True, slots=True)
class Listing:
    # By document id.
    files: dict[str, Path]
    # What the ids of each folder's documents start with.
    prefixes: tuple[str, ...]
    # Files in the folders that are of no known format.
    skipped: list[Path]


def list_files(paths: Sequence[Path]) -> Listing:
    """An id is the path from the current folder; outside it, from the last part of the path that was given."""
    files, prefixes, skipped = dict[str, Path](), list[str](), list[Path]()
    for given in paths:
        if not given.exists():
            raise UnreadableFile(f"There is no {given}.", "Check the path.")
        path = Path(os.path.normpath(given.absolute()))
        root = Path.cwd() if path.is_relative_to(Path.cwd()) else path.parent
        if path.is_dir():
            prefixes.append("".join(f"{part}/" for part in path.relative_to(root).parts))
        for file in _walk(path) if path.is_dir() else [path]:
            if file != path and not (file.suffix.lower() in FORMATS and file.is_file()):
                skipped.append(file)
            elif (other := files.setdefault(id := file.relative_to(root).as_posix(), file)) != file:
                raise InvalidInput(f"{other} and {file} would both be {id!r}.", "Run this from a folder above both.")
    return Listing(files, tuple(prefixes), skipped)


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UnreadableFile(f"Could not read {error.filename}: {error.strerror}.", "Check its permissions.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def submission(id: str, file: Path, metadata: dict[str, JsonValue], base_url: str | None) -> Submission:
    if (format := FORMATS.get(file.suffix.lower())) is None:
        raise UnreadableFile(f"{file} is of no known format.", f"Convert it to one of {', '.join(FORMATS)}.")
    try:
        with file.open("rb") as opened:
            content = opened.read(format.max_bytes + 1)
    except OSError as error:
        raise UnreadableFile(f"Could not read {file}: {error.strerror}.", "Check its permissions.") from None
    if len(content) > format.max_bytes:
        raise LimitExceeded(f"{file} is over {format.max_bytes >> 20} MiB.", "Split it.")
    url = base_url and f"{base_url.rstrip('/')}/{quote(os.fsencode(id))}"
    return parse(
        Submission, {"id": id, "format": format, "content": content, "metadata": metadata, "url": url}, ascii(id)
    )
