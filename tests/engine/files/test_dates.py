import random
from datetime import UTC, date, datetime, timedelta

import pytest

from kithgraph.model.errors import InvalidInput


@pytest.fixture
def births(read):
    def births(*values, **options):
        rows = "".join(f"{place}\t{value}\n" for place, value in enumerate(values))
        return read(f"id\tborn\n{rows}", **options).frame["birth_date"].to_list()

    return births


@pytest.mark.parametrize(
    "pattern",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d%m%Y", "%m%d%Y", "%m/%d/%y"),
        *("%d-%m-%y", "%y-%m-%d", "%d %B %Y", "%d-%b-%y", "%b %d, %Y", "%A, %B %d %Y", "%Y-%m-%d 00:00:00", "%d%b%Y"),
    ],
)
def test_a_column_of_dates_reads_back_in_any_spelling(births, pattern):
    dice = random.Random(pattern)
    days = [date.today() - timedelta(dice.randrange(400, 33_000)) for _ in range(40)]
    assert births(*(day.strftime(pattern) for day in days)) == [day.isoformat() for day in days]


@pytest.mark.parametrize("value", ["3. März 1990", "3 mars 1990", "3 de marzo de 1990", "March 3rd, 1990", "32935"])
def test_month_names_and_serial_numbers_are_read(births, value):
    assert births(value) == ["1990-03-03"]


def test_one_value_settles_the_order_of_the_whole_column(births):
    assert births("01/02/1990", "25/02/1990")[0] == "1990-02-01"
    assert births("01/02/1990", "02/25/1990")[0] == "1990-01-02"


def test_an_order_that_nothing_settles_is_asked_for(births):
    with pytest.raises(InvalidInput, match=r"line 3: '01/02/1990' in column 'born'.*--date-order"):
        births("05/05/1990", "01/02/1990")
    assert births("01/02/1990", date_order="mdy") == ["1990-01-02"]


def test_dots_put_the_day_first(births):
    assert births("01.02.1990") == ["1990-02-01"]


def test_a_mixed_column_loads_and_says_so(read):
    file = read("born\n3/25/1989\n9/14/1993\n20/8/1991\n1/2/1985\n")
    assert file.frame["birth_date"].to_list() == ["1989-03-25", "1993-09-14", "1991-08-20", "1985-01-02"]
    assert "'20/8/1991'" in file.notes[0]


def test_mistyped_and_partial_dates_stay_as_evidence(births):
    assert births("19900315", "19901345", "19900231", "1990", "1990-03") == [
        *("1990-03-15", "1990-13-45", "1990-02-31", "1990-00-00", "1990-03-00")
    ]


def test_what_is_no_date_stays_as_an_attribute(read):
    file = read("name,born\nAda,1990-03-15\nBo,ask her\n")
    assert file.frame.select("birth_date", "attributes.born").rows() == [("1990-03-15", None), (None, "ask her")]


def test_a_date_may_be_split_over_three_columns(read):
    file = read("id,birth_day,birth_month,birth_year\n1,5,Mar,1990\n2,,3.0,90\n3,,,\n")
    assert file.frame["birth_date"].to_list() == ["1990-03-05", "1990-03-00", None]


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-15T12:30:00Z", "2024-03-15 21:30:00+09:00", "2024-03-15T07:30:00.000-0500", "15/03/2024 12:30"),
        *("3/15/2024 12:30 PM", "Fri, 15 Mar 2024 12:30:00 GMT", "1710505800", "1710505800000", "45366.5208333333"),
    ],
)
def test_a_last_modified_time_is_read_in_any_spelling(read, value):
    assert read(f"id\tmodified\n1\t{value}\n").frame["updated_at"][0] == datetime(2024, 3, 15, 12, 30, tzinfo=UTC)


@pytest.mark.parametrize("value", ["soon", "2024-02-31", "2024-03-15 12:30 EST", "2024-03-15 25:00", "9" * 30])
def test_an_unreadable_last_modified_time_rejects_its_row(read, value):
    assert read(f"id,modified\n1,2024-03-15\n2,{value}\n").rejects["line"].to_list() == [3]
