"""Real files, from a mirror on the loopback interface that serves the user's own cache."""

import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.pinned import read_pins
from kithgraph.engine.settings import Settings
from kithgraph.model.errors import InvalidInput, Unavailable

FETCH = "from kithgraph.engine.downloads import Downloads, Settings; Downloads(Settings()).embedding_model()"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        mirror.requests.append(self.path)
        if self.path not in mirror.files:
            self.send_error(404)
            return
        content = mirror.files[self.path].read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            mirror.send(self.wfile, content)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def originals():
    real = Downloads(Settings(embedding_model=None, neo4j_uri=None))
    real.everything()
    folders = {"embedding": "all-MiniLM-L6-v2", "language": "conda", "graphiql": "graphiql", "neo4j": "maven"}
    return {
        f"/{pin.remote}": real.folder / folder / pin.path for name, folder in folders.items() for pin in read_pins(name)
    }


@pytest.fixture
def mirror(originals, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = dict(originals), []
        server.send = lambda output, content: output.write(content)
        server.url = f"http://127.0.0.1:{server.server_port}"
        for name in ("HF_ENDPOINT", "KITHGRAPH_MAVEN_URL", "KITHGRAPH_CONDA_CHANNEL"):
            monkeypatch.setenv(name, server.url)
        monkeypatch.setenv("KITHGRAPH_CACHE", str(tmp_path / "cache"))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def downloads(mirror):
    return Downloads(Settings(embedding_model=None, neo4j_uri=None))


def stored(downloads):
    return sorted(file.name for file in downloads.folder.rglob("*") if file.is_file() and file.suffix != ".lock")


def test_after_the_first_run_nothing_is_requested_or_printed(downloads, mirror, capsys):
    downloads.everything()
    first = capsys.readouterr()
    assert sorted(mirror.requests) == sorted(mirror.files)
    assert "Downloading Neo4j" in first.err
    assert first.out == ""

    mirror.requests.clear()
    downloads.everything()
    assert mirror.requests == []
    assert capsys.readouterr() == ("", "")
    assert all(jar.is_file() for jar in downloads.neo4j_jars())
    assert b"GraphiQL" in downloads.graphiql()["graphiql.min.js"]


def test_a_whole_cache_loads_no_download_library(originals):
    program = f"import sys; {FETCH}; print(sorted({{'pooch', 'rattler', 'jgo', 'requests'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_an_outside_neo4j_needs_no_jars(mirror):
    Downloads(Settings(neo4j_uri="bolt://unused")).everything()
    assert mirror.requests
    assert not [path for path in mirror.requests if "neo4j" in path]


def test_only_the_damaged_file_is_fetched_again(downloads, mirror):
    tokenizer = downloads.embedding_model() / "tokenizer.json"
    whole = tokenizer.read_bytes()
    tokenizer.write_bytes(whole[::-1])
    mirror.requests.clear()
    downloads.embedding_model()
    assert tokenizer.read_bytes() == whole
    assert len(mirror.requests) == 1


@pytest.mark.parametrize("name", ["config.cfg", "../../../info/paths.json"])
def test_a_damaged_language_model_is_unpacked_again(downloads, mirror, name):
    file = downloads.language_model() / name
    whole = file.read_bytes()
    file.write_bytes(whole[:100])
    downloads.language_model()
    assert file.read_bytes() == whole
    assert len(mirror.requests) == 1


def test_a_file_with_the_wrong_hash_is_refused_and_not_kept(downloads, mirror):
    mirror.send = lambda output, content: output.write(content[:-1] + b"?")
    with pytest.raises(Unavailable, match=r"SHA-256.*HF_ENDPOINT"):
        downloads.embedding_model()
    assert stored(downloads) == []


def test_a_dropped_connection_is_tried_again(downloads, mirror):
    mirror.send = lambda output, content: output.write(content if len(mirror.requests) > 1 else content[:1000])
    assert (downloads.language_model() / "config.cfg").is_file()
    assert len(mirror.requests) == 2


def test_a_failure_names_the_address_but_not_its_password(mirror):
    mirror.files.clear()
    with pytest.raises(Unavailable, match=r"404.*KITHGRAPH_MAVEN_URL") as raised:
        Downloads(Settings(maven_url=mirror.url.replace("//", "//ann:secret@"))).graphiql()
    assert mirror.url in str(raised.value)
    assert "secret" not in str(raised.value)


def test_a_killed_download_is_finished_by_the_next_run(downloads, mirror):
    halfway, killed = threading.Event(), threading.Event()

    def stall(output, content):
        output.write(content[: len(content) // 2])
        if len(content) > 1_000_000:
            halfway.set()
        killed.wait(60)

    whole, mirror.send = mirror.send, stall
    with subprocess.Popen([sys.executable, "-c", FETCH]) as first:
        assert halfway.wait(60)
        first.kill()
    killed.set()
    assert "model.onnx" not in stored(downloads)
    mirror.send = whole
    downloads.embedding_model()
    assert stored(downloads) == ["model.onnx", "tokenizer.json"]


def test_first_runs_at_once_fetch_each_file_once(downloads, mirror):
    runs = [subprocess.Popen([sys.executable, "-c", FETCH]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert len(mirror.requests) == 2
    assert stored(downloads) == ["model.onnx", "tokenizer.json"]


def test_a_chosen_embedding_model_is_checked_and_never_fetched(mirror, tmp_path):
    downloads = Downloads(Settings(embedding_model=tmp_path))
    (tmp_path / "model.onnx").touch()
    with pytest.raises(InvalidInput, match=r"no tokenizer\.json"):
        downloads.embedding_model()
    (tmp_path / "tokenizer.json").touch()
    assert downloads.embedding_model() == tmp_path.resolve()
    assert mirror.requests == []


def test_a_cache_that_cannot_be_written_is_named(downloads):
    downloads.folder.touch()
    with pytest.raises(Unavailable, match="KITHGRAPH_CACHE"):
        downloads.embedding_model()


def test_a_malformed_channel_is_named(mirror):
    with pytest.raises(InvalidInput, match="KITHGRAPH_CONDA_CHANNEL"):
        Downloads(Settings(conda_channel="not:one")).language_model()
