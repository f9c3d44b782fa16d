"""Writers keep writing while the server, its workers and Neo4j are killed: python -m benchmarks.faults"""

import argparse
import http.client
import itertools
import random
import statistics
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import print_table
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.graph.managed.processes import find, identify, server_mark
from tests.harness import Refused, Server
from tests.people import eventually, register, remember, transcript, user

WRITERS = 16
PAUSE_SECONDS = 0.5
PATIENCE_SECONDS = 300
VICTIMS = ("server", "worker", "extraction", "Neo4j")
UPSERT = "mutation($records: [IndividualInput!]!) { upsertIndividuals(individuals: $records) { id } }"
RECORD = "query($id: ID!) { individual(id: $id) { attributes unifiedIndividual { id individuals { nodes { id } } } } }"
EVIDENCE = """query($id: ID!) { unifiedIndividual(id: $id) {
  insights(first: 1000, types: [PREFERENCE]) { nodes { evidence { id } } }
} }"""


def word(number):
    """Far in spelling from that of any other number."""
    letters = random.Random(number)
    return "".join(letters.choice("bdgklmnprstvz") + letters.choice("aeiou") for _ in range(4)).title()


class Installation:
    """Finds what to kill only below its own server, or by its own home's mark."""

    def __init__(self, home):
        self.server = Server(home, "--workers", "2", log_level="error", neo4j_page_cache="256m")
        self.recoveries = defaultdict(list)
        self.refusals, self.outage_waits = Counter(), []

    def start(self):
        self.server.__enter__()
        self.client = self.server.admin

    def kill(self, victim):
        """Returns once a write succeeds again."""
        process = eventually(lambda: self._find(victim), PATIENCE_SECONDS)
        start = time.monotonic()
        if victim == "server":
            self._replace(process)
        else:
            self._end(process)
        eventually(self._takes_writes, PATIENCE_SECONDS)
        self.recoveries[victim].append(time.monotonic() - start)

    def _replace(self, server):
        """Its workers die with it, as in a killed container. Neo4j is kept up, as it has its own turns."""
        with neo4j_address(Settings(home=self.server.home, neo4j_uri=None)):
            self._end(server, *self._spawned(server))
            self.server.process.communicate()
            self.start()

    def _end(self, *processes):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def _find(self, victim):
        if victim == "Neo4j":
            return find(server_mark(identify(self.server.home / "neo4j")))
        family = {"server": [psutil.Process(self.server.process.pid)]}
        family["worker"] = self._spawned(*family["server"])
        family["extraction"] = self._spawned(*family["worker"])
        return family[victim] and random.choice(family[victim])

    def _spawned(self, *parents):
        found = []
        for parent in parents:
            with suppress(psutil.Error):
                found += [child for child in parent.children() if "--multiprocessing-fork" in child.cmdline()]
        return found

    def _takes_writes(self):
        start = time.monotonic()
        try:
            return register(self.client)
        except Refused as refused:
            self.refusals[refused.code] += 1
            self.outage_waits.append(time.monotonic() - start)
        except (OSError, http.client.HTTPException):
            pass


class Writers:
    """Each sends a write until it is acknowledged, as a client should, and only then notes it."""

    def __init__(self, installation):
        self._installation = installation
        self._numbers = itertools.count()
        self.stopping = threading.Event()
        self.records, self.messages = {}, defaultdict(list)
        self.upserts, self.retries, self.refusals = [], [], []

    def write(self, writer):
        chance, own = random.Random(writer), []
        while not self.stopping.wait(chance.uniform(0, PAUSE_SECONDS)):
            number = next(self._numbers)
            if not own or chance.random() < 0.25:
                own.append(f"{writer}-{number}")
                self._upsert(own[-1], number, chance)
            elif chance.random() < 0.33:
                self._upsert(chance.choice(own[-3:]), number, chance)
            else:
                self._remember(f"crm:{chance.choice(own[-3:])}", number)

    def _upsert(self, id, number, chance):
        """All writers draw on the same few people. A record joins by e-mail, by phone, or bridges the two."""
        person = number // 60 * 3 + chance.randrange(3)
        contacts = {"emails": [f"{word(person).lower()}@fastmail.com"], "phones": [f"+1415735{person * 37 + 1043:04}"]}
        record = {
            "source": "crm",
            "sourceId": id,
            "firstName": word(person + 2 * 10**6),
            "lastName": word(person + 10**6),
        }
        record |= dict(chance.sample(list(contacts.items()), chance.choice([1, 1, 1, 2])))
        record["attributes"] = {"write": str(number)}
        self._send(lambda client: client(UPSERT, records=[record]))
        self.records[f"crm:{id}"] = record
        self.upserts.append(number)

    def _remember(self, owner, number):
        messages = [user(f"I love {food} food.", id=f"{number}-{food}") for food in ("Thai", "Greek")]
        self._send(lambda client: remember(client, owner, *messages, conversation=owner, wait=False))
        self.messages[owner] += messages

    def _send(self, write):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (start := time.monotonic()) < deadline:
            try:
                return write(self._installation.client)
            except Refused as refused:
                self.refusals.append(refused.code)
            except (OSError, http.client.HTTPException):
                self.retries.append(start)
            time.sleep(PAUSE_SECONDS)
        raise TimeoutError("A write was never acknowledged.")


def message_faults(client, messages):
    faults = Counter()
    for owner, sent in messages.items():
        stored = Counter(itertools.chain(*transcript(client, owner).values()))
        expected = Counter(message["content"] for message in sent)
        faults["Messages lost"] += (expected - stored).total()
        faults["Messages doubled"] += (stored - expected).total()
        insights = client(EVIDENCE, id=owner)["insights"]["nodes"]
        cited = Counter(message["id"] for insight in insights for message in insight["evidence"])
        faults["Messages not extracted exactly once"] += sum(cited[message["id"]] != 1 for message in sent)
    return faults


def profiles(client, ids):
    """By record: its attributes, and the records of its profile."""
    found = {id: record for id in ids if (record := client(RECORD, id=id))}
    return {
        id: (record["attributes"], {each["id"] for each in record["unifiedIndividual"]["individuals"]["nodes"]})
        for id, record in found.items()
    }


def record_faults(server, records):
    fresh = server.new_space()
    for start in range(0, len(records), 1000):
        fresh(UPSERT, records=list(records.values())[start : start + 1000])
    live, batch = profiles(server.admin, records), profiles(fresh, records)
    for id in (id for id in live if live[id][1] != batch[id][1]):
        print(f"{records[id]} is with {sorted(live[id][1])}, and in a fresh run with {sorted(batch[id][1])}")
    faults = {
        "Records lost or stale": sum(id not in live or live[id][0] != records[id]["attributes"] for id in records),
        "Records grouped unlike a fresh run": sum(id in live and live[id][1] != batch[id][1] for id in records),
    }
    return faults, sum(len(group) > 1 for _, group in batch.values())


def run(home, victims):
    """Gives the counts that must be zero, and other figures."""
    installation = Installation(home)
    writers = Writers(installation)
    installation.start()
    try:
        register(installation.client)
        with ThreadPoolExecutor(WRITERS) as pool:
            writing = [pool.submit(writers.write, number) for number in range(WRITERS)]
            try:
                for victim in victims:
                    goal = len(writers.upserts) + random.randint(5, 25)
                    eventually(lambda goal=goal: len(writers.upserts) >= goal, PATIENCE_SECONDS)
                    installation.kill(victim)
            finally:
                writers.stopping.set()
        for each in writing:
            each.result()
        client = installation.client
        faults, joined = record_faults(installation.server, writers.records)
        eventually(lambda: not client("{ extractionBacklog { waiting } }")["waiting"], PATIENCE_SECONDS)
        faults |= message_faults(client, writers.messages)
    finally:
        installation.server.__exit__()
    refusals = installation.refusals + Counter(writers.refusals)
    faults["Errors that were not retryable"] = refusals.total() - refusals["UNAVAILABLE"]
    figures = {
        "Messages acknowledged": sum(map(len, writers.messages.values())),
        "Upserts acknowledged": len(writers.upserts),
        "Records": len(writers.records),
        "Records that share a profile": joined,
        "Writes sent again after a broken connection": len(writers.retries),
        "Errors": ", ".join(f"{count} {code}" for code, count in refusals.items()),
        "Probes refused while Neo4j was down": len(installation.outage_waits),
        "Their median and longest wait, ms": _spread([wait * 1000 for wait in installation.outage_waits]),
    }
    for victim, seconds in installation.recoveries.items():
        figures[f"Median and longest time to a write after {len(seconds)} kills of {victim}, s"] = _spread(seconds)
    return faults, figures


def _spread(values):
    return f"{statistics.median(values):,.1f} / {max(values):,.1f}" if values else "none"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--victims", nargs="+", choices=VICTIMS, default=VICTIMS, help="repeat one to kill it oftener")
    options = parser.parse_args()
    victims = list(itertools.islice(itertools.cycle(options.victims), options.kills))
    random.Random(0).shuffle(victims)
    with tempfile.TemporaryDirectory() as folder:
        faults, figures = run(Path(folder, "home"), victims)
    print_table(["", f"{len(victims)} kills, {WRITERS} writers"], [*figures.items(), *faults.items()])
    raise SystemExit(any(faults.values()))


if __name__ == "__main__":
    main()
