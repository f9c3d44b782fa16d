"""Context with a query."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median, quantiles

from benchmarks import histories, recall
from benchmarks.matching import generated
from benchmarks.peers.running import AGENT_MEMORY, MEM0, MEM0_PGVECTOR
from benchmarks.timing import peak_megabytes, side_by_side, spread, timed
from kithgraph.memory.recall.tokens import tokens
from tests.people import upsert

from .report import Row
from .stage import REMEMBER, WARM_UP, empty_cache, reader, settle

BUDGET = 1_000
# Mem0's default store takes seconds over each search.
SLOW_ROUNDS = 30


def _evidence_in_budget(peer, conversations):
    """The share of each question's evidence among the peer's best results that fit. Each turn names its speaker."""
    shares = []
    for number, conversation in enumerate(conversations):
        person, said = f"chat-{number}", {}
        for turn in (turn for session in conversation["sessions"] for turn in session["turns"]):
            said[turn["id"]] = f"{turn['speaker']}: {recall.words_of(turn)}"
        if not peer.context(person, said[turn["id"]]):
            peer.add(person, [{"role": "user", "content": text} for text in said.values()])
        for question, evidence in recall.questions_of(conversation):
            room, served = BUDGET, set()
            for text in peer.context(person, question, limit=100):
                if tokens(text) <= room:
                    room -= tokens(text)
                    served.add(text)
            shares.append(mean(said.get(id) in served for id in evidence))
    return 100 * mean(shares)


def _cold(stage, server, texts, people, passes):
    times = []
    for _ in range(passes):
        empty_cache(server)
        times += timed(reader(server), [(person, next(texts)) for person in people])
    return times


def beside_peers(stage):
    texts, chats = stage.texts(), histories.read_lines(stage.options.data, "locomo")
    with stage.server(name=stage.copy("scratch")) as server, stage.peers() as peers:
        calls = {"kithgraph": reader(server)}
        calls |= {name: lambda asked, peer=peer: peer.context(*asked) for name, peer in peers.items()}
        slow = timed(calls.pop(MEM0), stage.questions(texts, SLOW_ROUNDS + 2))[2:]
        timed(calls["kithgraph"], stage.questions(texts, WARM_UP))
        times = side_by_side(calls, stage.questions(texts, stage.rounds + 300), 300) | {MEM0: slow}
        cold = _cold(stage, server, texts, stage.talkers, 20)[10 * len(stage.talkers) :]
        memory = {name: peak_megabytes(each.pid) for name, each in {"kithgraph": server.process, **peers}.items()}
        their_evidence = _evidence_in_budget(peers[MEM0_PGVECTOR], chats)
        our_evidence = 100 * mean([*recall.locomo(server, chats)][1][1])

    middle = {name: median(each) for name, each in times.items()}
    ahead = {name: each / middle["kithgraph"] for name, each in middle.items()}
    shipped, indexed = min(ahead[AGENT_MEMORY], ahead[MEM0]), ahead[MEM0_PGVECTOR]
    gain, slowdown = our_evidence - their_evidence, median(cold) / middle["kithgraph"]
    ours, path = spread(times["kithgraph"]), "Context with a query, for a history over the budget"
    theirs = "; ".join(f"{name} {spread(times[name])}" for name in (AGENT_MEMORY, MEM0))
    title = "Context with a query: median milliseconds, lower is better"
    yield Row(path, ours, theirs, f"{shipped:.1f}x faster", "4x", shipped >= 4, title, middle)
    theirs = f"{MEM0_PGVECTOR} {spread(times[MEM0_PGVECTOR])}"
    yield Row("The same", ours, theirs, f"{indexed:.2f}x as fast", "faster", indexed > 1)
    figures = f"{our_evidence:.1f}%", f"{MEM0_PGVECTOR} {their_evidence:.1f}%", f"{gain:.1f} points more"
    yield Row(f"LoCoMo evidence in {BUDGET:,} tokens", *figures, "20 points", gain >= 20)
    yield Row("Context, not in the cache", spread(cold), "itself, warm", f"{slowdown:.1f}x slower", "3x", slowdown <= 3)
    ours = f"{memory.pop('kithgraph'):,.0f} MB"
    yield Row(
        "Peak memory, databases aside", ours, "; ".join(f"{name} {size:,.0f} MB" for name, size in memory.items())
    )


def extremes(stage):
    texts = stage.texts()
    with stage.server(name=stage.copy("scratch")) as server:
        histories.import_histories(server, histories.histories(stage.dialogues, {"talker": 20_000}))
        joins = timed(lambda n: upsert(server.admin, f"crm:many-{n}", "Noor", "Haddad", "noor@example.com"), range(500))
        histories.import_histories(server, histories.histories(stage.dialogues, {f"many-{n}": 4 for n in range(500)}))
        timed(reader(server), stage.questions(texts, WARM_UP))
        for person, path in (("talker", "one person with 20,000 messages"), ("many-0", "a profile of 500 records")):
            cold, after_writes = _cold(stage, server, texts, [person], 12)[2:], []
            warm = timed(reader(server), [(person, next(texts)) for _ in range(300)])
            for _ in range(20):
                server.agent(REMEMBER, id=f"crm:{person}", conversation=f"{person}-now", content=next(texts))
                settle(server)
                after_writes += timed(reader(server), [(person, next(texts))])
            beside = f"not in the cache {spread(cold)}; after a new message {spread(after_writes)}"
            yield Row(f"Context, {path}", spread(warm), beside)
        yield Row("A record joins a profile of 450 to 500", spread(joins[450:]))


def while_busy(stage):
    texts, records = stage.texts(), generated(stage.home, 100_000)
    with stage.server(name=stage.copy("scratch")) as server, ThreadPoolExecutor() as background:
        idle = timed(reader(server), stage.questions(texts, WARM_UP + stage.rounds))[WARM_UP:]
        newcomers = histories.histories(stage.dialogues, {f"new-{n}": 20 for n in range(1_000)})
        histories.import_histories(server, newcomers, "--no-wait")
        importing = background.submit(server.command, "import", records, "--source", "file", "--ignore", "entity")
        busy = []
        # Spread over the import, so that each of its stages is met.
        while not importing.done() and server.admin("{ extractionBacklog { waiting } }")["waiting"]:
            busy += timed(reader(server), stage.questions(texts, 10))
            time.sleep(0.5)
        assert importing.result().returncode == 0, importing.result().stderr
    ratio = quantiles(busy, n=20)[-1] / quantiles(idle, n=20)[-1]
    path = "Context while an import and extraction run"
    yield Row(path, spread(busy), f"itself, idle {spread(idle)}", f"p95 {ratio:.1f}x", "3x", ratio <= 3)
