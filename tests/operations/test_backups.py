"""These need a Neo4j that they may empty, so they share one of their own, in order."""

import gzip
import secrets
import subprocess
import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from neo4j import GraphDatabase

from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.operations.backups import back_up, restore_backup
from kithgraph.engine.operations.doctor import diagnose
from kithgraph.engine.settings import Settings
from kithgraph.graph.backup import archive
from kithgraph.graph.backup.connection import connect, own_labels
from kithgraph.graph.backup.properties import packer
from kithgraph.graph.managed.successor import Successor
from kithgraph.graph.migrations import latest_format, migrate
from kithgraph.graph.visit import visit
from kithgraph.model.errors import Conflict, NotFound, Unavailable, UnreadableFile
from tests.harness import KITHGRAPH, Client, Server, for_tests
from tests.library import RETURNS, collection, found, save
from tests.people import eventually, recalled, register, remember, upsert

ERASED = "zq" + secrets.token_hex(5).translate(str.maketrans("0123456789", "ghijklmnop"))
EVERY_TYPE = """CREATE (:Source {
  key: 'every type', big: 9223372036854775807, whole: 1.0, infinite: 1.0 / 0, nan: 0.0 / 0, yes: true, bytes: $bytes,
  text: $text, none: [], numbers: [1, 2], reals: [1.0, -0.0], day: date('2024-02-29'), days: [date('0001-01-01')],
  time: time('23:59:59.123456789+05:30'), clock: localtime('01:02:03'),
  moment: localdatetime('2024-01-01T01:02:03.000000004'),
  offset: datetime('2024-01-01T00:00-03:00'), zoned: datetime('2024-10-27T02:30:00.000000001+01:00[Europe/Rome]'),
  span: duration('P14M3DT-4.000000005S'), place: point({latitude: 1.5, longitude: 2}), spot: point({x: 1, y: 2, z: 3})
})"""


@contextmanager
def cypher_on(address):
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        yield lambda text, /, **parameters: driver.execute_query(text, parameters).records


def contents(cypher):
    """Every node and relationship, by what it holds and not by its id."""

    def shown(entity):
        return repr((sorted(getattr(entity, "labels", ())), sorted(entity.items())))

    nodes = [shown(node) for (node,) in cypher("MATCH (n) RETURN n")]
    links = [(shown(a), r.type, shown(r), shown(b)) for a, r, b in cypher("MATCH (a)-[r]->(b) RETURN a, r, b")]
    return Counter(nodes + links)


def files_holding(home, word):
    return [path for path in home.rglob("*") if path.is_file() and word.encode() in path.read_bytes().lower()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A home that has been served, and a backup made while writes went on."""
    folder = tmp_path_factory.mktemp("site")
    server, managed = Server(for_tests(folder / "home")), Settings(home=folder / "home", neo4j_uri=None)
    with ExitStack() as stack:
        address = stack.enter_context(neo4j_address(managed))
        cypher = stack.enter_context(cypher_on(address))
        with server:
            api, done, written = server.admin, threading.Event(), []
            key = api('mutation { createDataSpace(name: "kept") { key } }')["key"]
            for client in (api, Client(server.url, key)):
                register(client)
                upsert(client, "crm:1"), upsert(client, "web:2")
                remember(client, "crm:1", "I prefer quiet hotels.")
            collection(api)
            save(api, "returns", RETURNS)

            def keep_writing():
                while not done.wait(0.02):
                    written.append(api.post(BUSY, {"id": str(len(written))}))

            writer = threading.Thread(target=keep_writing)
            writer.start()
            busy = server.command("backup", folder / "busy")
            done.set()
            writer.join()
        cypher(EVERY_TYPE, bytes=bytes(range(256)), text="\0é\U0001f600")
        cypher("MATCH (space:DataSpace {name: 'kept'}) CREATE (space)-[:BOUGHT]->(:Theirs {name: 'not ours'})")
        tally = back_up(managed, folder / "backup")
        cypher("MATCH (:Theirs)<-[link]-() DELETE link")
        outside = Settings(home=folder / "unused", neo4j_uri=address.uri, neo4j_password=address.password)
        yield SimpleNamespace(
            folder=folder,
            server=server,
            managed=managed,
            outside=outside,
            address=address,
            cypher=cypher,
            key=key,
            file=folder / "backup",
            tally=tally,
            contents=contents(cypher),
            busy=busy,
            written=written,
            stop=stack.close,
        )


BUSY = """mutation($id: ID!) { remember(agent: "helper", ownerId: "busy", conversationId: "busy",
  messages: [{id: $id, role: AGENT, content: "One"}]) { id } }"""


@pytest.fixture
def emptied(site):
    site.cypher("MATCH (n) WHERE NOT n:Theirs DETACH DELETE n")
    return site


def test_a_backup_is_private_and_leaves_no_other_file(site):
    assert site.file.stat().st_mode & 0o777 == 0o600
    assert {path.name for path in site.folder.iterdir()} == {"home", "backup", "busy"}


def test_a_backup_takes_all_our_labels_and_nobody_elses(site):
    stored = {label for (label,) in site.cypher("MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label")}
    assert stored - set(own_labels()) == {"Theirs"}
    assert b"not ours" not in gzip.decompress(site.file.read_bytes())


def test_writes_wait_or_are_told_to_retry_while_a_backup_is_made(site):
    assert site.busy.returncode == 0, site.busy.stderr
    assert {error["extensions"]["code"] for each in site.written for error in each.get("errors", ())} <= {"UNAVAILABLE"}


def test_a_writer_that_does_not_pause_gets_the_backup_refused(site, monkeypatch, tmp_path):
    monkeypatch.setattr("kithgraph.graph.backup.dump.ATTEMPTS", 1)
    write = archive.write

    def write_then_change(*arguments):
        write(*arguments)
        site.cypher("MATCH (n:Source {key: 'every type'}) SET n.changed = true")

    monkeypatch.setattr(archive, "write", write_then_change)
    with pytest.raises(Unavailable, match="kept changing"):
        back_up(site.managed, tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_replaces_no_other_kind_of_file(site, tmp_path):
    (tmp_path / "people.csv").write_text("name")
    with pytest.raises(Conflict, match="not a backup"):
        back_up(site.managed, tmp_path / "people.csv")


def test_a_home_without_data_is_not_backed_up(tmp_path):
    with pytest.raises(NotFound):
        back_up(Settings(home=tmp_path, neo4j_uri=None), tmp_path / "backup")


def test_a_database_with_data_is_not_restored_into(site):
    before = contents(site.cypher)
    with pytest.raises(Conflict, match="already holds"):
        restore_backup(site.managed, site.file)
    assert contents(site.cypher) == before


def test_a_restore_into_an_outside_server_gives_every_value_back_exactly(emptied):
    assert restore_backup(emptied.outside, emptied.file) == emptied.tally
    assert contents(emptied.cypher) == emptied.contents


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: b"name,email",
        lambda whole: whole[:-1],
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:500] + bytes([whole[500] ^ 1]) + whole[501:],
        lambda whole: gzip.compress(gzip.decompress(whole).replace(b"quiet", b"noisy")),
        lambda whole: gzip.compress(gzip.decompress(whole)[:-36]),
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_touched(site, tmp_path, damage):
    (tmp_path / "backup").write_bytes(damage(site.file.read_bytes()))
    with pytest.raises(UnreadableFile):
        restore_backup(Settings(home=tmp_path / "home", neo4j_uri=None), tmp_path / "backup")
    assert not (tmp_path / "home").exists()


def backup_in_format(format, file):
    with archive.replacing(file) as output:
        archive.write(
            output, format, [packer().pack(["0", ["Installation"], {"id": "kithgraph", "format": format}, []])]
        )
    return file


def test_a_newer_backup_is_refused(site, tmp_path):
    with pytest.raises(Conflict, match="Upgrade"):
        restore_backup(site.outside, backup_in_format(latest_format() + 1, tmp_path / "backup"))


def test_an_older_backup_is_migrated(emptied, tmp_path):
    restore_backup(emptied.outside, backup_in_format(1, tmp_path / "backup"))
    assert emptied.cypher("MATCH (n:Installation) RETURN n.format")[0][0] == latest_format()


def test_newer_data_is_neither_migrated_nor_backed_up(site, tmp_path):
    site.cypher("MATCH (n:Installation) SET n.format = $format", format=latest_format() + 1)
    for attempt in (lambda: visit(site.address, migrate), lambda: back_up(site.managed, tmp_path / "backup")):
        with pytest.raises(Conflict, match="Upgrade"):
            attempt()


def test_two_restores_do_not_run_together(emptied):
    with connect(emptied.address) as other, other.claim("restore"), pytest.raises(Conflict, match="under way"):
        restore_backup(emptied.managed, emptied.file)


def test_a_killed_restore_is_not_served_and_can_be_run_again(emptied):
    site = emptied
    # The restore waits on this lock part of the way through.
    with GraphDatabase.driver(site.address.uri, auth=("neo4j", site.address.password)) as driver:
        with driver.session() as session, session.begin_transaction() as blocker:
            blocker.run("CREATE (:Source {key: 'every type'})").consume()
            with subprocess.Popen([KITHGRAPH, "restore", site.file], env=site.server.environment) as process:
                eventually(lambda: site.cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"))
                process.kill()
            blocker.rollback()
        eventually(lambda: len(site.cypher("SHOW TRANSACTIONS")) == 1)
    with pytest.raises(Conflict, match="restore"):
        visit(site.address, migrate)
    restore_backup(site.managed, site.file)
    assert contents(site.cypher) == site.contents


@pytest.fixture
def findings(site, monkeypatch):
    def findings(**variables):
        for name, value in ({"KITHGRAPH_HOME": str(site.server.home)} | variables).items():
            monkeypatch.setenv(name, value)
        return {finding.subject: finding.text for finding in diagnose() if not finding.passed}

    return findings


def test_the_doctor_passes_a_sound_installation(site):
    done = site.server.command("doctor")
    assert (done.returncode, "Backlog" in done.stdout) == (0, True), done.stdout


def test_the_doctor_gives_the_statement_for_a_missing_index(site, findings):
    site.cypher("DROP INDEX session_due")
    site.cypher(findings()["Indexes"].partition("run: ")[2])
    site.cypher("CALL db.awaitIndexes()")
    assert findings() == {}


@pytest.mark.parametrize(
    ("variable", "value", "subject", "remedy"),
    [
        ("KITHGRAPH_NEO4J_HEAP", "lots", "Settings", "Correct"),
        ("KITHGRAPH_NEO4J_URL", "x", "Settings", "spelling"),
        ("KITHGRAPH_LLM_URL", "x", "Extraction", "KITHGRAPH_LLM_MODEL"),
        ("KITHGRAPH_CACHE", __file__, "Downloads", "kithgraph setup"),
        ("KITHGRAPH_HOME", __file__, "Permissions", "KITHGRAPH_HOME"),
    ],
)
def test_the_doctor_names_a_fault_and_its_remedy(findings, variable, value, subject, remedy):
    assert remedy in findings(**{variable: value})[subject]


def test_the_doctor_fails_on_a_wrong_password(site):
    wrong = Server(site.folder / "unused", neo4j_uri=site.address.uri, neo4j_password="wrong")
    done = wrong.command("doctor")
    assert (done.returncode, "KITHGRAPH_NEO4J_PASSWORD" in done.stdout) == (1, True)


def test_compacting_is_refused_while_the_store_is_in_use(site):
    done = site.server.command("compact")
    assert (done.returncode, "Another command" in done.stderr) == (1, True)


def test_erased_text_is_in_no_file_after_compacting_and_the_rest_is_served(emptied):
    site, home = emptied, emptied.server.home
    restore_backup(site.managed, site.folder / "busy")
    with site.server as server:
        upsert(server.admin, f"crm:{ERASED}", ERASED, ERASED, f"{ERASED}@example.com")
        remember(server.admin, f"crm:{ERASED}", f"I live in {ERASED.title()}. " * 9, conversation=ERASED)
        server.admin("mutation($id: ID!) { erase(individualId: $id) { __typename } }", id=f"crm:{ERASED}")
    site.stop()
    assert files_holding(home, ERASED)
    done = site.server.command("compact")
    assert done.returncode == 0, done.stderr
    assert files_holding(home, ERASED) == []

    # As a kill would leave it just after the new store was chosen, with the old one half deleted.
    successor = Successor(home / "neo4j")
    (home / "neo4j" / "data").rename(successor.chosen)
    (home / "neo4j" / "data").mkdir()
    successor.folder.mkdir(parents=True)
    with site.server as server:
        assert "quiet hotels" in recalled(Client(server.url, site.key), "web:2")
        assert found(server.admin, "Can I get my money back for something I have not used?")[0] == "returns"
    assert not successor.workshop.exists()
