"""Every way in reaches the same memory, on any worker; and the examples run."""

import asyncio
import itertools
import shutil
import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest
from azure.ai.projects import AIProjectClient
from azure.core.credentials import AzureKeyCredential
from azure.core.pipeline.policies import AzureKeyCredentialPolicy

from kithgraph.client import Kithgraph
from kithgraph.client.langgraph import OWNER, RECALL, KithgraphStore
from tests.harness import Client, Server
from tests.interfaces import NO_TLS, ROOT, Mcp, a2a, bearer, loopback, mcp_session
from tests.people import eventually, new_key, recalled, register, remember, split_off, upsert

LOVES = {
    "graphql": "chess",
    "data360": "falconry",
    "foundry": "origami",
    "mcp": "astronomy",
    "a2a": "pottery",
    "client": "fencing",
    "langgraph": "beekeeping",
}


class Ways:
    """Each interface through its stock client, as one agent whose owner ids are those of the source `crm`."""

    def __init__(self, api):
        key = AzureKeyCredential(api.key)
        policy = AzureKeyCredentialPolicy(key, "Authorization", prefix="Bearer")
        self.foundry = AIProjectClient(api.url, key, authentication_policy=policy).beta.memory_stores
        definition = {"kind": "default", "chat_model": "none", "embedding_model": "none"}
        self.foundry.create({"name": "shared", "definition": definition, "metadata": {"scope_source": "crm"}})
        register(api, source="crm", store="shared")
        self.api = new_key(api, "AGENT", agent="helper")
        headers = bearer(self.api) | {"agent_id": "helper"}
        self.rest = httpx.Client(base_url=f"{api.url}/api/v1/agentic", headers=headers, timeout=120, verify=NO_TLS)
        self.client = Kithgraph(api.url, self.api.key, agent="helper")
        self.store = KithgraphStore(self.client, (OWNER,))

    def write(self, way, owner, text):
        conversation, said = f"{way}-{owner}", [{"role": "USER", "content": text}]
        match way:
            case "graphql":
                remember(self.api, owner, text)
            case "data360":
                entry = {"participantId": owner, "type": "user_message", "category": "Message", "content": text}
                for path, body in [
                    ("sessions", {"sessionId": "s", "conversationOwnerId": owner}),
                    ("entries", {"sessionId": "s", "entries": [entry]}),
                    ("sessions/s/close", {}),
                ]:
                    self.rest.post(f"/conversations/{conversation}/{path}", json=body).raise_for_status()
            case "foundry":
                self.foundry.begin_update_memories("shared", scope=owner, items=text, update_delay=0).result()
            case "mcp":
                Mcp(self.api)("remember", owner_id=owner, text=text)
            case "a2a":
                a2a(self.api, "remember", owner_id=owner, conversation_id=conversation, messages=said, wait=True)
            case "client":
                self.client.remember(owner, conversation, said, wait=True)
            case "langgraph":
                self.store.put((owner, "hobbies"), owner, {"text": text})

    def read(self, owner):
        options, hobbies = {"agent_id": "helper", "owner_id": owner}, " ".join(LOVES.values())
        found = self.foundry.search_memories("shared", scope=owner, items=hobbies, options={"max_memories": 50})
        return {
            "graphql": recalled(self.api, owner),
            "data360": self.rest.get("/context", params=options).raise_for_status().text,
            "foundry": " ".join(each.memory_item.content for each in found.memories),
            "mcp": Mcp(self.api)("get_context", owner_id=owner)["text"],
            "a2a": a2a(self.api, "context", owner_id=owner)["text"],
            "client": self.client.context(owner).text,
            "langgraph": str([each.value for each in self.store.search((owner, RECALL))]),
        }


def test_what_any_interface_writes_every_other_reads_across_a_merge_and_a_split(api):
    ways = Ways(api)
    for way, hobby in LOVES.items():
        ways.write(way, "1", f"I love {hobby}.")
    everything, nothing = {way: set(LOVES) for way in LOVES}, {way: set() for way in LOVES}

    def seen_by(owner):
        return {reader: {way for way in LOVES if LOVES[way] in text} for reader, text in ways.read(owner).items()}

    assert (seen_by("1"), seen_by("2")) == (everything, nothing)
    upsert(api, "crm:1")
    upsert(api, "crm:2")
    assert seen_by("2") == everything
    split_off(api, "crm:2")
    assert (seen_by("1"), seen_by("2")) == (everything, nothing)


@pytest.fixture(scope="module")
def site_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def other_worker(server, site_port):
    with Server(server.home, "--no-background", allowed_origins=f"http://127.0.0.1:{site_port}") as running:
        yield running


@pytest.mark.parametrize(("mode", "is_newest"), [("auto", True), ("legacy", False)])
def test_one_mcp_session_goes_back_and_forth_between_two_workers(api, helper, other_worker, mode, is_newest):
    ports, used = itertools.cycle(httpx.URL(each.url).port for each in (api, other_worker)), []

    async def take_turns(request):
        used.append(next(ports))
        request.url = request.url.copy_with(port=used[-1])

    async def talk():
        person = {"Kithgraph-Agent": "helper", "Kithgraph-Owner": "crm:1"}
        async with mcp_session(api, mode, person, event_hooks={"request": [take_turns]}) as client:
            assert (client.protocol_version >= "2026") == is_newest
            await client.list_tools()
            for hobby in ("chess", "rowing"):
                await client.call_tool("remember", {"text": f"Enjoys {hobby}"})
                for _ in range(2):
                    assert hobby in (await client.call_tool("get_context", {})).content[0].text

    asyncio.run(talk())
    assert len(set(used)) == 2


def test_the_chat_example_gives_the_model_what_was_said_before(server, api):
    prompts = []

    def model(_, body):
        prompts.append(body["messages"][0]["content"])
        return 200, {}, {"choices": [{"index": 0, "message": {"role": "assistant", "content": "Noted."}}]}

    remember(api, "crm:1", "I'm allergic to peanuts.", agent=register(api)["name"])
    with loopback(model) as url:
        settings = {"KITHGRAPH_URL": api.url, "KITHGRAPH_KEY": api.key, "OPENAI_BASE_URL": url, "OPENAI_API_KEY": "x"}
        output = subprocess.check_output(
            [sys.executable, ROOT / "examples/chat.py", "any", "crm:1"],
            input="I love kayaking.\nWhat should I do today?\n",
            env=server.environment | settings,
            text=True,
        )
    assert output.count("Noted.") == 2
    assert [("peanuts" in each, "kayaking" in each) for each in prompts] == [(True, False), (True, True)]
    assert "kayaking" in recalled(api, "crm:1")


def test_the_browser_example_shows_and_forgets_one_persons_memories(server, api, helper, other_worker, site_port):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    upsert(api, "crm:1")
    client, markup = Kithgraph(api.url, api.key, agent="helper"), "Writes <b>bold</b> letters"
    client.add_memory("crm:1", markup)
    client.add_memory("crm:2", "Keeps goats")
    site = subprocess.Popen(
        [sys.executable, ROOT / "examples/browser/server.py", "helper", "crm:1", str(site_port)],
        env=server.environment | {"KITHGRAPH_URL": other_worker.url, "KITHGRAPH_KEY": api.key},
    )

    def is_up():
        assert site.poll() is None
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", site_port)):
            return True

    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    try:
        with sync_playwright() as playwright:
            flags = ["--no-first-run", *(f"--disable-{each}" for each in quiet)]
            page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
            eventually(is_up)
            with page.expect_request(lambda request: request.url.endswith("/graphql")) as asked:
                page.goto(f"http://127.0.0.1:{site_port}")
            expect(page.locator("li span")).to_have_text([markup], timeout=60_000)
            page.get_by_role("button", name="Forget").click()
            expect(page.get_by_role("status")).to_have_text("Nothing.", timeout=60_000)
            token = asked.value.headers["authorization"].removeprefix("Bearer ")
    finally:
        site.terminate()
        site.wait()
    assert ("bold" in recalled(api, "crm:1"), recalled(Client(api.url, token), "crm:2")) == (False, "")
