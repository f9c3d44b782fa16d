import subprocess
import sys

import polars as pl
import pytest
from typer.testing import CliRunner

from benchmarks.people import generate
from kithgraph.api.cli.main import app
from kithgraph.model.errors import InvalidInput
from tests.harness import KITHGRAPH

PEOPLE = """id,first name,last name,email,phone,address,zip,note
01,William,Okafor,w.okafor@example.com,0000000000,4 Mill Lane,02134,=1+1
02,Gabriel,Rossi,rossi@example.com,+1 415 555 0134,9 Elm Street,02139,
03,Bill,Okafor,W.Okafor@example.com,,,,
04,Gabrielle,Rossi,rossi@example.com,,9 Elm Street,02139,
"""


@pytest.fixture
def resolve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def resolve(content, *options):
        (tmp_path / "in.csv").write_text(content, encoding="utf-8")
        result = CliRunner().invoke(app, ["resolve", "in.csv", "--out", "out.csv", *options], catch_exceptions=False)
        return pl.read_csv(tmp_path / "out.csv", infer_schema=False), result.output

    return resolve


def test_every_row_is_written_in_order_with_its_unified_id(resolve):
    rows, _ = resolve(PEOPLE, "--ignore", "note")
    assert rows.columns == [*PEOPLE.partition("\n")[0].split(","), "unified_id"]
    assert rows["unified_id"].to_list() == ["unified:01", "unified:02", "unified:01", "unified:04"]
    assert rows.select("zip", "phone", "note").rows()[:2] == [
        ("02134", "0000000000", "'=1+1"),
        ("02139", "+1 415 555 0134", None),
    ]


def test_the_columns_and_a_summary_are_shown(resolve):
    _, output = resolve(PEOPLE)
    for text in ("postal_code", "4 records, 3 profiles, 25.0% consolidation", "phones=0000000000"):
        assert text in output


def test_an_overused_value_is_reported(resolve):
    people = generate(300).drop("entity").with_columns(phone=pl.lit("+1 415 867 2301"))
    assert "Overused values" in resolve(people.write_csv())[1]


@pytest.mark.parametrize("options", [(), ("--learn",)])
def test_unified_ids_do_not_depend_on_the_order_of_rows(resolve, options):
    people = generate(600).drop("entity")
    one, _ = resolve(people.write_csv(), "--ignore", "id", *options)
    other, _ = resolve(people.reverse().write_csv(), "--ignore", "id", *options)
    assert one["unified_id"].n_unique() < 500
    assert one.equals(other.reverse())


def test_saved_rules_give_the_learnt_result_again(resolve, tmp_path):
    people = generate(1_500).write_csv()
    learnt, _ = resolve(people, "--truth", "entity", "--learn", "--save-rules", "rules.yaml")
    assert "learnt:" in (tmp_path / "rules.yaml").read_text()
    assert learnt.equals(resolve(people, "--truth", "entity", "--rules", "rules.yaml")[0])


def test_the_truth_is_scored_but_never_seen(resolve):
    rows, output = resolve("name,person\nJohn Smith,a\nJohn Smith,b\nAda Rossi,c\nA Rossi,c\n", "--truth", "person")
    assert rows["unified_id"].equals(resolve("name\nJohn Smith\nJohn Smith\nAda Rossi\nA Rossi\n")[0]["unified_id"])
    assert "recall 0.0000" in output


def test_a_household_rule_adds_household_ids(resolve, tmp_path):
    (tmp_path / "rules.yaml").write_text(
        "rules: [{name: mail, criteria: [{field: emails}, {field: first_name, method: compatible}]}]\n"
        "household: {name: home, criteria: [{field: last_name}, {field: addresses}]}"
    )
    homes = resolve(PEOPLE, "--rules", "rules.yaml")[0]["unified_household_id"]
    assert homes[0] == homes[2] != homes[1] == homes[3]
    assert resolve(PEOPLE.partition("02,")[0], "--rules", "rules.yaml")[0]["unified_household_id"][0] == homes[0]


def test_a_preset_is_chosen_by_name(resolve, tmp_path):
    resolve(PEOPLE, "--save-rules", "default.yaml")
    resolve(PEOPLE, "--rules", "salesforce", "--save-rules", "salesforce.yaml")
    assert (tmp_path / "default.yaml").read_text() != (tmp_path / "salesforce.yaml").read_text()


def test_a_rejected_row_is_kept_without_an_id_and_listed(resolve, tmp_path):
    rows, output = resolve(PEOPLE + ",Mia,Chen,,,,,\n")
    assert rows["unified_id"].is_null().to_list() == [False] * 4 + [True]
    assert "line 6: has no id" in output
    assert pl.read_csv(tmp_path / "out.rejects.csv").select("rejected_line", "first name").rows() == [(6, "Mia")]


def test_an_earlier_output_can_be_resolved_again(resolve):
    rows, _ = resolve(PEOPLE)
    assert resolve(rows.with_columns(unified_id=pl.lit("unified:x")).write_csv())[0].equals(rows)


def test_a_header_alone_gives_a_header(resolve):
    assert resolve("name,email\n", "--learn")[0].shape == (0, 3)


def test_a_header_cannot_steer_the_terminal(resolve):
    assert "\\x1b[2J[red]" in resolve("name,email,\x1b[2J[red]\nAda,a@example.com,1\n")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--out", "in.csv"), "overwrite"),
        (("--out", "out.doc"), "format"),
        (("--rules", "gone.yaml"), "preset"),
        (("--save-rules", "gone/rules.yaml"), "folder"),
        (("--map", "email"), "COLUMN=ROLE"),
        (("--date-order", "soon"), "dmy"),
        (("--truth", "person"), "no column"),
    ],
)
def test_a_bad_option_names_the_cause_and_writes_nothing(resolve, tmp_path, options, cause):
    with pytest.raises(InvalidInput, match=cause):
        resolve(PEOPLE, *options)
    assert [path.read_text() for path in tmp_path.iterdir()] == [PEOPLE]


def test_the_command_loads_neither_the_database_nor_the_language_model(tmp_path):
    (tmp_path / "in.csv").write_text(PEOPLE)
    command = [sys.executable, "-X", "importtime", KITHGRAPH, "resolve", "in.csv", "--out", "out.parquet"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "polars" in modules
    assert modules.isdisjoint({"neo4j", "spacy"})
    assert pl.read_parquet(tmp_path / "out.parquet").height == 4
