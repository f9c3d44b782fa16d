from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import Client
from tests.people import refusal, remember, transcript, upsert

pytestmark = pytest.mark.usefixtures("helper")


def keyed(api, key="first"):
    return Client(api.url, api.key, headers={"Idempotency-Key": key})


def test_a_message_without_an_id_sent_many_times_at_once_is_stored_once(api):
    client = keyed(api)
    with ThreadPoolExecutor(5) as pool:
        sessions = list(pool.map(lambda _: remember(client, "1", "Hi", conversation="c", wait=False), range(5)))
    assert transcript(api, "c") == {sessions[0]["id"]: ["Hi"]}
    assert all(session == sessions[0] for session in sessions)


def test_a_late_retry_does_not_undo_a_newer_write(api):
    first = upsert(keyed(api), "crm:1", "Ada")
    upsert(api, "crm:1", "Adeline")
    assert upsert(keyed(api), "crm:1", "Ada") == first
    assert api('{ unifiedIndividual(id: "crm:1") { firstName } }') == {"firstName": "Adeline"}


def test_a_retried_erasure_gives_its_first_receipt_and_erases_nothing_more(api):
    erase = 'mutation { erase(individualId: "crm:1") { messages receipt } }'
    remember(api, "crm:1", "Hi")
    first = keyed(api)(erase)
    remember(api, "crm:1", "Back again", "Yes", conversation="c", session="s")
    assert keyed(api)(erase) == first
    assert transcript(api, "c") == {"s": ["Back again", "Yes"]}


def test_a_retried_memory_is_the_same_insight(api):
    add = 'mutation { addMemory(agent: "helper", ownerId: "1", text: "Uses the side door") { id text } }'
    assert keyed(api)(add) == keyed(api)(add)


def test_the_same_key_with_another_request_is_refused(api):
    remember(keyed(api), "1", "Hi", conversation="c")
    assert refusal(remember, keyed(api), "1", "Bye", conversation="c").code == "CONFLICT"


def test_the_writes_of_one_request_share_its_key(api):
    one = 'openSession(agent: "helper", ownerId: "1", conversationId: "c") { id }'
    first, again = (keyed(api)(f"mutation {{ a: {one} b: {one} }}") for _ in range(2))
    assert first == again and len(transcript(api, "c")) == 2


def test_a_refused_write_does_not_use_up_its_key(api):
    refusal(remember, keyed(api), "1", "Hi", agent="stranger")
    assert remember(keyed(api), "1", "Hi")


def test_a_receipt_holds_neither_the_key_nor_any_content(api, cypher):
    remember(keyed(api, "gazebo-key"), "gazebo", "I love gazebos.", conversation="gazebo")
    receipts = [dict(row["n"]) for row in cypher("MATCH (n:Receipt) RETURN n")]
    assert receipts and "gazebo" not in str(receipts)
