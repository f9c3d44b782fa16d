"""Reading a whole profile beside a hand-written statement, profile search, its index's cost, and the inbox.

python -m benchmarks.graphs [--records 60000] [--conversations 100000] [--only PART...] [--home FOLDER]
"""

import argparse
import asyncio
import json
import random
import secrets
import statistics
import tempfile
import time
from pathlib import Path

import polars as pl
from neo4j import GraphDatabase

from kithgraph.engine.engine import Engine
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.graph.database import Database
from kithgraph.graph.finding.search import indexed_terms
from kithgraph.model.profiles import Individual
from kithgraph.model.records import Record
from tests.engine.data_graphs.store import declare, engage, order, read, save
from tests.harness import Server
from tests.people import register, remember, upsert

from .people import generate
from .timing import print_table, side_by_side, spread

WHOLE = {
    "name": "Whole",
    "fields": ["id", "firstName", "lastName", "emails"],
    "related": [
        {"relation": "individuals", "fields": ["id", "firstName", "lastName", "emails"]},
        {"relation": "conversations", "fields": ["id", "name", "status", "startedAt"]},
        {"relation": "engagements", "type": "order", "fields": ["id", "occurredAt", "total", "status"], "limit": 200},
    ],
}
WALK = """{ unifiedIndividual(id: "crm:0") {
  id firstName lastName emails
  individuals { nodes { id firstName lastName emails } }
  conversations { nodes { id name status startedAt } }
  engagements(first: 200) { nodes { id occurredAt fields } }
} }"""
BY_HAND = """
    MATCH (:Individual {key: $key})-[:LINKED_TO {until: 2147483648}]->(profile)
    WITH profile, [(profile)<-[:LINKED_TO {until: 2147483648}]-(member) | member] AS members
    RETURN profile.id AS id, [member IN members | member {.id, .record}] AS individuals,
      COLLECT {
        UNWIND members AS member MATCH (member)-[:OWNS]->(c)
        RETURN c {.id, .name, .status, .startedAt} ORDER BY c.startedAt
      } AS conversations,
      COLLECT {
        UNWIND members AS member MATCH (member)-[:HAS_ENGAGEMENT]->(e {type: 'order'})
        RETURN e {.id, .at, .body} ORDER BY e.at DESC LIMIT 200
      } AS engagements
"""
SEARCH = """query($text: String!) {
  searchProfiles(text: $text) { totalCount nodes { score matches { value } unifiedIndividual { id firstName } } }
}"""
COPIES = """
    MATCH (owner)-[:OWNS]->(first:Conversation {key: $space + '\u001ffirst'})
    UNWIND range($start, $start + 4999) AS n
    CREATE (owner)-[:OWNS]->(c:Conversation)
    SET c = first {.*, key: first.key + n, id: first.id + n,
      activity: toString(toInteger(left(first.activity, 18)) - n) + first.id + n,
      status: ['ACTIVE', 'COMPLETED'][n % 2], channelType: CASE WHEN n % 1000 = 0 THEN 'SMS' ELSE 'WEB' END}
"""


def space_id(driver, api):
    return driver.execute_query("MATCH (s:DataSpace {name: $name}) RETURN s.id", name=api.space).records[0][0]


def profile(server, address, rounds):
    api = server.new_space()
    register(api), declare(api), save(api, WHOLE)
    for n in range(5):
        upsert(api, f"crm:{n}")
    for n in range(20):
        remember(api, f"crm:{n % 5}", "Where is my order?")
    days = (f"2024-{n % 12 + 1:02d}-{n % 28 + 1:02d}T10:00:00Z" for n in range(200))
    engage(api, *(order(str(n), f"crm:{n % 5}", n, at=at) for n, at in enumerate(days)))

    with asyncio.Runner() as runner:
        engine = Engine(database := Database(address), Settings())
        caller = runner.run(engine.access.authenticate(api.key))

        async def by_hand():
            (row,) = await database.run_text(BY_HAND, {"key": f"{caller.space.id}\x1fcrm:0"})
            individuals = [each | json.loads(each["record"]) for each in row["individuals"]]
            engagements = [each | json.loads(each["body"]) for each in row["engagements"]]
            return {"individuals": individuals, "conversations": row["conversations"], "engagements": engagements}

        calls = {
            "A hand-written statement, with its JSON parsed": lambda _: runner.run(by_hand()),
            "The data graph": lambda _: runner.run(engine.data_graphs.read(caller, "Whole", "crm:0")),
            "The data graph over HTTP": lambda _: read(api, "Whole", id="crm:0"),
        }
        for call in calls.values():
            assert [len(call(0)[name]) for name in ("individuals", "conversations", "engagements")] == [5, 20, 200]
        times = side_by_side(calls | {"The typed walk over HTTP": lambda _: api(WALK)}, range(2 * rounds), rounds)
        runner.run(engine.close())
    floor = statistics.median(next(iter(times.values())))
    rows = [[name, spread(own), f"{statistics.median(own) / floor:.2f}x"] for name, own in times.items()]
    print_table(["5 records, 20 conversations, 200 engagements", "ms: median / p95 / p99", "Ratio"], rows)


def mistyped(word, dice):
    at = dice.randrange(1, len(word) - 1)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def search(server, driver, size, folder, rounds):
    api, people, dice = server.new_space(), generate(size), random.Random(0)
    people.write_csv(path := folder / "people.csv")
    imported = server.command("import", path, "--source", "file", "--ignore", "entity", space=api.space)
    assert imported.returncode == 0, imported.stderr
    counting = "MATCH (u:UnifiedIndividual) WHERE u.key STARTS WITH $space RETURN count(*)"
    profiles = driver.execute_query(counting, space=space_id(driver, api)).records[0][0]
    whole = people.drop_nulls(["first_name", "last_name", "email", "phone"])
    sought = whole.filter(pl.col("last_name").str.len_chars() > 3).sample(rounds, seed=0).rows(named=True)
    common = people["last_name"].drop_nulls().mode()[0]
    texts = {
        "A full name": lambda row: f"{row['first_name']} {row['last_name']}",
        "A mistyped one": lambda row: f"{row['first_name']} {mistyped(row['last_name'], dice)}",
        f"The commonest surname ({(people['last_name'] == common).sum():,} records)": lambda _: common,
        "One letter": lambda row: row["last_name"][0],
        "An e-mail address": lambda row: row["email"],
        "A phone number": lambda row: row["phone"],
    }
    found = {name: [] for name in texts}

    def ask(name):
        return lambda row: found[name].append(api(SEARCH, text=texts[name](row))["totalCount"] > 0)

    times = side_by_side({name: ask(name) for name in texts}, sought, rounds // 4)
    rows = [[name, spread(times[name]), f"{statistics.mean(found[name]):.0%}"] for name in texts]
    print_table([f"Search among {profiles:,} profiles", "ms: median / p95 / p99", "With a hit"], rows)


def index(driver, size=20_000):
    """Writes the same records with their terms and without, a batch of each in turn."""
    space, seconds = secrets.token_hex(5), {"without": 0.0, "with": 0.0, "terms": 0.0}
    writing = "UNWIND $rows AS row CREATE (:Individual {key: $prefix + row[0], record: row[1], terms: row[2]})"
    for number, batch in enumerate(generate(2 * size).iter_slices(2_000)):
        names = (
            {name: row[name] for name in ("first_name", "last_name")} | row_contacts(row)
            for row in batch.rows(named=True)
        )
        sent = [Individual.of(Record(source="file", **fields)) for fields in names]
        marks = [time.perf_counter()]
        terms = [indexed_terms(space, each) for each in sent]
        for side, column in (("with", terms), ("without", [None] * len(sent))):
            rows = [[each.id, each.body, own] for each, own in zip(sent, column, strict=True)]
            marks.append(time.perf_counter())
            driver.execute_query(writing, rows=rows, prefix=f"{space}{side}")
        marks.append(time.perf_counter())
        # The first half warms Java up.
        if number * 2_000 >= size:
            for name, start, end in zip(("terms", "with", "without"), marks, marks[1:], strict=False):
                seconds[name] += end - start
    rows = [[f"{seconds['terms']:.2f} s", f"{seconds['with'] - seconds['without']:.2f} s"]]
    print_table([f"Working out the terms of {size:,} records", "Storing and indexing them"], rows)


def row_contacts(row):
    return {"source_id": str(row["id"])} | {f"{name}s": [row[name]] for name in ("email", "phone") if row[name]}


def inbox(server, driver, size, rounds):
    calls = {}
    for count in (5_000, size):
        register(api := server.new_space())
        remember(api, "crm:1", "Hi", conversation="first")
        for start in range(1, count, 5_000):
            driver.execute_query(COPIES, space=space_id(driver, api), start=start)
        for arguments in ("first: 20", "first: 4, status: ACTIVE, channels: [SMS]"):
            query = f"{{ inbox({arguments}) {{ nodes {{ id activeAt }} }} }}"
            assert len(api(query)["nodes"]) >= 4
            calls[f"`inbox({arguments})` among {count:,}"] = lambda _, api=api, query=query: api(query)
    rows = [[name, spread(own)] for name, own in side_by_side(calls, range(rounds), rounds // 2).items()]
    print_table(["Conversations", "ms: median / p95 / p99"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--records", type=int, default=60_000)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--only", nargs="+", choices=("profile", "search", "index", "inbox"))
    parser.add_argument("--home", type=Path, help="a scratch home to reuse; by default a new one")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(arguments.home or Path(folder, "home")) as server,
        neo4j_address(Settings(home=server.home, neo4j_uri=None)) as address,
        GraphDatabase.driver(address.uri, auth=(address.user, address.password), telemetry_disabled=True) as driver,
    ):
        parts = {
            "profile": lambda: profile(server, address, arguments.rounds),
            "search": lambda: search(server, driver, arguments.records, Path(folder), arguments.rounds // 3),
            "index": lambda: index(driver),
            "inbox": lambda: inbox(server, driver, arguments.conversations, arguments.rounds // 2),
        }
        for name in arguments.only or parts:
            parts[name]()
            print()


if __name__ == "__main__":
    main()
