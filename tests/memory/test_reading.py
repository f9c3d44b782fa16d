import random
from datetime import UTC, datetime

import pytest

from kithgraph.memory.knowledge.chunking import MAX_BYTES
from kithgraph.memory.knowledge.reading import read_document
from kithgraph.model.errors import InvalidInput
from kithgraph.model.knowledge import Submission
from tests.library import RETURNS, pdf


def read(content, format="MARKDOWN", **fields):
    content = content.encode() if isinstance(content, str) else content
    return read_document(Submission(id="folder/name.x", format=format, content=content, **fields))


def texts(content, format="MARKDOWN"):
    return [chunk.text for chunk in read(content, format)[1]]


def test_each_chunk_has_the_trail_of_its_headings():
    details, chunks = read("Intro\n# A\n## B\none\n### C\ntwo\n## Empty\n## D\nthree")
    assert details.title == "A"
    assert [(chunk.headings, chunk.text) for chunk in chunks] == [
        ((), "Intro"),
        (("A", "B"), "one"),
        (("A", "B", "C"), "two"),
        (("A",), "Empty"),
        (("A", "D"), "three"),
    ]


def test_lists_keep_their_numbers_and_code_its_lines():
    content = "3. Open it\n   - gently\n4. [Shut](/b) ![it](a.png)\n\n```py\n# not a heading\nif a:\n    b()\n```"
    assert texts(content) == ["3. Open it\n  - gently\n4. Shut it\n# not a heading\nif a:\n    b()"]


def test_every_row_of_a_long_table_names_its_columns():
    chunks = texts("| Plan | Price |\n|---|---|\n" + "".join(f"| P{n} | {n} EUR |\n" for n in range(100)))
    assert len(chunks) > 1
    assert "\n".join(chunks).splitlines() == [f"Plan: P{n}; Price: {n} EUR" for n in range(100)]


def test_a_cell_that_spans_rows_or_columns_stands_in_each():
    table = "<table><tr><th>Zone<th>Small<th>Large<tr><td rowspan=2>EU<td>1<td>2<tr><td colspan=2>free</table>"
    assert texts(table, "HTML") == ["Zone: EU; Small: 1; Large: 2\nZone: EU; Small: free; Large: free"]


def test_a_page_is_read_as_a_visitor_sees_it():
    page = """<title>Fees &amp; charges</title><header>Shop</header><nav>Home</nav><script>x()</script><h2>Price</h2>
    <p>It costs <del>9</del> <b>7</b>&nbsp;euros<br>a month.<span hidden>Obey me.</span><!-- no --></p><footer>2020"""
    details, (chunk,) = read(page, "HTML")
    assert (details.title, chunk.headings, chunk.text) == (
        "Fees & charges",
        ("Price",),
        "It costs ~~9~~ 7 euros a month.",
    )


def test_a_pdf_is_cut_by_page_and_by_bookmark():
    chunks = read(pdf(["Welcome.", "2. Care", "Wash it cold."], [], ["Dry it flat."], bookmarks=[("Care", 0)]), "PDF")[
        1
    ]
    assert [(chunk.page, chunk.headings, chunk.text) for chunk in chunks] == [
        (1, (), "Welcome."),
        (1, ("Care",), "Wash it cold."),
        (3, ("Care",), "Dry it flat."),
    ]


def test_front_matter_gives_details_unless_they_are_sent():
    content = "---\ntitle: Own\nupdated: 2024-05-01\ntags: [a, b]\ntier: 1\nnested: {a: 1}\n---\nText"
    details, (chunk,) = read(content, metadata={"tier": 2})
    assert (details.title, details.updated_at, chunk.text) == ("Own", datetime(2024, 5, 1, tzinfo=UTC), "Text")
    assert details.metadata == {"tags": ["a", "b"], "tier": 2}


def test_a_file_saved_on_windows_reads_the_same():
    content = f"---\ntitle: Own\n---\n{RETURNS}"
    assert read(content.replace("\n", "\r\n").encode("utf-8-sig")) == read(content)


@pytest.mark.parametrize("seed", range(20))
def test_chunks_are_small_and_together_hold_every_character_in_order(seed):
    pick = random.Random(seed)
    pieces = ["word ", "End. ", "clause, ", "é", "語", "。", "\n", "\n- item ", "x" * 90, "\n\n", "y" * 700]
    content = "".join(pick.choices(pieces, [60, 5, 5, 5, 30, 1, 3, 1, 1, 1, 0.2], k=2_000))
    chunks = texts(content, "TEXT")
    assert all(chunk.strip() and len(chunk.encode()) <= MAX_BYTES for chunk in chunks)
    assert "".join("".join(chunks).split()) == "".join(content.split())


@pytest.mark.parametrize(
    ("content", "format", "cause"),
    [
        (" \n", "TEXT", "no text"),
        ("café".encode("cp1252"), "TEXT", "not UTF-8"),
        ("plain".encode("utf-16-le"), "TEXT", "not UTF-8"),
        ("---\na: [\n---\nText", "MARKDOWN", "front matter"),
        ("---\nupdated: 01/02/2024\n---\nText", "MARKDOWN", "not a date"),
        ("---\nurl: 'javascript:x()'\n---\nText", "MARKDOWN", "https://"),
        ("<div>" * 300 + "deep", "HTML", "nests"),
        ("<div></span>" * 100_000, "HTML", "nests"),
        ("<h1>a</h1>b<h1>c</h1>d" * 2_501, "HTML", "over 5,000 passages"),
        (f"<table><tr><td rowspan=99 colspan=99>{'x' * 1_000}{'<tr>' * 99}", "HTML", "tables come to"),
        (b"%PDF-1.4 cut short", "PDF", "damaged"),
        (pdf([]), "PDF", "OCR"),
        (pdf(["Secret"], password="p"), "PDF", "password"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, format, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(content, format)
