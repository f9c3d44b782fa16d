"""HTML tables, as lines of text."""

from selectolax.lexbor import LexborNode

from ...model.errors import LimitExceeded
from .blocks import Block, squeezed
from .elements import children, text_of, within_limit

MAX_SPAN = 100
MAX_COLUMNS = 1_000


def read_table(node: LexborNode, depth: int) -> Block:
    """Each row names its columns, so that it can be understood in a passage of its own."""
    lines: list[str] = []
    names: list[str] = []
    # By column: the text of a cell that spans rows, and how many it has left.
    spanning: dict[int, tuple[str, int]] = {}
    size = 0
    for section in children(node, depth):
        if section.tag == "caption":
            lines.append(squeezed(text_of(section, depth)))
        for row in (each for each in children(section, depth) if each.tag == "tr"):
            cells = [cell for cell in children(row, depth) if cell.tag in ("td", "th")]
            texts = _spread(cells, spanning, depth)
            size = within_limit(size + sum(map(len, texts)))
            if not names and cells and all(cell.tag == "th" for cell in cells):
                names = texts
            else:
                named = ((names[at] if at < len(names) else "", text) for at, text in enumerate(texts) if text)
                lines.append("; ".join(f"{name[:80]}: {text}" if name else text for name, text in named))
    return Block([*filter(None, lines)] or ["; ".join(names)])


def _spread(cells: list[LexborNode], spanning: dict[int, tuple[str, int]], depth: int) -> list[str]:
    """A row's text in each column."""
    column = 0
    for cell in cells:
        text = squeezed(text_of(cell, depth))
        for _ in range(_span(cell, "colspan")):
            while column in spanning:
                column += 1
            if column == MAX_COLUMNS:
                raise LimitExceeded(f"A table has over {MAX_COLUMNS:,} columns.", "Split it.")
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
