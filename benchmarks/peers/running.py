"""Starts each peer, with the database that it needs, and calls it over HTTP."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings

PYTHON = Path(".venv-peers/bin/python")
AGENT_MEMORY, MEM0, MEM0_PGVECTOR = NAMES = "neo4j-agent-memory", "Mem0 as shipped", "Mem0 on pgvector"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def await_port(process, port):
    while process.poll() is None:
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.2)
    raise RuntimeError(f"{process.args} ended before it listened.")


class Peer:
    def __init__(self, name, folder, port, pid):
        self.name, self.folder, self.pid = name, folder, pid
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)

    def context(self, person, query, **options):
        return self._post("/context", person=person, query=query, **options)

    def add(self, person, messages):
        return self._post("/add", person=person, messages=messages)

    def load(self, histories):
        """Once for each folder."""
        if not (loaded := self.folder / "loaded").exists():
            print(f"Loading {self.name}", file=sys.stderr)
            people = [(person, [as_message(turn) for turn in turns]) for person, turns in histories]
            for start in range(0, len(people), 50):
                self._post("/load", people=people[start : start + 50])
            loaded.touch()

    def _post(self, path, **body):
        self._connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        return json.loads(self._connection.getresponse().read())


def as_message(turn):
    return {"role": "user" if turn["role"] == "user" else "assistant", "content": turn["content"]}


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            await_port(process, port)
            yield process
        finally:
            process.terminate()


@contextmanager
def postgres(programs, folder):
    # PostgreSQL will not run as root.
    account = {"user": "nobody"} if os.geteuid() == 0 else {}
    data, port, quiet = folder / "postgres", free_port(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if not data.exists():
        data.mkdir()
        if account:
            shutil.chown(data, **account)
        subprocess.run([programs / "initdb", "-U", "bench", "-E", "UTF8", data], check=True, **account, **quiet)
    options = ["-D", data, "-p", str(port), "-k", tempfile.gettempdir(), "-c", "shared_buffers=1GB"]
    with running([programs / "postgres", *options], port, **account, **quiet):
        while subprocess.run([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]).returncode:
            time.sleep(0.2)
        yield f"postgresql://bench@127.0.0.1:{port}/postgres"


@contextmanager
def peer(name, home, postgres_programs):
    folder, port = home / name.lower().replace(" ", "-"), free_port()
    folder.mkdir(parents=True, exist_ok=True)
    settings = Settings(home=folder, neo4j_uri=None)
    asked = {"kind": "mem0", "port": port, "folder": str(folder)}
    asked["embedding"] = str(Downloads(settings).embedding_model())
    with ExitStack() as stack:
        if name == AGENT_MEMORY:
            # A server of its own, set up like kithgraph's, as the two use the same labels.
            address = stack.enter_context(neo4j_address(settings))
            asked |= {"kind": "agent-memory", "uri": address.uri, "password": address.password}
        elif name == MEM0_PGVECTOR:
            asked["postgres"] = stack.enter_context(postgres(postgres_programs, folder))
        command, environment = [PYTHON, "-m", "benchmarks.peers.serve"], os.environ | {"PEER": json.dumps(asked)}
        yield Peer(name, folder, port, stack.enter_context(running(command, port, env=environment)).pid)
