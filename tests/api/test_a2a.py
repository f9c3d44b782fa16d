import asyncio
import json
import sys

import httpx
import pytest
from a2a.helpers.proto_helpers import get_message_text, new_data_part, new_text_part, new_url_part
from a2a.utils import errors

from tests.interfaces import a2a, a2a_send, bearer, run_page
from tests.people import new_key, register, remember, signed_in, transcript

ADA = {"agent": "helper", "owner_id": "crm:1"}
HELLO = {"skill": "remember", **ADA, "conversation_id": "c", "messages": [{"role": "USER", "content": "Hello"}]}


def rpc(api, method, params, version="1.0"):
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return httpx.post(f"{api.url}/a2a", json=body, headers=bearer(api) | {"A2A-Version": version}, timeout=120).json()


def test_the_card_is_public_and_its_examples_work(server, api):
    card = httpx.get(f"{server.url}/.well-known/agent-card.json", timeout=120).json()
    assert (card["supportedInterfaces"][0]["url"], list(card["securitySchemes"])) == (f"{server.url}/a2a", ["bearer"])
    assert [skill["id"] for skill in card["skills"]] == ["context", "recall", "remember", "handoff"]
    register(api, "support")
    register(api, "billing")
    remember(api, "crm:42", "Hi", agent="support", conversation="c1", session="s1")
    for skill in card["skills"]:
        assert a2a(api, **json.loads(skill["examples"][0]))


def test_the_page_runs(api, monkeypatch):
    remember(api, "crm:42", "I love kayaking.", agent=register(api, "support")["name"])
    assert "kayaking" in run_page("a2a.md", api, monkeypatch)["context"]


def test_an_anonymous_call_is_refused(server):
    message = {"messageId": "m", "role": "ROLE_USER", "parts": [{"data": ADA}]}
    body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
    assert httpx.post(f"{server.url}/a2a", json=body, headers={"A2A-Version": "1.0"}).status_code == 401


def test_plain_text_is_a_query_about_the_person_in_the_token_or_the_metadata(api, helper):
    remember(api, "crm:1", "I love kayaking.")
    reply = a2a_send(signed_in(api, "crm:1"), new_text_part("hobbies"), metadata={"agent": "helper"}, context_id="x")
    assert ("kayaking" in get_message_text(reply), reply.context_id) == (True, "x")
    recall = {"skill": "recall", "trace": "t", **ADA}
    assert "kayaking" in get_message_text(a2a_send(api, new_text_part("kayak"), metadata=recall))


def test_a_restricted_handoff_gives_the_receiver_only_the_conversation(api, helper):
    register(api, "billing")
    giver, taker = (new_key(api, "AGENT", agent=name) for name in ("helper", "billing"))
    remember(api, "crm:1", "I love kayaking.")
    said = [{"role": "USER", "content": "My invoice is wrong."}]
    session = a2a(giver, "remember", owner_id="crm:1", conversation_id="c", messages=said)
    ids = {"conversation_id": "c", "session_id": session["session_id"]}
    assert a2a(giver, "handoff", **ids, to_agent="billing", restricted=True)["agent"] == "billing"
    text = a2a(taker, "context", owner_id="crm:1", conversation_id="c", token_budget=500)["text"]
    assert ("invoice" in text, "kayaking" in text) == (True, False)


def test_a_message_that_comes_twice_is_acted_on_once(api, helper):
    for _ in range(2):
        a2a_send(api, new_data_part(HELLO), message_id="same")
    assert list(transcript(api, "c").values()) == [["Hello"]]


def test_refusals_carry_the_code(api, helper):
    for client, part, kind, code in [
        (api, new_data_part({"skill": "fly"}), errors.InvalidParamsError, "INVALID_INPUT"),
        (api, new_data_part([1]), errors.InvalidParamsError, "INVALID_INPUT"),
        (api, new_data_part(ADA | {"agent": "nobody"}), errors.InvalidParamsError, "NOT_FOUND"),
        (new_key(api, "READER"), new_data_part(HELLO), errors.InvalidRequestError, "FORBIDDEN"),
        (signed_in(api, "crm:2"), new_data_part(ADA), errors.InvalidRequestError, "FORBIDDEN"),
    ]:
        with pytest.raises(kind) as caught:
            a2a_send(client, part)
        assert caught.value.data["code"] == code
    with pytest.raises(errors.ContentTypeNotSupportedError):
        a2a_send(api, new_url_part(f"{api.url}/health"))


def test_there_are_no_tasks(api):
    assert rpc(api, "GetTask", {"id": "t"})["error"]["code"] == -32001
    assert rpc(api, "ListTasks", {})["result"]["tasks"] == []


def test_a_client_of_the_version_before_is_answered(api, helper):
    remember(api, "crm:1", "I love kayaking.")
    message = {"kind": "message", "messageId": "m", "role": "user", "parts": [{"kind": "data", "data": ADA}]}
    assert "kayaking" in rpc(api, "message/send", {"message": message}, "0.3")["result"]["parts"][0]["text"]


def test_without_the_library_the_card_says_how_to_install_it(monkeypatch):
    from kithgraph.api.a2a import agent_card

    monkeypatch.setitem(sys.modules, "a2a", None)
    answer = asyncio.run(agent_card(None))
    assert (answer.status_code, b"kithgraph[a2a]" in answer.body) == (501, True)
