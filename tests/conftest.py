"""One real server on one real Neo4j for each process of a run. Tests keep apart by data space."""

import os
from pathlib import Path

import pytest
from neo4j import GraphDatabase

from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import Server, for_tests
from tests.people import register

# A test run is too short for Java's optimising compiler to earn back the time that it takes.
os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A parallel run has three processes. Two have a server each, and the third takes the files that need none."""
    served = {item.path for item in items if "server" in item.fixturenames}
    for item in items:
        folder = item.path.relative_to(Path(__file__).parent).parts[0]
        lane = "engine" if folder in ("engine", "graph", "operations") else "interfaces"
        item.add_marker(pytest.mark.xdist_group(lane if item.path in served else "apart"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    # Point KITHGRAPH_TEST_HOME at a home whose Neo4j is running to skip the start and the warm-up.
    home = os.environ.get("KITHGRAPH_TEST_HOME") or for_tests(tmp_path_factory.mktemp("home"))
    with Server(home, webhook_networks="127.0.0.2/32") as running:
        yield running


@pytest.fixture(scope="session")
def quiet_home(tmp_path_factory):
    """Another running Neo4j, on which no background work happens unless a test starts it."""
    home = for_tests(tmp_path_factory.mktemp("quiet"))
    with neo4j_address(Settings(home=home, neo4j_uri=None)):
        yield home


@pytest.fixture
def api(server):
    """A client for a new, empty data space."""
    return server.new_space()


@pytest.fixture
def helper(api):
    """Registers the agent that tests.people speaks as. It has no source."""
    return register(api)


@pytest.fixture(scope="session")
def address(server):
    with neo4j_address(Settings(home=server.home, neo4j_uri=None)) as found:
        yield found


@pytest.fixture(scope="session")
def cypher(address):
    """Runs Cypher on the server's Neo4j, to see what is really stored."""
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        yield lambda text, **parameters: driver.execute_query(text, parameters).records
