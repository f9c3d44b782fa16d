"""`kithgraph import` of people."""

import asyncio

import pytest

from benchmarks.people import generate
from kithgraph.engine.engine import open_engine
from kithgraph.engine.files import read_records, read_table
from kithgraph.engine.identity import batches
from kithgraph.engine.settings import Settings
from kithgraph.model.mapping import ReadOptions
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset, parse_ruleset
from tests.engine.identity.calls import ada, conversations, events, groups, links, overused, person, profile, put
from tests.people import remember


@pytest.fixture
def load(server, api, tmp_path):
    def load(text, *options, status=0):
        (path := tmp_path / "people.csv").write_text(text)
        rejects = tmp_path / "rejects.csv"
        done = server.command("import", path, "--source", "crm", "--rejects", rejects, *options, space=api.space)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return load


def test_a_file_is_resolved_with_the_stored_records_and_bad_rows_are_set_aside(api, load, tmp_path):
    put(api, ada("web:1"))
    output = load(
        "id,first_name,last_name,email,who\n007,Ada,Byrne,ada@example.com,a\n8,Bob,Marsh,,b\n,No,Id,,c\n",
        "--truth",
        "who",
    )
    assert groups(api) == [["crm:007", "web:1"], ["crm:8"]]
    assert "2 new" in output
    assert "precision 1.0000" in output
    assert profile(api, "crm:8", "attributes") == {"attributes": {}}
    assert "No" in (tmp_path / "rejects.csv").read_text()


def test_a_source_remembers_its_mapping_and_an_older_row_replaces_nothing(api, load):
    roles = ("--map", "k=id", "--map", "n=first_name", "--map", "t=updated_at")
    load("k,n,t\n1,Ada,2024-01-01T00:00:00Z\n2,Bob,2024-01-01T00:00:00Z\n", *roles)
    output = load("k,n,t\n1,Old,2023-01-01T00:00:00Z\n2,Robert,2025-01-01T00:00:00Z\n")
    assert [profile(api, id, "firstName")["firstName"] for id in ("crm:1", "crm:2")] == ["Ada", "Robert"]
    assert "1 skipped as older" in output


def test_memory_stays_with_its_person_when_a_file_without_ids_is_sorted_anew(api, helper, load):
    load("first_name,last_name\nAda,Byrne\nBob,Marsh\n")
    before = links(api)
    names = {profile(api, id, "firstName")["firstName"]: id for id in before}
    remember(api, names["Ada"], "Hello", conversation="hers", wait=False)
    assert "2 unchanged" in load("first_name,last_name\nBob,Marsh\nAda,Byrne\n")
    assert links(api) == before
    assert (conversations(api, names["Ada"]), profile(api, names["Ada"], "firstName")) == (
        ["hers"],
        {"firstName": "Ada"},
    )


def test_a_snapshot_deletes_absent_records_only_once_confirmed(api, load):
    put(api, person("crm:1", "Ada"), person("crm:2", "Bob"), person("crm2:1", "Cy"))
    text = "id,first_name\n1,Ada\n3,Di\n"
    assert "crm:2" in load(text, "--snapshot", status=1)
    assert set(links(api)) == {"crm:1", "crm:2", "crm2:1"}
    load(text, "--snapshot", "--yes")
    assert set(links(api)) == {"crm:1", "crm:3", "crm2:1"}


def test_an_unreadable_file_changes_nothing(api, load):
    assert "Error:" in load("", "--rules", "salesforce", status=1)
    assert (links(api), api("{ ruleset { version } }")) == ({}, {"version": 1})


def test_learning_publishes_the_rule_that_the_import_then_follows(api, load, tmp_path):
    load(generate(600, seed=1).drop("entity").write_csv(), "--learn")
    rules = parse_ruleset(api("{ ruleset { yaml } }")["yaml"])
    assert rules.learnt
    assert groups(api) == Matcher(rules).resolve(read_records(tmp_path / "people.csv", "crm").frame).groups


def test_an_interrupted_import_in_batches_ends_as_one_batch_run_without_a_split(server, api, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 60)
    people = generate(500, seed=2).drop("entity")
    people[list(range(0, 500, 10)), "phone"] = "+1 415 555 2671"
    people.write_csv(path := tmp_path / "people.csv")

    def interrupt(progress):
        if progress.done > 200:
            raise InterruptedError

    async def import_twice():
        async with open_engine(Settings(home=server.home, neo4j_uri=None)) as engine:
            caller, importing = await engine.access.local_caller(api.space), engine.identity.importing
            file = await importing.read(caller, read_table(path), "crm", ReadOptions())
            with pytest.raises(InterruptedError):
                await importing.load(caller, "crm", file, interrupt)
            return file.frame, await importing.load(caller, "crm", file)

    frame, tally = asyncio.run(import_twice())
    fresh = Matcher(default_ruleset()).resolve(frame)
    assert tally.created and tally.unchanged
    assert groups(api) == fresh.groups
    assert len(overused(api)) == len(fresh.overused) > 0
    assert events(api) == []
