"""The table and the chart."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
HEADER = "| Path | kithgraph | Beside it | Result | Target |\n|---|---|---|---|---|"


@dataclass
class Row:
    path: str
    ours: str
    beside: str = ""
    result: str = ""
    target: str = ""
    is_met: bool = True
    # The chart's panel: its title, and a figure for kithgraph and for each peer.
    title: str = ""
    bars: dict[str, float] = field(default_factory=dict)

    def markdown(self):
        target = self.target if self.is_met else f"**Missed:** {self.target}"
        return f"| {self.path} | {self.ours} | {self.beside} | {self.result} | {target} |"


def chart(rows):
    """Each panel has a linear scale of its own. A bar that would flatten the others is cut, and ends in an arrow."""
    marks, y = [], 8
    for row in rows:
        marks.append(f'<text x="12" y="{(y := y + 24)}" font-weight="600">{escape(row.title)}</text>')
        *_, second, longest = sorted(row.bars.values())
        scale = second * 1.2 if longest > 30 * second else longest
        for name, value in row.bars.items():
            width, colour = 400 * min(value / scale, 1), "#0f766e" if name == "kithgraph" else "#a8b1bd"
            figure = ("→ " if value > scale else "") + (f"{value:,.0f}" if value >= 100 else f"{value:.1f}")
            marks += [
                f'<text x="160" y="{(y := y + 22)}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="170" y="{y - 12}" width="{width:.0f}" height="15" rx="2" fill="{colour}"/>',
                f'<text x="{176 + width:.0f}" y="{y}">{figure}</text>',
            ]
        y += 12
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 {y + 8}" font-family="sans-serif" font-size="13">'
    return "\n".join([head, '<rect width="100%" height="100%" rx="6" fill="#fff"/>', *marks, "</svg>\n"])


def publish(rows):
    page, table = DOCS / "benchmarks.md", "\n".join([HEADER, *(row.markdown() for row in rows), ""])
    page.write_text(re.sub(rf"{re.escape(HEADER)}\n(?:\|.*\n)*", lambda _: table, page.read_text("utf-8")), "utf-8")
    (DOCS / "images" / "field.svg").write_text(chart([row for row in rows if row.bars]), "utf-8")
