"""One person's context through each interface, beside GraphQL: python -m benchmarks.interfaces"""

import argparse
import http.client
import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import httpx

from benchmarks.timing import print_table, side_by_side, spread
from kithgraph.client import Kithgraph
from kithgraph.client.langgraph import OWNER, RECALL, KithgraphStore
from tests.harness import Server
from tests.people import agent, new_key, register, remember, upsert, user

CONTEXT = """query($id: ID!, $query: String) {
  context(agent: "bench", ownerId: $id, query: $query) { id text tokens omitted errors { code graph path ageDays } }
}"""
WARM_UP = 15
NEWEST, LEGACY = "2026-07-28", "2025-11-25"
THINGS = [
    "tent",
    "kettle",
    "bicycle",
    "printer",
    "jacket",
    "camera",
    "mattress",
    "guitar",
    "blender",
    "lamp",
    "router",
    "kayak",
]
PLACES = ["Lisbon", "Oslo", "Nairobi", "Osaka", "Lima", "Perth", "Dublin", "Quebec"]
SAYINGS = (
    "I love my new {thing}, but the delivery to {place} took {number} days.",
    "Can you tell me whether order {number} for the {thing} has left {place}?",
    "I am going to {place} next month and want to hire a {thing} for {number} days.",
    "The {thing} that I bought in {place} stopped working after {number} hours.",
)


def saying(chance):
    words = {"thing": chance.choice(THINGS), "place": chance.choice(PLACES), "number": chance.randrange(2, 9999)}
    return chance.choice(SAYINGS).format(**words)


def load(api, person, messages, chance):
    upsert(api, f"crm:{person}", "Ada", f"Byrne{person}", f"{person}@example.com")
    for _ in range(messages // 10):
        turns = [each for _ in range(5) for each in (user(saying(chance)), agent("Let me look into that for you."))]
        remember(api, person, *turns, agent="bench")


def wire_calls(api):
    """Each interface's own request, all sent the same way, so that they differ only in the server's work."""
    connection = http.client.HTTPConnection(urlsplit(api.url).netloc, timeout=600)
    always = {"Authorization": f"Bearer {api.key}", "Content-Type": "application/json"}

    def send(path, body=None, **headers):
        connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), always | headers)
        return json.loads(connection.getresponse().read())

    def rpc(path, method, params, headers):
        return send(path, {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}, **headers)["result"]

    def mcp(version, person, query):
        call = {"name": "get_context", "arguments": {"owner_id": person, "query": query}}
        headers = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": version}
        if version == NEWEST:
            about = {"protocolVersion": version, "clientCapabilities": {}}
            call["_meta"] = {f"io.modelcontextprotocol/{name}": value for name, value in about.items()}
            headers |= {"Mcp-Method": "tools/call", "Mcp-Name": "get_context"}
        return rpc("/mcp", "tools/call", call, headers)["structuredContent"]["text"]

    def a2a(person, query):
        message = {"messageId": "m", "role": "ROLE_USER", "parts": [{"data": {"owner_id": person, "query": query}}]}
        return rpc("/a2a", "SendMessage", {"message": message}, {"A2A-Version": "1.0"})["message"]["parts"][0]["text"]

    def data360(person, query):
        asked = urlencode({"agent_id": "bench", "owner_id": person, "query": query, "token_budget": 2000})
        return send(f"/api/v1/agentic/context?{asked}")["userContext"]

    def foundry(person, query):
        asked = {"scope": person, "items": [{"role": "user", "content": query}]}
        return send("/memory_stores/default:search_memories?api-version=v1", asked)["memories"]

    return {
        "GraphQL": lambda *asked: send("/graphql", graphql(*asked))["data"]["context"]["text"],
        "Data 360 `/context`": data360,
        "Foundry `search_memories`": foundry,
        f"MCP {NEWEST}": lambda *asked: mcp(NEWEST, *asked),
        f"MCP {LEGACY}": lambda *asked: mcp(LEGACY, *asked),
        "A2A": a2a,
    }


def graphql(person, query):
    return {"query": CONTEXT, "variables": {"id": person, "query": query}}


def python_calls(api, people, chance):
    plain = httpx.Client(base_url=api.url, headers={"Authorization": f"Bearer {api.key}"}, timeout=600)
    client = Kithgraph(api.url, api.key, agent="bench")
    store = KithgraphStore(client, (OWNER,))
    for person in people:
        for key in range(10):
            store.put((person,), str(key), {"text": saying(chance)})
    return {
        "GraphQL, sent by httpx": lambda *asked: plain.post("/graphql", json=graphql(*asked)).json()["data"]["context"],
        "Python client": lambda *asked: client.context(*asked).text,
        "LangGraph `search` of RECALL": lambda person, query: store.search((person, RECALL), query=query),
        "LangGraph `search` of 10 items": lambda person, query: store.search((person,), query=query),
    }


def compare(calls, person, rounds, chance):
    """Each call has a question of its own, and its turn moves, so that none gains from the one before."""
    times = {name: [] for name in calls}

    def answered(call):
        return lambda _: call(person, saying(chance)) or sys.exit("An interface gave an empty answer.")

    for number in range(rounds + WARM_UP):
        order = {name: answered(calls[name]) for name in chance.sample(list(calls), len(calls))}
        for name, taken in side_by_side(order, [None], int(number < WARM_UP)).items():
            times[name] += taken
    floor = statistics.median(times["GraphQL"])
    return [[spread(each), f"{statistics.median(each) / floor:.2f}"] for each in times.values()]


def import_milliseconds():
    code = "import time; start = time.perf_counter(); import kithgraph.client; print(time.perf_counter() - start)"
    return 1000 * statistics.median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, nargs="+", default=[20, 400], help="each person's history")
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--home", type=Path, help="use this home's Neo4j, and not a new one")
    options, chance = parser.parse_args(), random.Random(1)

    with tempfile.TemporaryDirectory() as scratch, Server(options.home or scratch) as server:
        api, people = server.new_space(), [str(size) for size in options.messages]
        register(api, "bench", source="crm")
        for person in people:
            load(api, person, int(person), chance)
        key = new_key(api, "AGENT", agent="bench")
        calls = wire_calls(key) | python_calls(key, people, chance)
        columns = [compare(calls, person, options.rounds, chance) for person in people]
    header = ["Median / p95 / p99, ms", *(each for size in people for each in (f"{size} messages", "Ratio"))]
    rows = zip(calls, *columns, strict=True)
    print_table(header, [[name, *(cell for pair in pairs for cell in pair)] for name, *pairs in rows])
    print(f"Importing the client: {import_milliseconds():.0f} ms")


if __name__ == "__main__":
    main()
