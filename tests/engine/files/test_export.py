import zipfile

import polars as pl
import pytest

from kithgraph.engine.files import read_records, read_table, write_rejects, write_table
from kithgraph.model.errors import InvalidInput, LimitExceeded

FRAME = pl.DataFrame({"id": ["007", "008"], "name": ['Ada, "A"\nRossi', None], "phone": ["+39 06 555", "-5"]})


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.CSV.gz", "a.jsonl", "a.json.gz", "a.parquet", "a.xlsx"])
def test_what_is_written_reads_back(tmp_path, name):
    write_table(FRAME, tmp_path / name)
    assert read_table(tmp_path / name).cells.equals(FRAME)


def test_formulas_stay_text_while_phones_and_numbers_are_untouched(tmp_path):
    formulas = ["=1+1", "@SUM(A1)", "+cmd|' /c x'!A1", "-2+3", " =A1", "\tx"]
    harmless = ["+1 (415) 555-0103", "+44 20 7946 0104 x12", "-35.25", "-1e-5", "-", "a=b"]
    write_table(pl.DataFrame({"=name": formulas + harmless}), tmp_path / "a.csv")
    written = pl.read_csv(tmp_path / "a.csv", infer_schema=False)
    assert written["'=name"].to_list() == [f"'{formula}" for formula in formulas] + harmless


def test_a_workbook_holds_no_formula(tmp_path):
    frame = pl.DataFrame({"name": ["=1+1", "{=A1}"]})
    write_table(frame, tmp_path / "a.xlsx")
    assert b"<f" not in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")
    assert read_table(tmp_path / "a.xlsx").cells.equals(frame)


def test_lists_become_json_in_a_flat_format(tmp_path):
    write_table(pl.DataFrame({"emails": [["a@example.com", "b@example.com"]]}), tmp_path / "a.csv")
    assert read_records(tmp_path / "a.csv", "crm").frame["emails"][0].to_list() == ["a@example.com", "b@example.com"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(LimitExceeded):
        write_table(pl.DataFrame({"note": ["x" * 40_000]}), tmp_path / "a.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["a.doc", "gone/a.csv"])
def test_a_bad_destination_is_refused(tmp_path, name):
    with pytest.raises(InvalidInput):
        write_table(FRAME, tmp_path / name)


def test_corrected_rejects_can_be_read_again(read, tmp_path):
    write_rejects(read("id,name\n1,Ada\n,Bo\n").rejects, tmp_path / "rejects.csv")
    corrected = (tmp_path / "rejects.csv").read_text().replace(",Bo", "2,Bo")
    assert read(corrected).frame.rows() == [("crm", "CUSTOMER", "2", "Bo")]
