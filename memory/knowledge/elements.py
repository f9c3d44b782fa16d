"""The elements of an HTML page that a visitor would see, and their text."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from ...model.errors import LimitExceeded

MAX_DEPTH = 200
# A cell that spans others is repeated in each, so a small table can stand for a huge text.
MAX_CHARACTERS = 4_000_000

_UNREAD = {"script", "style", "template", "noscript", "nav", "svg", "iframe", "select", "-comment"}
_INLINE_TAGS = """a abbr b bdi bdo br cite code data del dfn em font i img ins kbd label mark q s samp small span strong
sub sup time tt u var wbr"""
INLINE = frozenset(_INLINE_TAGS.split())
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def too_deep() -> LimitExceeded:
    return LimitExceeded(f"It nests over {MAX_DEPTH} deep.", "Close its tags, or send its text.")


def within_limit(characters: int) -> int:
    if characters > MAX_CHARACTERS:
        raise LimitExceeded(f"Its tables come to over {MAX_CHARACTERS:,} characters.", "Split it.")
    return characters


def children(node: LexborNode, depth: int) -> Iterator[LexborNode]:
    if depth > MAX_DEPTH:
        raise too_deep()
    for child in node.iter(include_text=True):
        marks = child.attributes if child.is_element_node else {}
        hidden = "hidden" in marks or marks.get("role") == "navigation" or _HIDDEN.search(marks.get("style") or "")
        if child.tag not in _UNREAD and not hidden:
            yield child


def text_of(node: LexborNode, depth: int) -> str:
    if node.is_text_node:
        return node.text_content or ""
    if node.tag in ("br", "img"):
        return "\n" if node.tag == "br" else f" {node.attributes.get('alt') or ''} "
    inner = "".join(text_of(child, depth + 1) for child in children(node, depth))
    # Without its line, a withdrawn price would read as the current one.
    if node.tag in ("del", "s"):
        return f"~~{inner}~~"
    if node.tag == "sup":
        return f"^{inner}"
    return inner if node.tag in INLINE else f"\n{inner}\n"
