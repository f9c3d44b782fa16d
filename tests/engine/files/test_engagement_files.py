"""Files of engagements."""

import pytest

from kithgraph.engine.files import read_table
from kithgraph.engine.files.engagements.file import EngagementFile
from kithgraph.model.engagements import EngagementType
from kithgraph.model.errors import InvalidInput
from kithgraph.model.mapping import ReadOptions
from tests.people import upsert
from tests.shop import ITEM, ORDER, declare, engagements, listed, money


@pytest.fixture
def read(tmp_path):
    def read(text, type=ORDER, name="orders.csv", owner_source=None, decimal=None, **options):
        (path := tmp_path / name).write_text(text)
        options = ReadOptions(**options)
        file = EngagementFile(read_table(path, options), EngagementType(**type), "shop", options, owner_source, decimal)
        rows = dict(sorted(file.rows(0, 100)))
        rejects = file.rejects({row: each for row, each in rows.items() if isinstance(each, str)})
        return [each for each in rows.values() if not isinstance(each, str)], dict(rejects["line", "reason"].rows())

    return read


def column(read, name, *cells, **options):
    lines = [f"id;owner;{name}", *(f"{n};7;{cell}" for n, cell in enumerate(cells, 1))]
    found, rejects = read("\n".join(lines), **options)
    return [each.fields.get(name) for each in found], rejects


def test_columns_are_known_by_their_usual_names(read):
    (found,), _ = read(
        "Order No;Customer ID;Order Date;Total;Currency;Gift;Other\n007;42;31.01.2026;1.234,50;chf;yes;x"
    )
    assert (found.source_id, found.owner_id, str(found.occurred_at)) == ("007", "shop:42", "2026-01-31 00:00:00+00:00")
    assert found.fields == {"total": "1234.50 CHF", "gift": True}


def test_json_may_nest_its_money(read):
    line = '{"id": 1, "ownerId": "crm:1", "timestamp": 1767225600, "total": {"amount": "0.10", "currency": "USD"}}'
    (found,), _ = read(line, name="orders.jsonl")
    assert (found.owner_id, found.fields) == ("crm:1", {"total": "0.10 USD"})


def test_amounts_are_read_in_any_common_spelling(read):
    found, rejects = column(read, "total", "1,234.50", "(3.00)", "£2", "1'000 CHF", "1,00,000", "", "$5", "net 6", "7-")
    assert found == ["1234.50 EUR", "-3.00 EUR", "2 GBP", "1000 CHF", "100000 EUR", None, "-7 EUR"]
    assert list(rejects) == [8, 9]


def test_the_decimal_mark_is_proved_or_asked_for(read):
    assert column(read, "weight", "1,500", "2,5")[0] == ["1.500", "2.5"]
    assert column(read, "weight", "1.500", decimal=",")[0] == ["1500"]
    for cells in (["1,500"], ["1,5", "2.5"]):
        with pytest.raises(InvalidInput, match="--decimal"):
            column(read, "weight", *cells)


def test_times_need_a_zone_and_dates_an_order(read):
    assert column(read, "shippedAt", "2026-07-01 12:00", time_zone="Europe/Rome")[0] == ["2026-07-01T10:00:00+00:00"]
    assert column(read, "due", "01/02/45", "13/02/26", "30/02/26") == (
        ["2045-02-01", "2026-02-13"],
        {4: "'due' is not a date"},
    )
    for name, cell, option in [("shippedAt", "2026-07-01 12:00", "--time-zone"), ("due", "01/02/2026", "--date-order")]:
        with pytest.raises(InvalidInput, match=option):
            column(read, name, cell)


def test_an_employee_is_the_owner_only_in_a_file_of_employees(read):
    text = "id,buyer,employee_id,date\n1,2,3,2026-01-01"
    with pytest.raises(InvalidInput, match="ownerId"):
        read(text)
    assert read(text, kind="EMPLOYEE")[0][0].owner_id == "shop:3"
    assert read(text.replace("buyer", "customer"))[0][0].owner_id == "shop:2"


def test_an_owner_or_a_time_is_never_guessed(read):
    for header in ("id,buyer,date", "id,customer_id,user_id", "id,owner,placed"):
        with pytest.raises(InvalidInput, match="--map"):
            read(f"{header}\n1,2,2026-01-01")
    (found,), _ = read("id,buyer,date\n1,a:b,2026-01-01", roles={"buyer": "ownerId"}, owner_source="crm")
    assert found.owner_id == "crm:a:b"


def test_rows_without_an_owner_or_with_rival_content_are_rejected(read):
    found, rejects = read("id,owner,status\n1,NULL,a\n2,7,a\n2,7,b\n3,7,a\n3,7,a")
    assert ([each.source_id for each in found], list(rejects)) == (["3"], [2, 3, 4])


def test_equal_rows_without_ids_are_as_many_engagements_in_any_order(read):
    one, other = (read(f"order_id,product\n{rows}", ITEM)[0] for rows in ("1,tea\n1,jam\n1,tea", "1,jam\n1,tea\n1,tea"))
    assert len({each.id for each in one}) == 3
    assert {each.id for each in one} == {each.id for each in other}


def test_the_command_loads_a_file_sets_bad_rows_aside_and_takes_a_snapshot(server, api, tmp_path):
    def load(text, *options):
        (path := tmp_path / "orders.csv").write_text(text)
        common = "--engagement", "order", "--source", "shop", "--owner-source", "crm", "--rejects", tmp_path / "bad.csv"
        done = server.command("import", path, *common, *options, space=api.space)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    declare(api)
    upsert(api, "crm:1")
    assert "3 new" in load("id,customer,total\na,1,9.90\nb,1,1\nc,1,2\nd,1,lots")
    assert "lots" in (tmp_path / "bad.csv").read_text()
    assert "1 unchanged, 1 deleted" in load("id,customer,total\na,1,9.90\nb,1,lots", "--snapshot", "--yes")
    assert sorted(listed(api)) == ["a", "b"]
    assert engagements(api, orderBy=[{"field": "id"}])["nodes"][0]["fields"]["total"] == money("9.90")
