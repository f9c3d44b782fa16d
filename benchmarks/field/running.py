"""Look-ups under load, and starting up."""

import asyncio
import json
import re
import subprocess
import time
from statistics import median
from urllib.parse import urlsplit

import uvloop

from benchmarks.timing import spread, timed
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.harness import KITHGRAPH, Server

from .report import Row

LOOKUP = "query($id: ID!) { unifiedIndividual(id: $id) { id firstName lastName emails } }"
CLIENTS = 32
# Only the last counts, as Java takes a minute of this load to finish compiling.
WINDOWS, SECONDS = 4, 20


async def _crowd(stage, client):
    """Bare sockets, as an HTTP library would take a good part of the two cores. Gives the times, and the errors."""
    address, people, times, errors = urlsplit(client.url), sorted(stage.sizes), [], []
    head = f"POST /graphql HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Bearer {client.key}\r\n"
    deadline = time.perf_counter() + SECONDS

    async def ask():
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        while (started := time.perf_counter()) < deadline:
            person = stage.chance.choice(people)
            body = json.dumps({"query": LOOKUP, "variables": {"id": f"crm:{person}"}})
            writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
            if f'"p{person}@example.com"'.encode() not in (answer := await reader.readexactly(int(length))):
                errors.append(answer)
            times.append((time.perf_counter() - started) * 1000)
        writer.close()

    await asyncio.gather(*(ask() for _ in range(CLIENTS)))
    return times, errors


def lookups(stage):
    with stage.server("--workers", "2", name=stage.copy("scratch")) as server:
        *_, (times, errors) = [uvloop.run(_crowd(stage, server.agent)) for _ in range(WINDOWS)]
    rate = len(times) / SECONDS
    figures = f"{rate:,.0f} a second; {spread(times)}", "Segment's limit: 100 a second", f"{len(errors)} errors"
    yield Row(f"Profile look-ups, {CLIENTS} clients", *figures, "1,000 a second", rate >= 1_000 and not errors)


def _seconds_to_enter(block):
    started = time.perf_counter()
    with block:
        return time.perf_counter() - started


def start(stage):
    seconds = median(timed(lambda _: subprocess.run([KITHGRAPH, "--help"], capture_output=True), range(15))) / 1000
    yield Row("`kithgraph --help`", f"{seconds:.2f} s", target="0.3 s", is_met=seconds <= 0.3)
    home = stage.home / stage.copy("scratch")
    pairs = [
        (_seconds_to_enter(Server(home)), _seconds_to_enter(neo4j_address(Settings(home=home, neo4j_uri=None))))
        for _ in range(4)
    ]
    ours, neo4j = map(median, zip(*pairs[1:], strict=True))
    figures = f"{ours:.1f} s", f"Neo4j alone {neo4j:.1f} s", f"{ours - neo4j:.1f} s more"
    yield Row("`kithgraph serve`, until ready", *figures, "3 s more", ours - neo4j <= 3)
