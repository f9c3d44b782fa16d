"""A document as it was sent, made ready to index."""

from datetime import UTC, datetime
from itertools import islice
from pathlib import PurePosixPath

from pydantic import JsonValue

from ...model.base import parse
from ...model.errors import InvalidInput, LimitExceeded, UnreadableFile
from ...model.knowledge import MAX_CHUNKS, Chunk, Details, Submission
from .blocks import Heading, squeezed
from .chunking import MAX_HEADING, chunks
from .formats import read


def read_document(sent: Submission) -> tuple[Details, list[Chunk]]:
    """What was sent beside the document goes before what it says of itself."""
    outline = read(sent.format, sent.content)
    found = [*islice(chunks(outline.parts), MAX_CHUNKS + 1)]
    if not found:
        raise UnreadableFile("It holds no text.", "Leave it out. If it is a scan, run it through OCR first.")
    if len(found) > MAX_CHUNKS:
        raise LimitExceeded(f"It makes over {MAX_CHUNKS:,} passages.", "Split it.")
    about = outline.about
    first = next((part.text for part in outline.parts if isinstance(part, Heading) and part.level == 1), None)
    title, url, updated = (about.pop(name, None) for name in ("title", "url", "updated"))
    title = squeezed(str(title or first or PurePosixPath(sent.id).stem))[:MAX_HEADING]
    details = {
        "title": sent.title or title or sent.id,
        "url": sent.url or url,
        "updated_at": sent.updated_at or _moment(updated),
        "metadata": about | sent.metadata,
    }
    return parse(Details, details), found


def _moment(written: JsonValue) -> datetime | None:
    if written is None:
        return None
    try:
        moment = datetime.fromisoformat(str(written))
    except ValueError:
        raise InvalidInput("`updated` in its front matter is not a date.", "Write it as 2026-03-31.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
