"""On a cluster of real worker processes, `resolve` writes and says just what one process does."""

import gzip
import os
import signal
import socket

import polars as pl
import pytest
from distributed import Client
from typer.testing import CliRunner

from benchmarks.distributed import local_cluster
from benchmarks.people import generate
from kithgraph.api.cli.main import app
from kithgraph.engine.batch import load_rules, read_labelled, resolve_file
from kithgraph.engine.distributed import Job, open_cluster
from kithgraph.engine.distributed.cluster import Build, _checked
from kithgraph.model.errors import InvalidInput, Unavailable
from kithgraph.model.mapping import ReadOptions
from kithgraph.model.rules import MatchRule
from kithgraph.resolution.learning import sample
from kithgraph.resolution.rulesets import dump_ruleset, preset

HOUSEHOLD = MatchRule(name="home", criteria=[{"field": "last_name"}, {"field": "addresses"}])


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def compare(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, out, *options):
        result = CliRunner().invoke(app, ["resolve", name, "--out", out, *options], catch_exceptions=False)
        files = {path.name: path.read_bytes() for path in tmp_path.glob("out.*")}
        if out.endswith(".parquet"):
            files[out] = pl.read_parquet(out).to_dicts()
        for path in tmp_path.glob("out.*"):
            path.unlink()
        return result.output, files

    def compare(name, out, size, *options):
        alone = run(name, out, *options)
        assert run(name, out, *options, "--scheduler", address, "--partition-size", str(size)) == alone
        assert not list(tmp_path.glob(".*"))
        return alone

    return compare


def crowd(count):
    """With a phone number that is overused in the whole file, though in no one part of it."""
    people, row = generate(count, seed=3), pl.int_range(pl.len())
    return people.with_columns(
        phone=pl.when(row % (count // 15) == 0).then(pl.lit("+1 415 867 2301")).otherwise("phone")
    )


def test_vetoes_overused_values_and_households_come_out_the_same(compare, tmp_path):
    crowd(2_400).write_csv("in.csv")
    (tmp_path / "rules.yaml").write_text(dump_ruleset(preset("default").model_copy(update={"household": HOUSEHOLD})))
    said, files = compare("in.csv", "out.csv", 600, "--truth", "entity", "--rules", "rules.yaml")
    for text in ("15  phones ending", "veto:", "Junk values", "Pairwise precision"):
        assert text in said
    assert b"unified_household_id" in files["out.csv"]


def test_the_same_rule_is_learnt_from_a_sample(address, compare, monkeypatch):
    def sample_fewer(size):
        from kithgraph.resolution.learning import sample

        sample.SAMPLED = size

    usual = sample.SAMPLED
    monkeypatch.setattr(sample, "SAMPLED", 1_500)
    crowd(2_400).with_columns(pl.col("id").cast(pl.Int64)).write_parquet("in.parquet")
    with Client(address, set_as_default=False) as client:
        client.run(sample_fewer, 1_500)
        _, files = compare("in.parquet", "out.parquet", 800, "--ignore", "entity", "--learn", "--save-rules", "out.yml")
        client.run(sample_fewer, usual)
    assert b"learnt:" in files["out.yml"]


def test_rows_far_apart_are_read_as_one_file(compare, tmp_path):
    """Repeated ids, a date order that one row proves, line breaks in cells, and rows to reject."""
    people = generate(300).drop("entity").with_columns(birth_date=pl.lit("03/04/1980"), note=pl.lit('a\n"b"\nc'))
    late = people.head(3).with_columns(first_name=pl.Series([people["first_name"][0], "Other", "Ann"]))
    late = late.with_columns(id=pl.Series(["1", "2", "new"]), birth_date=pl.Series(["03/04/1980", None, "25/04/1980"]))
    text = "Customers\n\n" + pl.concat([people, late]).write_csv() + "too,few\n"
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    said, files = compare("in.csv.gz", "out.json", 100, "--encoding", "utf-16")
    assert "(dmy)" in said
    assert "older version of one: 1." in said
    assert pl.read_csv(files["out.rejects.csv"])["rejected_line"].to_list() == [7, 907, 913]


def test_rows_without_ids_get_the_same_ones(compare, tmp_path):
    people = generate(200).drop("id", "entity")
    bare = '{"first_name": "Ann", "last_name": "Lee"}\n'
    (tmp_path / "in.jsonl").write_text(bare + people.write_ndjson() + bare + '{"first_name": "Bo", "late": "1"}\n')
    _, files = compare("in.jsonl", "out.jsonl", 150)
    assert pl.read_ndjson(files["out.jsonl"], infer_schema_length=None)["unified_id"].str.ends_with("-2").sum() == 1


def test_a_file_with_only_a_header_is_written_back(compare, tmp_path):
    (tmp_path / "in.csv").write_text("id,email\n")
    assert compare("in.csv", "out.csv", 100)[1] == {"out.csv": b"id,email,unified_id\n"}


def test_a_workers_complaint_reaches_the_user(address, tmp_path):
    (tmp_path / "in.csv").write_text("id,birth date\n1,03/04/1980\n")
    with pytest.raises(InvalidInput, match=r"in\.csv, line 2"), open_cluster(address, tmp_path, print) as opened:
        Job(*opened, tmp_path / "in.csv", "file", ReadOptions(), None, 100)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_killed_worker_changes_nothing(address, tmp_path):
    path, options, rules = tmp_path / "in.csv", ReadOptions(ignore=("entity",)), load_rules("default")
    crowd(2_400).write_csv(path)
    with Client(address, set_as_default=False) as client:
        pids, killed = client.run(os.getpid), []

        def kill_a_busy_one(step):
            if step.startswith("Scoring: 1 of"):
                tasks = client.processing()
                killed.append(pids[max(tasks, key=lambda worker: len(tasks[worker]))])
                os.kill(killed[0], signal.SIGKILL)

        with open_cluster(address, tmp_path, kill_a_busy_one) as opened:
            resolved = Job(*opened, path, "file", options, None, 600).resolve(rules)
            rows = pl.concat(map(pl.read_ipc, resolved.rows))
    assert killed
    assert rows.equals(resolve_file(read_labelled(path, "file", options, None)[0], rules).rows)


@pytest.mark.parametrize(
    ("change", "folder", "remedy"),
    [({"seed": 1}, ".", "PYTHONHASHSEED"), ({"polars": "0.1"}, ".", "same versions"), ({}, "unshared", "--scratch")],
)
def test_a_worker_that_is_unlike_the_others_refuses_to_work(tmp_path, change, folder, remedy):
    with pytest.raises(InvalidInput, match=remedy):
        _checked(Build.here()._replace(**change), tmp_path / folder, None)


def test_a_missing_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("kithgraph.engine.distributed.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(Unavailable, match=address), open_cluster(address, tmp_path, print):
            pass
