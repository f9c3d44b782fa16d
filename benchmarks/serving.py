"""`context` and `remember` over HTTP, beside the bare stack on the same Neo4j: python -m benchmarks.serving"""

import argparse
import gzip
import itertools
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from neo4j import GraphDatabase

from benchmarks import bare
from benchmarks.timing import print_table, resident_megabytes, side_by_side, spread
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import Client, Server
from tests.people import new_key

CONTEXT = 'query($id: ID!, $query: String) { context(agent: "bench", ownerId: $id, query: $query) { text } }'
REMEMBER = """mutation($id: ID!, $conversation: ID!, $content: String!) {
  remember(agent: "bench", ownerId: $id, conversationId: $conversation,
           messages: [{role: USER, content: $content}]) { id }
}"""
BARE_CONTEXT = "query($id: String!, $query: String!) { context(id: $id, query: $query) }"
BARE_STORE = "mutation($id: String!, $content: String!) { store(id: $id, content: $content) }"
# With more messages than this, a history is over the default budget, so ranking decides what is served.
LONG_HISTORY = 120


def history_sizes(people, messages, chance):
    """As uneven as real customers': most say little, and a few say a great deal."""
    weights = [chance.lognormvariate(0, 1.3) for _ in range(people)]
    sizes = [2] * people
    for person in chance.choices(range(people), weights, k=messages // 2 - people):
        sizes[person] += 2
    return sizes


def write_history(path, dialogues, sizes):
    endless = itertools.cycle(dialogues)
    with path.open("w") as file:
        for person, size in enumerate(sizes):
            for number in itertools.count():
                turns = next(endless)[:size]
                for turn in turns:
                    row = {"owner_id": str(person), "conversation_id": f"{person}-{number}", "role": turn["role"]}
                    day = f"2026-{number // 28 % 12 + 1:02}-{number % 28 + 1:02}T12:00:00Z"
                    print(json.dumps(row | {"content": turn["text"], "timestamp": day}), file=file)
                if not (size := size - len(turns)):
                    break


def load(server, dialogues, sizes):
    records = [
        {
            "source": "crm",
            "sourceId": str(n),
            "firstName": "Pat",
            "lastName": f"Lee{n}",
            "emails": [f"p{n}@example.com"],
        }
        for n in range(len(sizes))
    ]
    for start in range(0, len(records), 500):
        upsert = "mutation($records: [IndividualInput!]!) { upsertIndividuals(individuals: $records) { id } }"
        server.admin(upsert, records=records[start : start + 500])
    write_history(server.home / "history.jsonl", dialogues, sizes)
    start = time.perf_counter()
    done = server.command("import", server.home / "history.jsonl", "--source", "crm", "--agent", "bench")
    assert done.returncode == 0, done.stderr
    print(f"Stored, extracted and embedded {sum(sizes) / (time.perf_counter() - start):,.0f} messages a second")


@contextmanager
def bare_stack(server):
    with (
        neo4j_address(Settings(home=server.home, neo4j_uri=None)) as address,
        GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver,
        driver.session() as session,
    ):
        session.run(bare.SCHEMA).consume()
        if not session.run("MATCH (n:BarePerson) RETURN n LIMIT 1").single():
            session.run(bare.COPY).consume()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "benchmarks.bare", str(port)], env=server.environment) as process:
        try:
            while process.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
                time.sleep(0.2)
            yield Client(f"http://127.0.0.1:{port}", "")
        finally:
            process.terminate()


def measure(agent, floor, unguarded, sizes, texts, chance, rounds):
    def compare(title, ours, theirs, people, warm_up):
        inputs = [(person, next(texts)) for person in people]
        times = side_by_side({"ours": lambda x: ours(*x), "theirs": lambda x: theirs(*x)}, inputs, warm_up)
        ratio = statistics.median(times["ours"]) / statistics.median(times["theirs"])
        return title, spread(times["ours"]), spread(times["theirs"]), f"{ratio:.2f}"

    def read(client):
        return lambda person, text: client(CONTEXT, id=f"crm:{person}", query=text)

    def bare_read(person, text):
        floor(BARE_CONTEXT, id=f"crm:{person}", query=text)

    def write(person, text):
        agent(REMEMBER, id=f"crm:{person}", conversation=f"{person}-0", content=text)

    def bare_write(person, text):
        floor(BARE_STORE, id=f"crm:{person}", content=text)

    everyone = chance.sample(range(len(sizes)), len(sizes))
    met = everyone[: rounds * 2]
    talkers = [person for person in everyone if sizes[person] > LONG_HISTORY] or everyone[:50]
    long = talkers + chance.choices(talkers, k=rounds // 2)
    yield compare("`context`, anyone, not yet cached", read(agent), bare_read, met, len(met) // 2)
    yield compare("`context`, anyone, cached", read(agent), bare_read, chance.choices(met, k=rounds), 0)
    yield compare("`context`, history over the budget, cached", read(agent), bare_read, long, len(talkers))
    long = talkers * 3 + chance.choices(talkers, k=rounds // 2)
    yield compare("The same, beside kithgraph with no checks", read(agent), read(unguarded), long, len(talkers) * 3)
    yield compare("One message stored", write, bare_write, chance.choices(everyone, k=rounds * 3), rounds * 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=10_000)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--home", type=Path, help="keep the loaded data here, to skip loading it the next time")
    options = parser.parse_args()

    chance = random.Random(1)
    with gzip.open(options.data / "memory" / "sgd.jsonl.gz", "rt") as file:
        dialogues = [json.loads(line)["turns"] for line in file]
    asked = sorted({turn["text"] for turns in dialogues for turn in turns if turn["role"] == "user"})
    answered = sorted({turn["text"] for turns in dialogues for turn in turns} - set(asked))
    sizes = history_sizes(options.people, options.messages, chance)

    with (
        tempfile.TemporaryDirectory() as scratch,
        Path(scratch, "server.log").open("w") as log,
        Server(options.home or Path(scratch, "home"), log=log) as server,
    ):
        if not server.admin("{ agents { name } }"):
            server.admin('mutation { registerAgent(name: "bench") { name } }')
            load(server, dialogues, sizes)
        agent = new_key(server.admin, "AGENT", agent="bench")
        with (
            bare_stack(server) as floor,
            Server(server.home, program=(sys.executable, "-m", "benchmarks.unguarded")) as unguarded,
        ):
            texts = iter(chance.sample(asked, len(asked)) + chance.sample(answered, len(answered)))
            rows = measure(agent, floor, unguarded.admin, sizes, texts, chance, options.rounds)
            print_table(("Median / p95 / p99, ms", "kithgraph", "Beside it", "Ratio of medians"), list(rows))
        print(f"The server, beside Neo4j: {resident_megabytes(server.process.pid):,.0f} MB")


if __name__ == "__main__":
    main()
