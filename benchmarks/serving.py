"""`context` and `remember` over HTTP, beside the bare stack on the same Neo4j: python -m benchmarks.serving"""

import argparse
import random
import statistics
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from neo4j import GraphDatabase

from benchmarks import bare
from benchmarks.field.stage import CONTEXT, REMEMBER
from benchmarks.histories import LONG_HISTORY, fresh_texts, load, read_lines, uneven_sizes
from benchmarks.peers.running import free_port, running
from benchmarks.timing import print_table, resident_megabytes, side_by_side, spread
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import Client, Server
from tests.people import new_key

BARE_CONTEXT = "query($id: String!, $query: String!) { context(id: $id, query: $query) }"
BARE_STORE = "mutation($id: String!, $content: String!) { store(id: $id, content: $content) }"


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
    with running([sys.executable, "-m", "benchmarks.bare", str(port := free_port())], port, env=server.environment):
        yield Client(f"http://127.0.0.1:{port}", "")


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

    everyone = chance.sample(sorted(sizes), len(sizes))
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
    dialogues, sizes = read_lines(options.data, "sgd"), uneven_sizes(options.people, options.messages)

    with (
        tempfile.TemporaryDirectory() as scratch,
        Path(scratch, "server.log").open("w") as log,
        Server(options.home or Path(scratch, "home"), log=log) as server,
    ):
        load(server, dialogues, sizes)
        agent = new_key(server.admin, "AGENT", agent="bench")
        with (
            bare_stack(server) as floor,
            Server(server.home, program=(sys.executable, "-m", "benchmarks.unguarded")) as unguarded,
        ):
            rows = measure(agent, floor, unguarded.admin, sizes, fresh_texts(dialogues), chance, options.rounds)
            print_table(("Median / p95 / p99, ms", "kithgraph", "Beside it", "Ratio of medians"), list(rows))
        print(f"The server, beside Neo4j: {resident_megabytes(server.process.pid):,.0f} MB")


if __name__ == "__main__":
    main()
