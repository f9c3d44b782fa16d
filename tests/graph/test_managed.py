"""The managed server, used by real processes. Starts are slow, so the tests share a home."""

import json
import os
import signal
import stat
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError

from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.graph.address import Address
from kithgraph.model.errors import Unavailable
from tests.harness import KITHGRAPH

# Prints the address, then uses the server until its input ends. Ctrl-C only makes it say so.
COMMAND = """
import json, signal, sys
from kithgraph.engine.neo4j import Settings, neo4j_address
signal.signal(signal.SIGINT, lambda *_: print("interrupted", flush=True))
with neo4j_address(Settings(neo4j_uri=None)) as address:
    print(json.dumps(vars(address)), flush=True)
    sys.stdin.read()
"""


@contextmanager
def command(home):
    """A process in its own terminal group, which names its home by a relative path, under the C locale."""
    environment = os.environ | {"KITHGRAPH_HOME": home.name, "LC_ALL": "C"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    arguments = [sys.executable, "-c", COMMAND]
    with subprocess.Popen(arguments, cwd=home.parent, env=environment, start_new_session=True, **pipes) as process:
        yield process


def ready(process):
    return Address(**json.loads(process.stdout.readline()))


def leave(process):
    process.stdin.close()
    assert process.wait(120) == 0


def join(home, **settings):
    return neo4j_address(Settings(home=home, neo4j_uri=None, **settings))


def connect(address):
    return GraphDatabase.driver(address.uri, auth=(address.user, address.password), max_transaction_retry_time=120)


def ask(address, statement):
    with connect(address) as driver:
        return driver.execute_query(statement).records[0][0]


def background(home, name=""):
    """The living processes that work in this home's Neo4j folder."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd() == str(home / "neo4j") and name in process.name():
                found.append(process)
    return found


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def stopped_cleanly(home):
    return not background(home) and (home / "neo4j/logs/console.log").read_text("utf-8").endswith("Stopped.\n")


@pytest.fixture(scope="module")
def setup_output():
    return subprocess.check_output([KITHGRAPH, "setup"], env=os.environ | {"KITHGRAPH_NEO4J_URI": ""}, text=True)


@pytest.fixture(scope="module")
def home(tmp_path_factory, setup_output):
    return tmp_path_factory.mktemp("managed").resolve() / "Zoë's 家 #1 100%"


@pytest.fixture(scope="class")
def addresses(home):
    with command(home) as first, command(home) as second:
        yield ready(first), ready(second)


class TestTwoCommandsStartedAtOnce:
    def test_they_share_one_server(self, addresses, home):
        assert addresses[0] == addresses[1]
        assert len(background(home, "java")) == 1
        assert ask(addresses[0], "CALL dbms.components() YIELD versions RETURN versions[0]").startswith("5.26.")

    def test_its_only_socket_is_on_loopback_and_it_reports_nothing(self, addresses, home):
        sockets = [c for process in background(home) for c in process.net_connections() if not c.raddr]
        assert [f"bolt://{c.laddr.ip.removeprefix('::ffff:')}:{c.laddr.port}" for c in sockets] == [addresses[0].uri]
        assert ask(addresses[0], "SHOW SETTING 'dbms.usage_report.enabled' YIELD value") == "false"

    def test_the_password_is_needed_and_private(self, addresses, home):
        address = addresses[0]
        with pytest.raises(AuthError):
            ask(Address(address.uri, "neo4j", "neo4j"), "RETURN 1")
        holders = [
            file for file in home.rglob("*") if file.is_file() and address.password.encode() in file.read_bytes()
        ]
        assert holders == [home / "neo4j/password"]
        assert [stat.S_IMODE(path.stat().st_mode) for path in (home, holders[0])] == [0o700, 0o600]
        assert address.password not in repr([address, *((p.cmdline(), p.environ()) for p in background(home))])

    @pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory map")
    def test_it_uses_the_class_archive_that_setup_built(self, addresses, home, setup_output):
        archives = [m.path for m in background(home, "java")[0].memory_maps() if m.path.endswith(".jsa")]
        assert archives
        assert archives[0].rsplit("/", 2)[0] in setup_output

    def test_a_third_joins_by_another_path_and_leaves_it_running(self, addresses, home):
        (home.parent / "link").symlink_to(home)
        with join(home.parent / "link") as address:
            assert address == addresses[0]
        assert ask(address, "RETURN 1") == 1

    def test_a_lost_password_is_explained(self, addresses, home):
        file = home / "neo4j/password"
        with ExitStack() as stack:
            stack.callback(file.write_text, file.read_text())
            file.unlink()
            with pytest.raises(Unavailable, match="refuses the password"), join(home):
                pass

    def test_a_killed_supervisor_is_replaced_and_the_server_is_undisturbed(self, addresses, home):
        [server] = background(home, "java")
        [supervisor] = set(background(home)) - {server}
        supervisor.kill()
        wait_for(lambda: set(background(home)) - {server, supervisor})
        assert server in background(home)

    def test_a_killed_server_comes_back_for_the_same_driver(self, addresses, home):
        with connect(addresses[0]) as driver:
            driver.execute_query("CREATE (:BeforeRestart)")
            [server] = background(home, "java")
            server.kill()
            assert driver.execute_query("MATCH (n:BeforeRestart) RETURN count(n)").records[0][0] == 1
        assert len(background(home, "java")) == 1


def test_the_server_outlives_its_starter_and_ctrl_c_and_stops_with_the_last_user(home):
    with command(home) as starter:
        address = ready(starter)
        before = background(home)
        os.killpg(starter.pid, signal.SIGINT)
        assert starter.stdout.readline() == "interrupted\n"
        with join(home):
            leave(starter)
            assert ask(address, "RETURN 1") == 1
            assert background(home) == before
    assert stopped_cleanly(home)


def test_the_store_recovers_after_everything_is_killed_and_killed_users_leave_no_server(home):
    with command(home) as first:
        ask(ready(first), "CREATE (:BeforeKill) RETURN 1")
        for process in (first, *background(home)):
            process.kill()
    with command(home) as second:
        assert ask(ready(second), "MATCH (n:BeforeKill) RETURN count(n)") == 1
        second.kill()
    wait_for(lambda: not background(home))
    assert stopped_cleanly(home)


def test_a_kill_while_the_store_is_made_is_harmless_but_damage_to_a_used_store_is_reported(tmp_path, setup_output):
    home = tmp_path.resolve() / "home"
    data = home / "neo4j/data"
    with command(home) as first:
        wait_for(lambda: any(data.glob("databases/neo4j/neostore*")))
        for process in (first, *background(home)):
            process.kill()
    with join(home) as address:
        ask(address, "CREATE (:Kept) RETURN 1")

    (data / "databases/neo4j/neostore").write_bytes(b"x" * 8192)
    with pytest.raises(Unavailable, match="metadata store"), join(home):
        pass
    assert (data / "databases/neo4j/neostore").read_bytes().startswith(b"xxx")
    assert not background(home)


def test_a_failed_start_gives_the_cause_and_leaves_nothing_running(home):
    with pytest.raises(Unavailable, match=r"did not start: .*heap"), join(home, neo4j_heap="1m"):
        pass
    assert not background(home)


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match="KITHGRAPH_HOME"), join(tmp_path / "file"):
        pass


def test_an_outside_server_is_used_as_given(tmp_path):
    given = {"neo4j_uri": "neo4j+s://graph.example", "neo4j_user": "ann", "neo4j_password": "p", "neo4j_database": "d"}
    with neo4j_address(Settings(home=tmp_path / "home", cache=tmp_path / "cache", **given)) as address:
        assert address == Address("neo4j+s://graph.example", "ann", "p", "d")
    assert list(tmp_path.iterdir()) == []
