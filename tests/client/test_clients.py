import asyncio
import inspect
import socket
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

import pytest

from kithgraph.client import (
    AsyncKithgraph,
    Conflict,
    Forbidden,
    InvalidInput,
    Kithgraph,
    KithgraphError,
    NotFound,
    RateLimited,
    Retry,
    Unauthenticated,
    Unavailable,
)
from tests.harness import Client
from tests.interfaces import loopback, run_page
from tests.library import RETURNS, collection, save
from tests.people import new_key, register, transcript

QUICK = Retry(first_wait=0.001)
ADA = {"first_name": "Ada", "last_name": "Byrne", "emails": ["ada@example.com"]}


def relay(api, headers, body):
    once = {"Idempotency-Key": headers["Idempotency-Key"]} if "Idempotency-Key" in headers else {}
    return 200, {}, Client(api.url, api.key, headers=once).post(body["query"], body["variables"])


def test_importing_it_loads_no_server_library():
    code = "import sys, kithgraph.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    heavy = {"neo4j", "starlette", "strawberry", "graphql", "spacy", "numpy", "polars", "onnxruntime", "langgraph"}
    assert heavy.isdisjoint(loaded)
    assert {name.split(".")[1] for name in loaded if name.startswith("kithgraph.")} == {"client", "model"}


def test_the_page_runs(api, monkeypatch):
    assert "peanuts" in run_page("client.md", api, monkeypatch)["context"].text


def test_memories_are_found_edited_and_forgotten(client):
    said = [{"role": "assistant", "content": "Hello"}, {"role": "user", "content": "I love kayaking.", "id": "m"}]
    session = client.remember("crm:1", "c", said, wait=True)
    hits = client.search("crm:1", "kayaking", since=datetime(2020, 1, 1, tzinfo=UTC))
    (message,) = (hit.said for hit in hits if hit.said and hit.said.role == "USER")
    assert (message.id, message.session_id, message.at.tzinfo) == ("m", session.id, UTC)

    note = client.add_memory("crm:1", "Owns a red canoe")
    assert client.correct_memory("crm:1", note.id, "Owns a green canoe").text == "Owns a green canoe"
    assert client.pin_memory("crm:1", note.id).pinned
    assert "green canoe" in str(client.context("crm:1"))
    client.forget("crm:1", note.id)
    assert "canoe" not in client.context("crm:1", "canoe").text


def test_a_session_is_handed_over_and_closed(api, client):
    register(api, "billing")
    taken = client.hand_off(client.remember("crm:1", "c", "My bill is wrong."), to_agent="billing", restricted=True)
    assert (taken.agent, taken.restricted, client.close_session(taken).status) == ("billing", True, "COMPLETED")


def test_people_are_resolved_identified_exported_and_erased(client):
    details = {"birth_date": date(1990, 2, 3), "addresses": [{"postal_code": "T12"}], "attributes": {"loyalty_tier": 2}}
    one, other = client.upsert(
        ADA | details | {"source": "crm", "source_id": "1"}, ADA | {"source": "web", "source_id": "1"}
    )
    assert one.unified_individual == other.unified_individual == client.profile("web:1")
    assert one.unified_individual.attributes == {"loyalty_tier": 2}
    client.remember("visitor", "c", "I love sailing.", wait=True)
    assert client.identify("visitor", email="ada@example.com").first_name == "Ada"
    assert client.variables("web:1")["customerName"] == "Ada Byrne"
    assert client.data_graph("AgenticIndividual", "crm:1")["birthDate"] == "1990-02-03"
    assert "sailing" in str(client.export_person("web:1"))
    assert client.erase("crm:1", whole_profile=True).messages == 1
    assert client.profile("web:1") is None


def test_knowledge_is_searched(api, client):
    collection(api)
    save(api, "returns", RETURNS)
    assert client.search_knowledge("refund", collections=["help"]).hits[0].citation.document_id == "returns"


def test_a_copy_on_behalf_of_someone_sees_only_them(client):
    client.add_memory("crm:1", "Keeps bees")
    client.add_memory("crm:2", "Keeps goats")
    confined = client.using(on_behalf_of=client.user_token("crm:1").token)
    assert ("bees" in confined.context("crm:1").text, confined.context("crm:2").text) == (True, "")
    assert "goats" in client.context("crm:2").text


def test_the_async_client_has_the_same_calls(api, client):
    async def talk():
        async with AsyncKithgraph(api.url, api.key, agent="helper") as other:
            assert inspect.signature(other.remember) == inspect.signature(client.remember)
            await asyncio.gather(*(other.remember(f"crm:{n}", f"c{n}", f"My number is {n}0{n}.") for n in range(3)))
            with pytest.raises(NotFound):
                await other.using(agent="nobody").context("crm:1")
            return await other.context("crm:2", conversation_id="c2")

    assert "202" in asyncio.run(talk()).text


def test_errors_carry_the_code_field_and_remedy(api, client):
    with pytest.raises(NotFound) as caught:
        client.using(agent="nobody").context("crm:1")
    error = caught.value
    assert (error.code, error.field, error.retryable) == ("NOT_FOUND", "agent", False)
    assert str(error) == f"No agent is named 'nobody'. {error.remedy}"
    with pytest.raises(InvalidInput) as caught:
        client.execute("{ nothing }")
    assert caught.value.code == "INVALID_QUERY"
    with pytest.raises(Unauthenticated):
        Kithgraph(api.url, "wrong").profile("crm:1")
    with pytest.raises(Forbidden):
        Kithgraph(api.url, new_key(api, "READER").key, agent="helper").remember("crm:1", "c", "Hi")


@pytest.mark.parametrize("value", [{"a": float("nan")}, {"a": {1}}, {"a": 2**64}, {"a": "\ud800"}])
def test_what_json_would_change_is_refused(value):
    with pytest.raises(InvalidInput):
        Kithgraph("http://127.0.0.1:1", "key", agent="a").put_item("1", (), "k", value)


@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_write_whose_answer_is_lost_is_done_once(api, helper, asynchronous):
    keys = []

    def lose_two_answers(headers, body):
        keys.append(headers["Idempotency-Key"])
        answer = relay(api, headers, body)
        return {1: None, 2: (502, {}, "Bad gateway")}.get(len(keys), answer)

    with loopback(lose_two_answers) as url:
        client = (AsyncKithgraph if asynchronous else Kithgraph)(url, "key", agent="helper", retry=QUICK)
        session = client.remember("crm:1", "c", "Once only.")
        session = asyncio.run(session) if asynchronous else session
    assert (len(keys), len(set(keys))) == (3, 1)
    assert transcript(api, "c") == {session.id: ["Once only."]}


def test_a_callers_own_idempotency_key_holds_across_calls(api, client):
    once = client.using(idempotency_key="turn-1")
    assert once.remember("crm:1", "c", "Hi") == once.remember("crm:1", "c", "Hi")
    with pytest.raises(Conflict):
        once.remember("crm:1", "c", "Something else")
    assert list(transcript(api, "c").values()) == [["Hi"]]


@pytest.mark.parametrize("as_date", [False, True])
def test_it_waits_as_long_as_the_server_asks(monkeypatch, as_date):
    waits = []
    monkeypatch.setattr("kithgraph.client.clients.time", type("Clock", (), {"sleep": waits.append}))
    after = format_datetime(datetime.now(UTC) + timedelta(seconds=40), usegmt=True) if as_date else "40"
    with loopback(lambda *_: (429, {"Retry-After": after}, "Slow down")) as url, pytest.raises(RateLimited):
        Kithgraph(url, "key").profile("crm:1")
    assert len(waits) == 3
    assert all(30 < wait < 41 for wait in waits)


@pytest.mark.parametrize("answer", [(429, {"Retry-After": "3600"}, ""), (404, {}, "Not here"), (200, {}, [])])
def test_it_gives_up_at_once_when_trying_again_cannot_help(answer):
    sent = []
    with loopback(lambda *_: sent.append(1) or answer) as url, pytest.raises(KithgraphError, match=str(answer[0])):
        Kithgraph(url, "key", retry=QUICK).profile("crm:1")
    assert sent == [1]


def test_a_server_that_is_down_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(Unavailable, match=f"{address} did not answer.*kithgraph serve"):
            Kithgraph(f"http://{address}", "key", retry=QUICK).profile("crm:1")
