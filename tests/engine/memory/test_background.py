"""These start servers with other settings, so they have a Neo4j to themselves."""

import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from neo4j import GraphDatabase

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import Client, Server
from tests.people import eventually, insights, refusal, register, remember, transcript, user

BACKLOG = "{ extractionBacklog { waiting failed failedMessages { nodes { id extraction failure } } } }"
SEARCH = '{ searchMemory(agent: "helper", ownerId: "crm:1", query: "pet behaviour", roles: [USER], limit: 1) { text } }'


class Model(BaseHTTPRequestHandler):
    """Calls every message a fact, unless it is down or has a grudge against one of its words."""

    def do_POST(self):
        said = json.loads(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][1]["content"])
        self.server.asked.set()
        self.server.answering.wait()
        items = [{"type": "FACT", "text": said["message"], "quote": said["message"]}]
        reply = "nonsense" if self.server.grudge in said["message"] else json.dumps({"items": items})
        self.send_response(503 if self.server.down else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def own_address(home):
    with neo4j_address(Settings(home=home, neo4j_uri=None)) as address:
        yield address


@pytest.fixture(scope="module")
def home(quiet_home):
    return quiet_home


@pytest.fixture(scope="class")
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        yield model
        model.shutdown()


@pytest.fixture(scope="class")
def llm_server(home, own_address, model):
    with Server(home, llm_url=f"http://127.0.0.1:{model.server_port}/v1", llm_model="small") as server:
        yield server


class TestWithAnLlm:
    @pytest.fixture
    def api(self, llm_server, model):
        model.down, model.grudge, model.asked, model.answering = False, "walrus", threading.Event(), threading.Event()
        model.answering.set()
        api = llm_server.new_space()
        register(api)
        return api

    def test_work_waits_while_the_endpoint_is_down_and_nothing_is_lost(self, api, model):
        model.down = True
        refused = refusal(remember, api, "crm:1", "I keep bees.", conversation="c", session="s")
        assert (refused.code, transcript(api, "c")) == ("UNAVAILABLE", {"s": ["I keep bees."]})
        model.down = False
        assert eventually(lambda: insights(api, "crm:1"))[0]["text"] == "I keep bees."

    def test_a_message_that_keeps_failing_is_set_aside_and_blocks_nothing(self, api):
        remember(api, "crm:1", user("I keep a walrus.", id="bad"), "I keep bees.")
        backlog = api(BACKLOG)
        (failed,) = backlog["failedMessages"]["nodes"]
        assert (backlog["waiting"], failed["id"], failed["extraction"]) == (0, "bad", "FAILED")
        assert "JSON" in failed["failure"]
        assert [each["text"] for each in insights(api, "crm:1")] == ["I keep bees."]

    def test_words_erased_during_extraction_do_not_come_back_under_the_same_id(self, api, model):
        model.answering.clear()
        remember(api, "crm:1", user("I keep bees.", id="m"), conversation="c", wait=False)
        assert model.asked.wait(90)
        api('mutation { eraseMessage(conversationId: "c", messageId: "m") { messages } }')
        remember(api, "crm:1", user("I keep hens.", id="m"), conversation="c", wait=False)
        model.answering.set()
        assert [each["text"] for each in eventually(lambda: insights(api, "crm:1"))] == ["I keep hens."]

    def test_a_failed_message_can_be_replayed(self, api, model):
        remember(api, "crm:1", "I keep a walrus.")
        model.grudge = "nothing"
        assert api("mutation { replayFailedMessages }") == 1
        eventually(lambda: insights(api, "crm:1", "FACT"))
        assert api(BACKLOG)["failed"] == 0


def test_the_first_run_shows_an_admin_key_once_and_it_keeps_working(home, own_address):
    with Server(home, admin_key="") as first:
        (key,) = re.findall(r"kg_\S+", first.output)
    with Server(home, admin_key="") as second:
        assert "kg_" not in second.output
        assert Client(second.url, key)("{ agents { name } }") == []


def test_another_embedding_model_embeds_everything_again(home, own_address, tmp_path):
    with Server(home) as server:
        api = server.new_space()
        register(api)
        remember(api, "crm:1", "The invoice was wrong.", "Our puppy chews everything.", "It rained all week.")
    other = shutil.copytree(Downloads(Settings()).embedding_model(), tmp_path / "model")
    with (other / "tokenizer.json").open("a") as file:
        file.write("\n")

    with GraphDatabase.driver(own_address.uri, auth=(own_address.user, own_address.password)) as driver:

        def models():
            return {row[0] for row in driver.execute_query("MATCH (n:Message) RETURN n.embedder").records} - {None}

        before = models()
        with Server(home, embedding_model=other) as server:
            eventually(lambda: not models() & before)
            assert Client(server.url, api.key)(SEARCH) == [{"text": "Our puppy chews everything."}]
