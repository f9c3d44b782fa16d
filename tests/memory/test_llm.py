import json
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kithgraph.memory.extraction import Utterance
from kithgraph.memory.extraction.llm import LlmExtractor
from kithgraph.model.errors import KithgraphError, Unavailable
from kithgraph.model.stores import Parameter, Store
from kithgraph.model.turns import Role, Turn

STORE = Store(name="default")
ROME = {"type": "FACT", "text": "I live in Rome", "quote": "live in Rome", "slot": "residence", "value": "Rome"}


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        body = json.dumps({"choices": [{"message": {"content": json.dumps(self.server.reply)}}]}).encode()
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def endpoint():
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.requests, server.status, server.reply = [], 200, {"items": []}
        server.extractor = LlmExtractor(f"http://127.0.0.1:{server.server_port}/v1", "small", None)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def turn(text, role=Role.USER):
    return Turn("key", "id", "c", "s", 0, role, "bot", text, datetime(2024, 1, 1, tzinfo=UTC))


def extract(endpoint, text, store=STORE, role=Role.USER):
    return endpoint.extractor.extract([Utterance(turn(text, role), None, store)])[0]


def test_an_item_becomes_a_statement_that_cites_its_quote(endpoint):
    endpoint.reply = {"items": [ROME]}
    [fact] = extract(endpoint, "Hello. I live in Rome.")
    assert (fact.slot, fact.citations[0].start, fact.citations[0].end) == ("residence", 9, 21)
    assert fact.extractor == endpoint.extractor.version


@pytest.mark.parametrize(
    "item",
    [
        ROME | {"quote": "I am a pilot"},
        ROME | {"quote": "I live in Oslo"},
        ROME | {"type": "SUMMARY"},
        ROME | {"strength": 7},
        ROME | {"text": "I have diabetes"},
        ROME | {"type": "PARAMETER", "slot": "Tier", "value": "Tin"},
        "nonsense",
    ],
)
def test_an_invented_invalid_or_excluded_item_is_dropped(endpoint, item):
    tier = Parameter(name="Tier", description="Level", allowed_values=["Gold"])
    store = Store(name="s", excluded_topics=["health"], parameters=[tier])
    endpoint.reply = {"items": [item]}
    assert extract(endpoint, "I live in Rome.\n> I live in Oslo", store) == []


def test_secrets_and_agents_turns_are_never_sent(endpoint):
    extract(endpoint, "I live in Taiwan", role=Role.AGENT)
    extract(endpoint, "I live in Rome. My password is hunter2.")
    [request] = endpoint.requests
    assert "hunter2" not in request


@pytest.mark.parametrize("status", [401, 429, 503])
def test_a_failing_endpoint_makes_the_work_wait(endpoint, status):
    endpoint.status = status
    with pytest.raises(Unavailable):
        extract(endpoint, "I live in Rome")


def test_a_malformed_reply_is_a_failure_of_that_message(endpoint):
    endpoint.reply = "Sorry, I cannot."
    with pytest.raises(KithgraphError) as failure:
        extract(endpoint, "I live in Rome")
    assert not failure.value.retryable


def test_a_summary_must_quote_the_owner(endpoint):
    turns = [turn("I need a refund for my boots")]
    endpoint.reply = {"summary": "Wants a refund.", "quotes": ["need a refund"]}
    assert endpoint.extractor.summarise(turns, [], STORE).text == "Wants a refund."
    endpoint.reply = {"summary": "Wants a pony.", "quotes": ["a pony"]}
    with pytest.raises(KithgraphError):
        endpoint.extractor.summarise(turns, [], STORE)
