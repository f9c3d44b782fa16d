"""The structure of an HTML page: what a visitor would read, without the site around it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...model.errors import LimitExceeded
from .blocks import Block, Heading, Outline, squeezed

MAX_DEPTH = 200
# The parser's time is quadratic in the tags left open, so they are counted before it starts.
MAX_OPEN_TAGS = 5_000
MAX_SPAN = 100

_TAG = re.compile(r"<(/?)([a-z][\w-]*)", re.IGNORECASE)
_NEEDS_NO_END = {"area", "br", "col", "dd", "dt", "hr", "img", "input", "li", "link", "meta", "option", "p", "path"}
_NEEDS_NO_END |= {"source", "td", "th", "tr", "wbr"}
_UNREAD = {"script", "style", "template", "noscript", "nav", "svg", "iframe", "select", "-comment"}
_INLINE = {"a", "abbr", "b", "bdi", "bdo", "cite", "code", "data", "del", "dfn", "em", "font", "i", "img", "ins", "kbd"}
_INLINE |= {"label", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"}
_INLINE |= {"br", "-text"}
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STRUCTURE = "h1, h2, h3, h4, h5, h6, table, pre"

Parts = Iterator[Heading | Block]


def read_html(text: str) -> Outline:
    _count_open_tags(text)
    page = LexborHTMLParser(text)
    for around in page.css("body > header:not(:has(h1)), body > footer"):
        around.decompose()
    root, title = page.css_first("main") or page.body, page.css_first("head > title")
    return Outline([*_parts(root, 0)] if root else [], {"title": squeezed(title.text())} if title else {})


def _too_deep() -> LimitExceeded:
    return LimitExceeded(f"It nests over {MAX_DEPTH} deep.", "Close its tags, or send its text.")


def _count_open_tags(text: str) -> None:
    open: dict[str, int] = {}
    total = 0
    for tag in _TAG.finditer(text):
        if (name := tag[2].lower()) not in _NEEDS_NO_END and (not tag[1] or open.get(name)):
            step = -1 if tag[1] else 1
            open[name], total = open.get(name, 0) + step, total + step
            if total > MAX_OPEN_TAGS:
                raise _too_deep()


def _children(node: LexborNode, depth: int) -> Iterator[LexborNode]:
    if depth > MAX_DEPTH:
        raise _too_deep()
    for child in node.iter(include_text=True):
        marks = child.attributes if child.is_element_node else {}
        hidden = "hidden" in marks or marks.get("role") == "navigation" or _HIDDEN.search(marks.get("style") or "")
        if child.tag not in _UNREAD and not hidden:
            yield child


def _text(node: LexborNode, depth: int) -> str:
    if node.is_text_node:
        return node.text_content or ""
    if node.tag in ("br", "img"):
        return "\n" if node.tag == "br" else f" {node.attributes.get('alt') or ''} "
    inner = "".join(_text(child, depth + 1) for child in _children(node, depth))
    # Without its line, a withdrawn price would read as the current one.
    if node.tag in ("del", "s"):
        return f"~~{inner}~~"
    if node.tag == "sup":
        return f"^{inner}"
    return inner if node.tag in _INLINE else f"\n{inner}\n"


def _parts(node: LexborNode, depth: int) -> Parts:
    run: list[str] = []
    for child in _children(node, depth):
        if child.is_text_node or (child.tag in _INLINE and not child.css_first(_STRUCTURE)):
            run.append(_text(child, depth + 1))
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
        if text := squeezed(_text(node, depth)).removesuffix("¶").strip():
            yield Heading(_LEVELS[node.tag], text)
    elif node.tag == "pre":
        yield Block([line.rstrip() for line in _text(node, depth).strip("\n").splitlines()])
    elif node.tag in ("ul", "ol"):
        yield from _list(node, depth)
    elif node.tag == "table" and not any(child.css_first(_STRUCTURE) for child in node.iter()):
        yield from _table(node, depth)
    else:
        yield from _parts(node, depth)


def _list(node: LexborNode, depth: int) -> Parts:
    start = node.attributes.get("start") or ""
    number, lines = int(start) if start.isdecimal() and len(start) < 10 else 1, list[str]()
    for child in _children(node, depth):
        mark = "  "
        if child.tag == "li":
            mark, number = f"{number}. " if node.tag == "ol" else "- ", number + 1
        for part in _paragraph([_text(child, depth)]) if child.is_text_node else _element(child, depth + 1):
            for line in part.lines if isinstance(part, Block) else [part.text]:
                lines.append(mark + line)
                mark = "  "
    yield Block(lines)


def _table(node: LexborNode, depth: int) -> Parts:
    """Each row names its columns, so that it can be understood in a passage of its own."""
    lines: list[str] = []
    names: list[str] = []
    # By column: the text of a cell that spans rows, and how many it has left.
    spanning: dict[int, tuple[str, int]] = {}
    for section in _children(node, depth):
        if section.tag == "caption":
            lines.append(squeezed(_text(section, depth)))
        for row in (each for each in _children(section, depth) if each.tag == "tr"):
            cells = [cell for cell in _children(row, depth) if cell.tag in ("td", "th")]
            texts = _spread(cells, spanning, depth)
            if not names and cells and all(cell.tag == "th" for cell in cells):
                names = texts
            else:
                named = ((names[at] if at < len(names) else "", text) for at, text in enumerate(texts) if text)
                lines.append("; ".join(f"{name[:80]}: {text}" if name else text for name, text in named))
    yield Block([*filter(None, lines)] or ["; ".join(names)])


def _spread(cells: list[LexborNode], spanning: dict[int, tuple[str, int]], depth: int) -> list[str]:
    """A row's text in each column."""
    column = 0
    for cell in cells:
        text = squeezed(_text(cell, depth))
        for _ in range(_span(cell, "colspan")):
            while column in spanning:
                column += 1
            spanning[column] = text, _span(cell, "rowspan")
    texts = [spanning.get(at, ("", 0))[0] for at in range(max(spanning, default=-1) + 1)]
    for at, (text, left) in [*spanning.items()]:
        spanning[at] = text, left - 1
        if left == 1:
            del spanning[at]
    return texts


def _span(cell: LexborNode, name: str) -> int:
    given = cell.attributes.get(name) or ""
    return min(max(int(given[:4]), 1), MAX_SPAN) if given.isdecimal() else 1
