import json
from datetime import UTC, datetime

import pytest

from kithgraph.engine.files import is_transcript, read_table, read_transcripts
from kithgraph.model.errors import InvalidInput
from kithgraph.model.mapping import ReadOptions

HEADER = "Customer ID,Conversation ID,Speaker,Text,Sent At\n"
NOON = datetime(2024, 3, 15, 12, tzinfo=UTC)


@pytest.fixture
def chat(write):
    return lambda rows, header=HEADER, **options: read_transcripts(write(header + rows), ReadOptions(**options))


def test_messages_come_in_order_of_time_with_their_roles(chat):
    file = chat(",c,Bot,Hello,2024-03-15T12:00:05Z\n007,c,Customer,Hi,2024-03-15T21:00:00+09:00\n")
    assert file.frame.select("owner_id", "role", "content").rows() == [("007", "USER", "Hi"), ("007", "AGENT", "Hello")]
    assert file.frame["timestamp"][0] == NOON


def test_a_time_without_an_offset_needs_a_zone(chat):
    row = "1,c,user,Hi,2024-03-15 13:00\n"
    assert "--time-zone" in chat(row).rejects["reason"][0]
    assert chat(row, time_zone="Europe/Rome").frame["timestamp"][0] == NOON
    with pytest.raises(InvalidInput, match="no time zone"):
        chat(row, time_zone="Rome")


def test_derived_ids_keep_a_repeated_answer_and_survive_a_longer_export(chat):
    header, rows = "user_id,chat_id,role,content\n", "1,c,user,yes\n1,c,user,yes\n"
    first = set(chat(rows, header).frame["message_id"])
    assert len(first) == 2
    assert first < set(chat(f"2,d,user,yes\n{rows}1,c,user,no\n", header).frame["message_id"])


def test_one_message_id_stands_for_one_message(chat):
    file = chat(
        "a,1,c,user,Hi\na,1,c,user,Hi\nb,1,c,user,Yes\nb,1,c,user,No\na,1,d,user,Bye\n",
        "id,owner,thread_id,role,text\n",
    )
    assert file.frame["content"].to_list() == ["Hi", "Bye"]
    assert file.rejects["line"].to_list() == [4, 5]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",c,user,Hi,2024-03-15T12:00Z", "owner"),
        ("null,c,user,Hi,2024-03-15T12:00Z", "owner"),
        ("1,,user,Hi,2024-03-15T12:00Z", "conversation"),
        ("1,c,Mia,Hi,2024-03-15T12:00Z", "role"),
        ("1,c,user, ,2024-03-15T12:00Z", "content"),
        ("1,c,user,Hi,noon", "time"),
        (f"1,c,user,{'x' * 100_001},2024-03-15T12:00Z", "characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_message_is_rejected_with_its_reason(chat, row, reason):
    file = chat(f"1,c,user,Hi,2024-03-15T11:00Z\n{row}\n")
    assert file.frame.height == 1
    assert reason in file.rejects["reason"][0]


def test_a_line_may_hold_a_whole_conversation(write):
    turns = [
        {"id": "m1", "role": "human", "content": [{"type": "text", "text": "Hi"}]},
        {"role": "assistant", "content": "Hello", "timestamp": "2024-03-15T12:01:00Z"},
    ]
    line = {"id": "c", "user": {"id": 7}, "channel": "web", "created_at": "2024-03-15T12:00:00Z", "turns": turns}
    table = read_table(write(json.dumps(line), "chat.jsonl"))
    frame = read_transcripts(table).frame
    assert is_transcript(table)
    assert frame.select("owner_id", "conversation_id", "channel", "content").rows() == [
        ("7", "c", "web", "Hi"),
        ("7", "c", "web", "Hello"),
    ]
    assert (frame["message_id"][0], frame["timestamp"].dt.minute().to_list()) == ("m1", [0, 1])


def test_a_missing_column_can_be_named(chat):
    with pytest.raises(InvalidInput, match="--map COLUMN=owner_id"):
        chat("1,c,user,Hi\n", "who,chat_id,role,text\n")
    assert chat("1,c,user,Hi\n", "who,chat_id,role,text\n", roles={"who": "owner_id"}).frame.height == 1


def test_a_list_of_people_is_no_transcript(write):
    assert not is_transcript(write("user_id,name,role,message\n1,Ada,admin,Call me\n"))
    assert is_transcript(write(HEADER))
