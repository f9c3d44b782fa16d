"""Each stated limit, well past it, under a cap on memory and on processor time."""

import gzip
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager, suppress

import httpx
import polars as pl
import psutil
import pytest

from tests.people import REMEMBER, register, remember, user

MEMORY_CAP = 600 * 2**20
CPU_SECONDS_CAP = 20


@contextmanager
def capped(pid):
    """Kills the process once it has used more than the caps, beyond what it had used before."""
    process, done, exceeded = psutil.Process(pid), threading.Event(), []

    def used():
        return process.memory_info().rss, sum(process.cpu_times()[:2])

    def watch(memory_before, seconds_before):
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.02):
                memory, seconds = used()
                if memory - memory_before > MEMORY_CAP or seconds - seconds_before > CPU_SECONDS_CAP:
                    exceeded.append((memory, seconds))
                    process.kill()
                    break

    watcher = threading.Thread(target=watch, args=used())
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        assert exceeded == []


def remembering(**changes):
    return REMEMBER, {"agent": "helper", "owner": "1", "conversation": "c", "messages": [], "wait": False} | changes


STEPS = 'mutation($steps: [StepInput!]!) { addSteps(conversationId: "c", sessionId: "s", steps: $steps) { id } }'
REQUESTS = {
    "body": lambda: ("{ agents { name } }" + " " * 2**26, {}),
    "query length": lambda: ("{" + "a " * 7_000_000 + "}", {}),
    "tokens": lambda: ("{ agent(name: [" + "1 " * 400_000 + "]) { name } }", {}),
    "depth": lambda: ("{a" * 10_000 + "}" * 10_000, {}),
    "fields": lambda: ("{" + "agents { name } " * 10_000 + "}", {}),
    "page": lambda: ('{ conversation(id: "c") { sessions(first: 2000000000) { totalCount } } }', {}),
    "id": lambda: remembering(owner="a" * 15_000_000),
    "message": lambda: remembering(messages=[user("4111 " * 3_000_000)]),
    "messages": lambda: remembering(messages=[user("")] * 400_000),
    "steps": lambda: (STEPS, {"steps": [{"type": "LLM"}] * 900_000}),
    "metadata": lambda: remembering(messages=[user("Hi", metadata={"a": [[]] * 4_000_000})]),
}


def refusal_under_caps(server, api, query, variables):
    headers = {"Authorization": f"Bearer {api.key}"}
    with capped(server.process.pid):
        body = {"query": query, "variables": variables}
        response = httpx.post(f"{api.url}/graphql", json=body, headers=headers, timeout=300)
    assert len(response.content) < 2**20
    return response.json()["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize("limit", REQUESTS)
def test_a_request_past_a_limit_is_refused(server, api, limit):
    register(api)
    remember(api, "1", "Hello", conversation="c", session="s", wait=False)
    assert refusal_under_caps(server, api, *REQUESTS[limit]()) in {"LIMIT_EXCEEDED", "INVALID_INPUT", "INVALID_QUERY"}


def test_a_walk_in_circles_is_refused(server, api):
    register(api)
    for session in range(30):
        remember(api, "1", {"role": "SYSTEM", "content": "Hi"}, conversation="c", session=str(session), wait=False)
    query = '{ conversation(id: "c") {' + "sessions { nodes { conversation {" * 6 + "id" + "}" * 20
    assert refusal_under_caps(server, api, query, {}) == "LIMIT_EXCEEDED"


def endless_text(path):
    path.write_bytes(gzip.compress(b"a,b\n" * 2**22) * 1000)


def endless_sheet(path):
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("xl/worksheets/sheet1.xml", "")
        book.filelist[0].file_size = 2**31 + 1


def endless_cells(path):
    pl.select(pl.repeat(True, 10**6).alias(str(n)) for n in range(600)).write_parquet(path)


FILES = {
    "large.csv.gz": endless_text,
    "large.xlsx": endless_sheet,
    "large.parquet": endless_cells,
    "wide.csv": lambda path: path.write_text("\n".join([",".join(map(str, range(500_000)))] * 3)),
    "wide.jsonl": lambda path: path.write_text("".join(f'{{"{n}": 1}}\n' for n in range(200_000))),
    "deep.json": lambda path: path.write_text('[{"a":' * 500_000 + "1" + "}]" * 500_000),
}
READ = """import pathlib, sys
from kithgraph.engine.files import read_records
read_records(pathlib.Path(sys.argv[1]), "crm")"""


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    FILES[name](tmp_path / name)
    reader = subprocess.Popen([sys.executable, "-c", READ, tmp_path / name], stderr=subprocess.PIPE, text=True)
    with capped(reader.pid):
        complaint = reader.communicate()[1]
    assert complaint.splitlines()[-1].startswith("kithgraph.model.errors.")
