import csv
import gzip
import io
import random
from datetime import date

import polars as pl
import pytest
from xlsxwriter import Workbook

from kithgraph.engine.files import formats, read_records, read_table
from kithgraph.model.errors import InvalidInput, LimitExceeded, UnreadableFile
from kithgraph.model.mapping import ReadOptions

PLAIN = "id,name,zip\n007,José Rossi,01234\n008,Mia Chen,00184\n"
ROWS = [("007", "José Rossi", "01234"), ("008", "Mia Chen", "00184")]


def texts(table):
    return list(zip(*map(table.text, ("id", "name", "zip")), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN,
        *(PLAIN.replace(",", mark) for mark in (";", "\t", "|", ", ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n  \n")),
        PLAIN + ",,\n,,\n",
        PLAIN.replace("é", "e\u0301"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        'Customers, "all"\n\nExported: 2024-05-01\n' + PLAIN,
        '"id", "name", "zip"\n"007", "José Rossi", "01234"\n"008", "Mia Chen", "00184"',
    ],
)
def test_text_files_read_alike_however_they_were_saved(write, content):
    table = read_table(write(content))
    assert texts(table) == ROWS
    assert table.faults.is_null().all()


def test_every_format_keeps_leading_zeros(write, tmp_path):
    frame = pl.DataFrame(ROWS, ["id", "name", "zip"], orient="row")
    frame.write_parquet(tmp_path / "a.parquet")
    frame.write_excel(tmp_path / "a.xlsx")
    paths = [tmp_path / "a.parquet", tmp_path / "a.xlsx", write(frame.write_ndjson(), "a.jsonl")]
    paths += [write(frame.write_json(), "a.json"), write(PLAIN.replace(",", "\t"), "a.TSV")]
    for path in paths:
        assert texts(read_table(path)) == ROWS
        assert texts(read_table(write(gzip.compress(path.read_bytes()), f"{path.name}.gz"))) == ROWS


@pytest.mark.parametrize("seed", range(30))
def test_any_cells_come_back_with_the_lines_they_start_on(write, seed):
    dice = random.Random(seed)
    rows = [[str(n), *("x" + "".join(dice.choices('a,"\n é;', k=4)) for _ in range(2))] for n in range(8)]
    stream, lines = io.StringIO(), []
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(["id", "name", "zip"])
    for row in rows:
        stream.write(dice.choice(["", "", "\n", " \n" * (seed % 2)]))
        lines.append(stream.getvalue().count("\n") + 1)
        writer.writerow(row)
    table = read_table(write(stream.getvalue()))
    assert table.cells.rows() == list(map(tuple, rows))
    assert table.lines.to_list() == lines


def test_a_damaged_row_is_rejected_and_its_neighbours_are_read(read):
    file = read(
        'id,name,zip\n1,"Ada,1\n2,Bo 6" tall,2\n3,Hale, Jr,3\n4,Mia,4\nid,name,zip\n5,To'.replace(' 6" tall', "")
    )
    assert file.frame["source_id"].to_list() == ["2", "4"]
    assert file.rejects["line"].to_list() == [2, 4, 6, 7]
    assert "should have 3 cells, but has 4" in file.rejects["reason"][1]
    assert file.rejects["cells"][1] == {"id": "3", "name": "Hale", "zip": "Jr,3"}


def test_a_quote_inside_a_cell_is_text(read):
    assert read('id,name\n1,O"Brien\n2,Mia\n3,D"Arcy\n').frame["full_name"].to_list() == ['O"Brien', "Mia", 'D"Arcy']


def test_an_exporter_may_drop_blank_cells_from_the_end_of_rows(read):
    assert read("id,name,zip\n1,Ada\n2,Bo\n3,Cy\n4,Di,1\n").frame.height == 4


def test_another_encoding_is_asked_for_by_line(write):
    path = write(PLAIN.encode("cp1252"))
    with pytest.raises(UnreadableFile, match=r"line 2.*--encoding"):
        read_table(path)
    assert texts(read_table(path, ReadOptions(encoding="cp1252"))) == ROWS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"Ada,ada@example.com\nBo,bo@example.com\n", "not a header"),
        ("a.csv.gz", gzip.compress(PLAIN.encode(), mtime=0)[:-9], "Cannot read"),
        ("a.parquet", b"id,name", "Cannot read"),
        ("a.xlsx", b"id,name", "Cannot read"),
        ("a.jsonl", b"id,name", "line 1"),
    ],
)
def test_an_unreadable_file_names_the_cause(write, name, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_table(write(content, name))


def test_a_missing_file_names_the_cause(tmp_path):
    with pytest.raises(UnreadableFile, match="No such file"):
        read_table(tmp_path / "gone.csv")


def test_the_size_limit_counts_unpacked_bytes(write, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 10_000)
    with pytest.raises(LimitExceeded, match="unpacked"):
        read_table(write(gzip.compress(b"name\n" * 10_000, mtime=0), "a.csv.gz"))


def test_too_many_columns_are_refused(write):
    with pytest.raises(LimitExceeded, match="columns"):
        read_table(write(",".join(f"c{n}" for n in range(1_001))))


def test_a_workbook_is_read_from_its_sheet_of_data(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Exported on Monday")
        sheet = book.add_worksheet("People")
        sheet.write_row(2, 1, ["id", "name", "born", "phone"])
        sheet.write_row(3, 1, [7, "Ada", None, 447700900123])
        sheet.write_datetime(3, 3, date(1990, 2, 1), book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write_row(4, 2, ["Bo"])
    file = read_records(tmp_path / "a.xlsx", "crm")
    assert file.frame.select("source_id", "birth_date", "phones").rows() == [("7", "1990-02-01", ["447700900123"])]
    assert file.rejects["line"].to_list() == [5]


def test_two_sheets_of_data_need_a_choice(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        for name in ("North", "South"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["id", "name"])
            sheet.write_row(1, 0, [1, name])
    with pytest.raises(InvalidInput, match="--sheet"):
        read_table(tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx", ReadOptions(sheet="South")).cells.rows() == [("1", "South")]


def test_nested_json_and_parquet_fill_the_same_fields(read, write, tmp_path):
    line = (
        '{"id": "1", "name": {"first": "Ada", "last": "Rossi"}, "emails": ["a@example.com", "b@example.com"],'
        ' "addresses": [{"line1": "1 Via Po", "city": "Roma"}, {"line1": "2 Elm St", "city": "York"}]}'
    )
    pl.read_ndjson(line.encode()).write_parquet(tmp_path / "a.parquet")
    for file in (read(line, "a.jsonl"), read_records(tmp_path / "a.parquet", "crm")):
        record = file.frame.row(0, named=True)
        assert (record["first_name"], record["last_name"]) == ("Ada", "Rossi")
        assert record["emails"] == ["a@example.com", "b@example.com"]
        assert [address["city"] for address in record["addresses"]] == ["Roma", "York"]


def test_bad_json_lines_are_rejected_and_long_numbers_keep_their_digits(read):
    deep = '{"id": 2, "a": ' + '{"a": ' * 5_000 + "1" + "}" * 5_001
    file = read(f'{{"id": {10**30 + 1}}}\n{{"id": 1,\n[1]\n{deep}\n{{"id": 3, "name": "\\ud800"}}', "a.jsonl")
    assert file.frame["source_id"].to_list() == [str(10**30 + 1)]
    assert file.rejects["line"].to_list() == [2, 3, 4, 5]
