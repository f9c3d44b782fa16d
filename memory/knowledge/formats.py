"""From a document's bytes to its structure."""

import io
import logging
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, cast

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pydantic import JsonValue
from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError

from ...model.errors import LimitExceeded, UnreadableFile
from ...model.knowledge import DocumentFormat
from .blocks import Block, Heading, Outline, squeezed
from .html import read_html

MAX_PAGES = 2_000
MAX_FRONT_MATTER = 16_000

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n([\w\"'][^\n]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_ITEM = re.compile(r"\n(?=[ \t]*(?:[-*•]|\d+[.)])[ \t])")
_HYPHENATED = re.compile(r"(?<=[^\W\d])-\n(?=[^\W\d])")


def read(format: DocumentFormat, content: bytes) -> Outline:
    if format is DocumentFormat.PDF:
        return _pdf(content)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise UnreadableFile("It is not UTF-8 text.", "Save it as UTF-8.") from None
    if "\0" in text:
        raise UnreadableFile("It holds null bytes, so it is not UTF-8 text.", "Save it as UTF-8.")
    return _READERS[format](text)


def _paragraphs(text: str, page: int | None = None) -> list[Heading | Block]:
    """Lines are taken to be wrapped, unless they start a list's item."""
    return [Block([squeezed(line) for line in _ITEM.split(each)], page) for each in _BLANK_LINE.split(text)]


def _without_address(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    return "<a>" if tokens[at].type == "link_open" else escape(tokens[at].content)


def _markdown(text: str) -> Outline:
    front = _FRONT_MATTER.match(text)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # Addresses are not read, and one long one could be referred to without end.
    markdown.add_render_rule("link_open", _without_address)
    markdown.add_render_rule("image", _without_address)
    outline = read_html(markdown.render(text[front.end() if front else 0 :]))
    return Outline(outline.parts, _front_matter(front[1]) if front else {})


def _front_matter(text: str) -> dict[str, JsonValue]:
    """Its plain values and their lists. Anything nested is a site generator's business."""
    if len(text) > MAX_FRONT_MATTER:
        raise LimitExceeded(f"Its front matter is over {MAX_FRONT_MATTER:,} characters.", "Shorten it.")
    try:
        found = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise UnreadableFile("Its front matter is not a YAML mapping.", "Correct the part between the --- lines.")

    def plain(value: object) -> JsonValue:
        return value if isinstance(value, bool | int | float) else str(value)

    about: dict[str, JsonValue] = {}
    for name, value in cast(dict[object, Any], found).items():
        values = cast(list[object], value) if isinstance(value, list) else [value]
        if not any(each is None or isinstance(each, dict | list | set | tuple) for each in values):
            about[str(name)] = [*map(plain, values)] if isinstance(value, list) else plain(value)
    return about


def _pdf(content: bytes) -> Outline:
    # Its warnings quote the document.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(content))
        if len(reader.pages) > MAX_PAGES:
            raise LimitExceeded(f"It has over {MAX_PAGES:,} pages.", "Split it.")
        texts = [page.extract_text() for page in reader.pages]
        title = reader.metadata and reader.metadata.title
        bookmarks = _bookmarks(reader, reader.outline, 1)
    except LimitExceeded:
        raise
    except FileNotDecryptedError:
        raise UnreadableFile("It is a PDF with a password.", "Save a copy without one.") from None
    except Exception:  # pypdf lets all kinds through from a damaged file.
        raise UnreadableFile("It is damaged, or not a PDF.", "Export it again, or send its text.") from None
    outline = Outline(about={"title": _sound(str(title))} if title else {})
    for number, text in enumerate(texts):
        text = _HYPHENATED.sub("-", _sound(text))
        for heading in (heading for page, heading in bookmarks if page == number):
            line = re.search(rf"^[\d. ]*{re.escape(heading.text)} *$", text, re.MULTILINE | re.IGNORECASE)
            outline.parts += [*_paragraphs(text[: line.start() if line else 0], number + 1), heading]
            text = text[line.end() if line else 0 :]
        outline.parts += _paragraphs(text, number + 1)
    return outline


def _bookmarks(reader: PdfReader, entries: list[Any], level: int) -> list[tuple[int | None, Heading]]:
    found: list[tuple[int | None, Heading]] = []
    for entry in entries:
        if isinstance(entry, list):
            found += _bookmarks(reader, cast(list[Any], entry), level + 1)
        elif text := squeezed(_sound(str(entry.title or ""))):
            found.append((reader.get_destination_page_number(entry), Heading(level, text)))
    return found


def _sound(text: str) -> str:
    """A font's table can map a glyph to half a character, which cannot be stored."""
    return text.encode(errors="replace").decode().replace("\0", "")


_READERS: dict[DocumentFormat, Callable[[str], Outline]] = {
    DocumentFormat.MARKDOWN: _markdown,
    DocumentFormat.HTML: read_html,
    DocumentFormat.TEXT: lambda text: Outline(_paragraphs(text)),
}
