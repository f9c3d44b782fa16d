"""The steward's commands."""

import re

import polars as pl
import pytest

from tests.engine.identity.calls import PHONE, ada, chain, groups, links, person, profile, put


@pytest.fixture
def kithgraph(server, api):
    put(api, *chain())

    def command(*arguments, status=0):
        done = server.command(*arguments, space=api.space)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return command


def test_explain_shows_each_hop_with_its_values(kithgraph):
    output = kithgraph("explain", "a:1", "c:1")
    assert re.search(rf"a:1 - b:1.*ada@example.com.*b:1 - c:1.*{re.escape(PHONE)}", output, re.DOTALL)


def test_a_profiles_values_cannot_steer_the_terminal(api, kithgraph):
    put(api, person("d:1", "[red]\x1b[2JEve"))
    assert "[red]\\x1b[2JEve" in kithgraph("explain", "d:1")


def test_a_decision_is_listed_and_undone(api, kithgraph):
    id = re.search(r"undo (\w+)", kithgraph("decide", "different", "a:1", "c:1", "--note", "twins"))[1]
    assert len(groups(api)) > 1
    assert re.search(rf"{id}.*DIFFERENT.*twins", kithgraph("decide", "list"))
    kithgraph("decide", "undo", id)
    assert len(groups(api)) == 1


def test_publishing_previews_and_asks_first(api, kithgraph, tmp_path):
    (rules := tmp_path / "rules.yaml").write_text("rules: [{name: mail, criteria: [{field: emails}]}]")
    assert "0 merges, 1 splits" in kithgraph("rules", "publish", rules, status=1)
    assert len(groups(api)) == 1
    assert "version 2" in kithgraph("rules", "publish", rules, "--yes")
    assert len(groups(api)) == 2


def test_refusals_are_listed_in_words(api, kithgraph):
    put(api, ada("a:1", suffix="Sr"), ada("d:1", suffix="Jr"))
    assert "d:1" in kithgraph("refusals")


def test_export_writes_one_row_for_each_profile(api, kithgraph, tmp_path):
    kithgraph("export", out := tmp_path / "profiles.parquet")
    rows = pl.read_parquet(out).select("unified_id", "records", "emails").rows()
    assert rows == [(links(api)["a:1"], 3, profile(api, "a:1", "emails")["emails"])]
