import csv

import pytest

from tests.people import insights, recalled, remember, transcript

pytestmark = pytest.mark.usefixtures("helper")

CHAT = """customer_id,conversation_id,role,content,timestamp
7,old,user,I went to Paris last week. I live in Rome.,2023-05-24T10:00:00Z
7,old,agent,How lovely.,2023-05-24T10:00:05Z
7,old,user,yes,2023-05-24T10:00:09Z
"""


@pytest.fixture
def load(server, api, tmp_path):
    def load(*options, text=CHAT):
        (tmp_path / "chat.csv").write_text(text)
        rejects = "--rejects", tmp_path / "rejects.csv"
        return server.command("import", tmp_path / "chat.csv", *rejects, *options, space=api.space)

    return load


def test_an_imported_message_is_dated_by_its_own_time_and_displaces_nothing_newer(api, load):
    remember(api, "crm:7", "I live in Milan.")
    assert load("--source", "crm").returncode == 0
    assert insights(api, "crm:7", "MEMORY")[0]["startsAt"].startswith("2023-05")
    assert [each["value"] for each in insights(api, "crm:7", "FACT")] == ["Milan"]


def test_importing_again_stores_nothing_twice(api, load):
    load("--agent", "helper", "--no-wait")
    assert "0 stored, 3 already there" in load("--agent", "helper", "--no-wait").stdout
    assert [len(said) for said in transcript(api, "old").values()] == [3]
    assert "Paris" in recalled(api, "7", query="Paris")


def test_rows_for_someone_elses_conversation_go_to_the_rejects_file(api, load, tmp_path):
    remember(api, "crm:8", "mine", conversation="old", session="s")
    load("--source", "crm", "--no-wait", text=CHAT + "7,other,user,Hello,2023-06-01T10:00:00Z\n")
    with (tmp_path / "rejects.csv").open(encoding="utf-8-sig") as file:
        assert [row["rejected_line"] for row in csv.DictReader(file)] == ["2", "3", "4"]
    assert transcript(api, "old") == {"s": ["mine"]}
    assert list(transcript(api, "other").values()) == [["Hello"]]


def test_a_transcript_needs_a_source_or_an_agent(load):
    done = load()
    assert done.returncode == 1 and "--source" in done.stdout + done.stderr


def test_a_suppressed_persons_transcript_is_skipped(api, load):
    api('mutation { erase(individualId: "crm:7", suppress: true) { receipt } }')
    assert "suppressed: 3" in load("--source", "crm", "--no-wait").stdout
    assert api('{ individual(id: "crm:7") { id } }') is None
