"""Knowledge search against the bare calls that it is made of, and its vector half against exact search.

python -m benchmarks.knowledge [--chunks 5000] [--home FOLDER]

A home is kept, and loaded only as far as it needs. The text is generated, and embedded by the real model.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time

import numpy as np
from neo4j import GraphDatabase

from benchmarks.timing import print_table, side_by_side, spread
from kithgraph.engine.downloads import Downloads
from kithgraph.engine.knowledge.retriever import CANDIDATES
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.graph.database import Database
from kithgraph.graph.knowledge import search
from kithgraph.graph.knowledge.shelves import Shelf
from kithgraph.memory.embedding import Embedder
from kithgraph.memory.knowledge.relevance import asked_terms
from kithgraph.memory.recall.terms import Analyser
from tests.harness import Server
from tests.library import collection, save_all

SECTIONS = 50
REGIONS = 200
THINGS = """router, dishwasher, credit card, mortgage, bicycle, laptop, thermostat, mattress, camera, lawn mower,
train ticket, hotel booking, pension, printer, smart watch, oven, electric car, gym membership, passport, hearing aid,
boiler, piano, aquarium, drone, sofa, tent, solar panel, coffee grinder, pet insurance, gift voucher, wheelchair,
games console, sewing machine, kayak, projector, student loan, parking permit, baby stroller, telescope, door lock,
water filter, air conditioner, library card, contact lenses, chainsaw, guitar amplifier, ski boots, greenhouse,
payroll account, cloud storage, vacuum cleaner, motorbike helmet, wedding dress, prescription, newspaper subscription,
storage unit, ferry pass, smoke alarm, rice cooker, treadmill"""
ACTS = """cancel, repair, clean, return, register, insure, install, upgrade, transfer, recycle, unlock, replace, renew,
calibrate, ship, inspect, rent, sell, store, reset, pay for, track, share, pause, export, label, finance, test,
assemble, dispute"""
CAUSES = """a flood, a house move, a power cut, a divorce, a theft, a missed payment, a long holiday, a software update,
a heatwave, a bereavement, a recall notice, a price rise, a change of name, a frost, an accident, a strike,
a wrong delivery, a data breach, a fire, a new baby, retirement, an audit, a storm, a hospital stay, a lost receipt,
a strange noise, a bad smell, a leak, a job loss, a customs check"""
PEOPLE = """students, landlords, pensioners, small businesses, tourists, nurses, farmers, teachers, veterans, charities,
tenants, parents, contractors, diplomats, athletes, pilots, refugees, musicians, sailors, apprentices"""
STEPS = """photograph the serial number, call the night desk, fill in the yellow form, visit a branch, post the original
invoice, book an engineer, switch off the mains, ask a witness to sign, scan the barcode, open the mobile app, wait for
a text message, empty the drawer, check the fuse, download the statement, bring proof of address, remove the battery,
pack it in foam, write to the ombudsman, enter the security code, weigh the parcel, drain the tank, tighten the bolts,
update the firmware, confirm by email, pay the deposit, read the meter, join the video call, print the voucher, dry it
overnight, quote the policy number"""
RESULTS = """a refund follows, a fee applies, the warranty restarts, a courier collects it, interest is frozen,
a loan unit is offered, the contract ends, points are credited, an inspector visits, the balance is waived,
a certificate is issued, the tax is reclaimed, a spare part arrives, access is restored, the claim is reviewed"""
THING, ACT, CAUSE, WHO, STEP, RESULT = (
    [" ".join(each.split()) for each in words.split(",")] for words in (THINGS, ACTS, CAUSES, PEOPLE, STEPS, RESULTS)
)
SEARCH = """query($query: String!, $filter: ConditionInput) { searchKnowledge(query: $query, filter: $filter, limit: 10)
  { status hits { text score stale citation { label url } } } }"""


def document(number):
    pick = random.Random(number).choice

    def section():
        act, thing = pick(ACT), pick(THING)
        return (
            f"## {act.capitalize()} your {thing}\n\nAfter {pick(CAUSE)}, {pick(WHO)} should {pick(STEP)} "
            f"and {pick(STEP)}. Then {pick(RESULT)} within {pick(range(2, 60))} days."
        )

    content = "\n\n".join(section() for _ in range(SECTIONS))
    return {"id": f"guide-{number}", "title": "Guide", "content": content, "metadata": {"region": number % REGIONS}}


def questions(count):
    pick = random.Random(-1).choice
    forms = (
        "How do I {act} my {thing} after {cause}?",
        "Can {who} {act} a {thing}?",
        "I had {cause}, what happens to the {thing}?",
        "Do {who} have to {step} for their {thing}?",
    )
    words = {"act": ACT, "thing": THING, "cause": CAUSE, "who": WHO, "step": STEP}
    return [pick(forms).format(**{name: pick(some) for name, some in words.items()}) for _ in range(count)]


def load(api, chunks):
    held, start = collection(api)["passageCount"], time.perf_counter()
    number = held // SECTIONS
    while (total := collection(api)["passageCount"]) < chunks:
        save_all(api, [document(each) for each in range(number, number + 10)])
        number += 10
    print(f"{total:,} chunks, of which {total - held:,} were loaded now, in {time.perf_counter() - start:.0f} s\n")


def timings(api, session, embedder, asked):
    analyse = Analyser()

    def bare(width):
        def call(question):
            vector, words = embedder.embed([question])[0], " ".join(asked_terms(question, analyse))
            session.run(
                "CALL db.index.vector.queryNodes('knowledge_meaning', $width, $vector) YIELD node, score "
                "WITH node, score LIMIT 10 RETURN collect([node.text, score])",
                width=width,
                vector=vector,
            ).single()
            session.run(
                "CALL db.index.fulltext.queryNodes('knowledge_words', $words, {limit: $limit}) YIELD node, score "
                "RETURN collect([node.text, score])",
                words=words,
                limit=CANDIDATES,
            ).single()

        return call

    def filtered(below):
        return lambda question: api(
            SEARCH, query=question, filter={"field": "region", "operator": "LT", "value": below}
        )

    floor = f"Embedding and two bare index calls, {search.WIDTH} neighbours as in a search"
    calls = {
        floor: bare(search.WIDTH),
        "The same with 10 neighbours": bare(10),
        "searchKnowledge over HTTP": lambda question: api(SEARCH, query=question),
        **{f"Filtered to {below} of {REGIONS} regions": filtered(below) for below in (100, 20, 1)},
    }
    times = side_by_side(calls, asked, len(asked) // 2)
    ratios = {name: statistics.median(each) / statistics.median(times[floor]) for name, each in times.items()}
    rows = [(name, spread(each), f"{ratios[name]:.2f}") for name, each in times.items()]
    print_table(("Top 10", "ms: median / p95 / p99", "Times the first"), rows)


async def recall(address, session, embedder, asked):
    """The same calls as a search makes, against every vector scored in numpy."""
    keys, vectors = session.run("MATCH (n:KnowledgeChunk) RETURN collect(n.key), collect(n.vector)").single()
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(keys), -1).astype(np.float32)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    among, census = search.Among([Shelf.of(keys[0])], embedder.name), search.Census(len(keys), len(keys))
    database, ours, bare = Database(address), [], []
    for vector in embedder.embed(asked):
        exact = {keys[at] for at in np.argsort(-(rows @ np.frombuffer(vector, np.int8).astype(np.float32)))[:10]}
        found = await search.by_meaning(database, among, census, vector, CANDIDATES, 0)
        ours.append(len(exact & {key for key, _, _ in found[:10]}))
        query = "CALL db.index.vector.queryNodes('knowledge_meaning', 10, $vector) YIELD node RETURN collect(node.key)"
        bare.append(len(exact & set(session.run(query, vector=vector).single()[0])))
    await database.close()
    shares = (("The vector half of a search", ours), ("The bare index, asked for 10", bare))
    print()
    print_table(("", "Share of the exact top 10"), [(name, f"{statistics.mean(n) / 10:.1%}") for name, n in shares])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=5_000)
    parser.add_argument("--questions", type=int, default=400, help="The first half warms up.")
    parser.add_argument("--home")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Server(options.home or scratch) as server:
        load(server.admin, options.chunks)
        settings, asked = Settings(home=server.home, neo4j_uri=None), questions(options.questions)
        embedder = Embedder(Downloads(settings).embedding_model())
        with (
            neo4j_address(settings) as address,
            GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver,
            driver.session(database=address.database) as session,
        ):
            timings(server.admin, session, embedder, asked)
            asyncio.run(recall(address, session, embedder, asked[-200:]))


if __name__ == "__main__":
    main()
