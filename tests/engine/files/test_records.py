import csv
import io
import random

import pytest

from kithgraph.engine.files import read_records
from kithgraph.model.errors import InvalidInput
from kithgraph.model.frame import records_of
from kithgraph.model.records import Address, Identifier, Record


def test_columns_become_the_fields_of_a_record(read):
    file = read(
        "id,first,last,email,email2,mobile,house no,street,zip,billing street,billing zip,"
        "passport,passport country,tier\n"
        '1, Ada ,Rossi,"a@example.com; ""Rossi, A"" <b@example.com>",c@example.com,555.0,12,Via Po,'
        "00184,1 Elm St,99,X1,IT,gold\n"
    )
    assert list(records_of(file.frame)) == [
        Record(
            source="crm",
            source_id="1",
            first_name="Ada",
            last_name="Rossi",
            emails=("a@example.com", '"Rossi, A" <b@example.com>', "c@example.com"),
            phones=("555",),
            addresses=(Address(line1="12 Via Po", postal_code="00184"), Address(line1="1 Elm St", postal_code="99")),
            identifiers=(Identifier(type="passport", value="X1", issuer="IT"),),
            attributes={"tier": "gold"},
        )
    ]


def test_a_value_that_loses_to_another_column_stays_as_an_attribute(read):
    file = read("name,native name\nWang Jie,王杰\n,刘杰\n")
    assert file.frame.select("full_name", "attributes.native name").rows() == [("Wang Jie", "王杰"), ("刘杰", None)]


def test_numbers_that_a_spreadsheet_rounded_link_nobody(read):
    file = read("id,phone\n1,4.47701E+11\n1.2E+15,447700900123\n")
    assert [(record.phones, record.attributes) for record in records_of(file.frame)] == [((), {"phone": "4.47701E+11"})]
    assert "rounded" in file.rejects["reason"][0]


def test_ids_from_content_never_change(read):
    assert read("name,city\nAda,Roma\n").frame["source_id"][0] == "fbd067ae03b79171d11d4108"


def test_ids_from_content_ignore_the_order_and_style_of_rows_and_columns(read):
    one = read("first_name,city,row\nAda,Roma,1\nBo,,2\n", ignore=("row",))
    other = read("Row;City;First Name\n1;;Bo\n2;Roma;Ada\n", ignore=("row",))
    assert one.frame.sort("source_id").equals(other.frame.sort("source_id"))


def test_a_new_column_changes_no_remembered_id(read):
    first = read("name,city\nAda,Roma\n")
    second = read("name,city,tier,id\nAda,Roma,gold,7\n", remembered=first.mapping)
    assert second.frame["source_id"].equals(first.frame["source_id"])


def test_rows_that_differ_only_in_an_ignored_column_stay_two_records(read):
    assert read("n,name\n1,John Smith\n2,John Smith\n", ignore=("n",)).frame.height == 2


def test_identical_rows_collapse(read):
    file = read("id,name\n1,Ada\n2,Bo\n1,Ada\n")
    assert (file.frame.height, file.places.to_list(), file.rejects.height) == (2, [0, 1, 0], 0)


def test_the_newer_of_two_rows_wins_wherever_it_stands(read):
    file = read("id,name,modified\n1,New,2024-02-01\n1,Old,2024-01-01\n2,Undated,\n2,Dated,2024-01-01\n")
    assert (file.frame["full_name"].to_list(), file.places.to_list()) == (["New", "Dated"], [0, 0, 1, 1])


def test_different_rows_with_one_id_are_all_rejected(read):
    file = read("id,name\n1,Ada\n2,Bo\n1,Cy\n")
    assert (file.places.to_list(), file.rejects["line"].to_list(), file.rejected_ids) == (
        [None, 0, None],
        [2, 4],
        ["1"],
    )


@pytest.mark.parametrize("row", [",Ada", "NULL,Ada", "a\tb,Ada", "x" * 257 + ",Ada", "2," + "x" * 2_001])
def test_a_row_that_is_no_valid_record_is_rejected(read, row):
    file = read(f"id,name\n1,Bo\n{row}\n")
    assert (file.frame.height, file.rejects["line"].to_list()) == (1, [3])


def test_a_header_alone_gives_no_records(read):
    assert read("name,email,born,street,modified\n").frame.is_empty()


def test_a_bad_source_name_is_refused(write):
    with pytest.raises(InvalidInput, match="colon"):
        read_records(write("name\nAda\n"), "a:b")


@pytest.mark.parametrize("seed", range(40))
def test_every_row_becomes_a_valid_record_or_a_reject(read, seed):
    dice = random.Random(seed)
    names = [
        "id",
        "name",
        "last name",
        "born",
        "birth year",
        "email",
        "phone",
        "zip",
        "ssn",
        "modified",
        "^.*$",
        "*",
        "",
    ]
    cells = ["", " ", "1", "2", "0", "a@b.c;d@e.f", "[1]", "1/13/99", "2024-01-01", "-5", "٣", "\x00", "x\ny", "9" * 12]
    cells += ["٢٠٢٤-01-01", "99999", "0000-00-00", "1 Foo 2", "x" * 2_001, "1," * 101, "12/31/9999 23:59 -05:00"]
    header = ["first name", "city", *dice.choices(names, k=5)]
    stream = io.StringIO()
    csv.writer(stream).writerows([header, *(["Ada", *dice.choices(cells, k=6)] for _ in range(25))])
    file = read(stream.getvalue(), date_order="dmy")
    assert len({record.id for record in records_of(file.frame)}) == file.frame.height
    assert file.places.count() + file.rejects.height == file.rows.height == 25
    assert set(file.places.drop_nulls()) == set(range(file.frame.height))


@pytest.mark.parametrize("header", ["", "Row ID", "#", "Unnamed: 0"])
def test_row_numbers_play_no_part_in_ids(read, header):
    def ids(*names):
        rows = "".join(f"{number},{name},Lee\n" for number, name in enumerate(names))
        return {each.first_name: each.id for each in records_of(read(f"{header},first,last\n{rows}").frame)}

    assert ids("Ann", "Bob") == ids("Bob", "Ann")


def test_equal_rows_with_only_a_name_stay_two_records(read):
    assert read("name,email\nJohn Smith,n/a\nJohn Smith,n/a\n").frame["source_id"].n_unique() == 2


def test_several_rows_numbered_zero_are_rejected_not_taken_for_versions(read):
    file = read("id,name,modified\n0,Ann Lee,2024-01-01\n0,Bob Day,2024-02-01\n1,Cy Orr,2024-01-01\n")
    assert file.rejects["line"].to_list() == [2, 3]
