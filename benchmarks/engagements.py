"""Engagements: importing them, reading a person's, calculating over them, and segments."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from benchmarks.timing import print_table, spread
from kithgraph.engine.engine import open_engine
from kithgraph.engine.settings import Settings
from kithgraph.graph.values import key
from kithgraph.model.base import now
from kithgraph.model.engagements import Selection
from kithgraph.model.paging import Paging
from tests.harness import Server
from tests.shop import aggregate, calculate, declare, engage, order, segment, where

EACH = 5
HEAVY = {"crm:usual": 200, "crm:heavy": 2_000}
BY_HAND = """MATCH (owner:Individual {key: $key})-[:HAS_ENGAGEMENT]->(e) WHERE e.type = 'order'
WITH owner, e ORDER BY e.at DESC LIMIT $limit
RETURN collect([e.id, owner.id, e.at, e.changedAt, e.body]) AS rows"""
CENSUS = '{ segment(name: "spenders") { census { status size } } }'


def write_orders(path, people):
    rng, start = random.Random(1), now()
    owners = [f"crm:{n}" for n in range(people)] * EACH + [id for id, count in HEAVY.items() for _ in range(count)]
    rows = (
        f"{n},{owner},{(start - timedelta(days=rng.uniform(0, 700))).isoformat()},{rng.uniform(1, 200):.2f},paid"
        for n, owner in enumerate(owners)
    )
    path.write_text("\n".join(["id,owner,date,total,status", *rows]))
    return len(owners)


def seconds_until(check):
    start = time.perf_counter()
    while not check():
        time.sleep(0.05)
    return time.perf_counter() - start


async def reads(home, space, rounds):
    """In one process and through one driver, each call in turn."""
    async with open_engine(Settings(home=home, neo4j_uri=None)) as engine:
        caller, parts = await engine.access.local_caller(space), engine.engagements
        rows = []
        for id, count in HEAVY.items():
            profiles, own = await engine.identity.profiles.unified(caller, [id]), key(caller.space.id, id)
            calls = {
                "by hand": lambda own=own: engine._database.run_text(BY_HAND, {"key": own, "limit": 200}),
                "newest 200": lambda id=id: parts.records.of(caller, [[id]], Selection(), Paging(200)),
                "3 calculated insights": lambda profiles=profiles: parts.calculations.values(caller, profiles),
            }
            times = {name: [] for name in calls}
            for _ in range(2 * rounds):
                for name, call in calls.items():
                    start = time.perf_counter()
                    await call()
                    times[name].append((time.perf_counter() - start) * 1000)
            floor = statistics.median(times["by hand"][rounds:])
            rows += [
                (
                    f"Of {count:,} engagements: {name}",
                    spread(own[rounds:]),
                    f"{statistics.median(own[rounds:]) / floor:.2f}",
                )
                for name, own in times.items()
            ]
        return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=10_000, help=f"each has {EACH} orders")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--home", type=Path, help="use this home's Neo4j")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(options.home or Path(folder) / "home") as server:
        api = server.new_space()
        declare(api)
        count, start = write_orders(path := Path(folder) / "orders.csv", options.people), time.perf_counter()
        done = server.command("import", path, "--engagement", "order", "--source", "shop", space=api.space)
        assert f"{count:,} new" in done.stdout, done.stdout + done.stderr
        rows = [(f"Import {count:,} orders, with new owners", f"{count / (time.perf_counter() - start):,.0f} a second")]

        aggregate(api, "spend", "SUM", "total", window=365)
        aggregate(api, "lastOrder", "MAX", "occurredAt")
        calculate(api, "idle", formula="days_since(lastOrder) / 365")
        segment(api, "spenders", where("calculated.spend", "GTE", "300 EUR"))
        built = seconds_until(lambda: api(CENSUS)["census"]["status"] == "READY")
        rows.append((f"Build a segment over {options.people:,} people", f"{options.people / built:,.0f} a second"))
        delays = []
        for n in range(10):
            size = api(CENSUS)["census"]["size"]
            engage(api, order(f"new{n}", f"crm:new{n}", None, total=500))
            delays.append(seconds_until(lambda size=size: api(CENSUS)["census"]["size"] > size))
        rows.append(("From an order to its owner's entry, median", f"{statistics.median(delays) * 1000:.0f} ms"))
        pages = [
            seconds_until(lambda: api('{ segment(name: "spenders") { members(first: 50) { nodes { id } } } }'))
            for _ in range(30)
        ]
        rows.append(("A page of 50 members over HTTP, median", f"{statistics.median(pages) * 1000:.0f} ms"))
        print_table(["Work", "Result"], rows)
        print()
        print_table(
            ["Read", "p50 / p95 / p99 ms", "x by hand"], asyncio.run(reads(server.home, api.space, options.rounds))
        )


if __name__ == "__main__":
    main()
