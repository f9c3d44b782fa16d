"""Two servers and two workers on one Neo4j, reached as a cluster is: by a neo4j:// address, with reads routed."""

import itertools
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from neo4j import GraphDatabase

from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import KITHGRAPH, Client, Server
from tests.people import eventually, insights, recalled, register, remember, split_off, upsert

LEASED = "MATCH (session:Session) WHERE session.lease > 1000 * timestamp() RETURN count(session)"


@contextmanager
def worker(server):
    with subprocess.Popen([KITHGRAPH, "worker"], env=server.environment, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def cluster(quiet_home):
    with ExitStack() as stack:
        address = stack.enter_context(neo4j_address(Settings(home=quiet_home, neo4j_uri=None)))
        shared = {"neo4j_uri": address.uri.replace("bolt:", "neo4j:"), "neo4j_password": address.password}
        shared |= {"neo4j_read_replicas": True, "audit_key": "k" * 32}
        servers = [stack.enter_context(Server(quiet_home, "--no-background", **shared)) for _ in range(2)]
        driver = stack.enter_context(GraphDatabase.driver(address.uri, auth=(address.user, address.password)))
        yield SimpleNamespace(servers=servers, cypher=lambda text: driver.execute_query(text).records[0][0])


@pytest.fixture
def api(cluster):
    """Each call goes to the other server."""
    key = cluster.servers[0].new_space().key
    clients = itertools.cycle([Client(server.url, key) for server in cluster.servers])
    register(in_turn := lambda query, /, **variables: next(clients)(query, **variables))
    return in_turn


def waiting(api):
    return api("{ extractionBacklog { waiting } }")["waiting"]


def test_a_write_to_one_server_is_read_from_the_other(api):
    for number in range(10):
        remember(api, "crm:1", f"My order is AB-{number}000.", wait=False)
        assert f"AB-{number}000" in recalled(api, "crm:1")


def test_a_split_on_one_server_holds_on_the_other(api):
    upsert(api, "crm:1")
    upsert(api, "web:1")
    remember(api, "web:1", "I keep a quetzal.", wait=False)
    assert all("quetzal" in recalled(api, "crm:1") for _ in range(2))
    split_off(api, "web:1")
    assert not any("quetzal" in recalled(api, "crm:1") for _ in range(2))


def test_workers_share_the_queue_and_take_over_from_one_that_is_killed(api, cluster):
    people = [f"crm:{number}" for number in range(70)]
    for person in people:
        remember(api, person, "I live in Rome.", wait=False)
    assert waiting(api) == len(people)

    with worker(cluster.servers[0]) as doomed:
        eventually(lambda: cluster.cypher(LEASED))
        for process in [family := psutil.Process(doomed.pid), *family.children(recursive=True)]:
            process.kill()
    # The lease is made to run out, which saves waiting half a minute.
    assert cluster.cypher("MATCH (s:Session) WHERE s.lease IS NOT NULL SET s.lease = 1 RETURN count(s)")
    with worker(cluster.servers[0]), worker(cluster.servers[1]):
        eventually(lambda: not waiting(api))

    assert [[each["value"] for each in insights(api, person, "FACT")] for person in people[::10]] == [["Rome"]] * 7
    # Each round that finishes a person's messages raises their revision, as storing the message did.
    assert cluster.cypher(
        "MATCH (i:Individual)-[:HOLDS]->(s) WHERE s.body CONTAINS 'Rome' RETURN collect(DISTINCT i.rev)"
    ) == [2]
