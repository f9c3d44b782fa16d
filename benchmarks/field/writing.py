"""Messages, histories and records going in."""

import time
from statistics import median

from benchmarks import histories, identity
from benchmarks.histories import AGENT
from benchmarks.peers.running import as_message
from benchmarks.timing import spread, timed
from tests.people import register

from .report import Row
from .stage import REMEMBER, WARM_UP, settle

BLOCK = 100
PEER_MESSAGES = 2_000


def one_message(stage):
    """Each takes a block in turn. kithgraph's extraction of its own block ends before the next block begins."""
    texts, people = stage.texts(), stage.chance.sample(sorted(stage.sizes), 200)

    def sent(count):
        return [(stage.chance.choice(people), next(texts)) for _ in range(count)]

    with stage.server(name=stage.copy("scratch")) as server, stage.peers() as peers:
        calls = {"kithgraph": lambda it: server.agent(REMEMBER, id=f"crm:{it[0]}", conversation=it[0], content=it[1])}
        for name, peer in peers.items():
            calls[name] = lambda it, peer=peer: peer.add(it[0], [{"role": "user", "content": it[1]}])
        times = {name: [] for name in calls}
        for number, block in enumerate([sent(WARM_UP), *(sent(BLOCK) for _ in range(stage.rounds // BLOCK))]):
            for name, call in calls.items():
                taken = timed(call, block)
                times[name] += taken if number else []
                settle(server)
        sustained = timed(calls["kithgraph"], sent(stage.rounds))
    middle = {name: median(each) for name, each in times.items()}
    ratio = min(middle[name] for name in peers) / middle["kithgraph"]
    theirs = "; ".join(f"{name} {spread(times[name])}" for name in peers)
    title = "One message stored: median milliseconds, lower is better"
    figures = spread(times["kithgraph"]), theirs, f"{ratio:.2f}x as fast"
    yield Row("One message, acknowledged and durable", *figures, "2x", ratio >= 2, title, middle)
    yield Row(f"The same, {stage.rounds:,} in a row, with extraction running beside them", spread(sustained))


def _import_rate(server, space, people, *options):
    """Messages a second, over the whole `kithgraph import` process."""
    started = time.perf_counter()
    histories.import_histories(server, people, *options, space=space)
    return sum(len(rows) for _, rows in people) / (time.perf_counter() - started)


def history(stage):
    """Into a database that is already loaded. A fifth of the people go all the way, and then all are only stored."""
    people = [*histories.histories(stage.dialogues, stage.sizes)]
    with stage.server("--no-background", name=stage.copy("scratch")) as server:
        for api in (spaces := [server.new_space(), server.new_space()]):
            register(api, AGENT)
        extracted = _import_rate(server, spaces[0].space, people[: len(people) // 5])
        stored = _import_rate(server, spaces[1].space, people, "--no-wait")
    with stage.peers() as peers:
        rates = {}
        for name, peer in peers.items():
            started, count = time.perf_counter(), 0
            for person, rows in people:
                peer.add(f"past-{person}", [as_message(row) for row in rows])
                if (count := count + len(rows)) >= PEER_MESSAGES:
                    break
            rates[name] = count / (time.perf_counter() - started)
    theirs = "; ".join(f"{name} {rate:,.0f}" for name, rate in rates.items())
    for rate, until, target in (
        (stored, "stored and findable by its words", 20),
        (extracted, "embedded and extracted too", 1.5),
    ):
        ratio, title = rate / max(rates.values()), f"History {until}: messages a second, higher is better"
        figures = f"{rate:,.0f} a second", theirs, f"{ratio:.1f}x as fast", f"{target}x", ratio >= target
        yield Row(f"Bulk history, until {until}", *figures, title, {"kithgraph": rate, **rates})


def records(stage):
    size = stage.options.records
    found = identity.measure(size, stage.home / "records")
    seconds, megabytes, plain = found["import_seconds"], found["import_megabytes"], found["plain_seconds"]
    figures = f"{seconds:,.0f} s, {megabytes:,.0f} MB", f"plain `UNWIND` {plain:,.0f} s", f"{seconds / plain:.2f}x"
    yield Row(f"Import of {size:,} records", *figures, "1.5x, under 4 GB", seconds <= 1.5 * plain and megabytes < 4_096)
    for change, taken in found["publishes"].items():
        yield Row(f"Publishing on them: {change}", f"{taken:,.1f} s", "the import", f"{taken / seconds:.1%} of it")
