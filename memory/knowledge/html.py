"""The structure of an HTML page: what a visitor would read, without the site around it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .blocks import Block, Heading, Outline, squeezed
from .elements import INLINE, children, text_of, too_deep, within_limit
from .tables import read_table

# The parser's time is quadratic in the tags left open, so they are counted before it starts.
MAX_OPEN_TAGS = 5_000

_TAG = re.compile(r"<(/?)([a-z][\w-]*)", re.IGNORECASE)
_ENDLESS_TAGS = "area br col dd dt hr img input li link meta option p path source td th tr wbr"
_NEEDS_NO_END = frozenset(_ENDLESS_TAGS.split())
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_STRUCTURE = "h1, h2, h3, h4, h5, h6, table, pre"

Parts = Iterator[Heading | Block]


def read_html(text: str) -> Outline:
    _count_open_tags(text)
    page = LexborHTMLParser(text)
    for around in page.css("body > header:not(:has(h1)), body > footer"):
        around.decompose()
    root, title = page.css_first("main") or page.body, page.css_first("head > title")
    outline, size = Outline(about={"title": squeezed(title.text())} if title else {}), 0
    for part in _parts(root, 0) if root else ():
        outline.parts.append(part)
        size = within_limit(size + (sum(map(len, part.lines)) if isinstance(part, Block) else 0))
    return outline


def _count_open_tags(text: str) -> None:
    open: dict[str, int] = {}
    total = 0
    for tag in _TAG.finditer(text):
        if (name := tag[2].lower()) not in _NEEDS_NO_END and (not tag[1] or open.get(name)):
            step = -1 if tag[1] else 1
            open[name], total = open.get(name, 0) + step, total + step
            if total > MAX_OPEN_TAGS:
                raise too_deep()


def _parts(node: LexborNode, depth: int) -> Parts:
    run: list[str] = []
    for child in children(node, depth):
        if child.is_text_node or (child.tag in INLINE and not child.css_first(_STRUCTURE)):
            run.append(text_of(child, depth + 1))
        else:
            yield from _paragraph(run)
            yield from _element(child, depth + 1)
            run = []
    yield from _paragraph(run)


def _paragraph(run: list[str]) -> Parts:
    if text := squeezed("".join(run)):
        yield Block([text])


def _element(node: LexborNode, depth: int) -> Parts:
    if node.tag in _LEVELS:
        # Many generators end a heading with the sign of its link.
        if text := squeezed(text_of(node, depth)).removesuffix("¶").strip():
            yield Heading(_LEVELS[node.tag], text)
    elif node.tag == "pre":
        yield Block([line.rstrip() for line in text_of(node, depth).strip("\n").splitlines()])
    elif node.tag in ("ul", "ol"):
        yield from _list(node, depth)
    elif node.tag == "table" and not any(child.css_first(_STRUCTURE) for child in node.iter()):
        yield read_table(node, depth)
    else:
        yield from _parts(node, depth)


def _list(node: LexborNode, depth: int) -> Parts:
    start = node.attributes.get("start") or ""
    number, lines, size = int(start) if start.isdecimal() and len(start) < 10 else 1, list[str](), 0
    for child in children(node, depth):
        mark = "  "
        if child.tag == "li":
            mark, number = f"{number}. " if node.tag == "ol" else "- ", number + 1
        for part in _paragraph([text_of(child, depth)]) if child.is_text_node else _element(child, depth + 1):
            for line in part.lines if isinstance(part, Block) else [part.text]:
                lines.append(mark + line)
                mark, size = "  ", within_limit(size + len(line))
    yield Block(lines)
