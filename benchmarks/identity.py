"""Identity in the graph: how well and how fast `kithgraph import` loads, and what a live upsert and a publish cost.

python -m benchmarks.identity [--data FOLDER] [--sizes 100000 1000000] [--only accuracy|speed] [--home FOLDER]
"""

import argparse
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import polars as pl
from neo4j import GraphDatabase

from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from kithgraph.resolution.rulesets import parse_ruleset
from tests.harness import KITHGRAPH, Server

from .matching import generated
from .timing import print_table, side_by_side, spread

BATCH_SIZE = 5_000
WARM_UP = 300
UPSERTS = 300
PEER_MATCHES = 25
LARGE_PROFILE = 500
UPSERT = "mutation($in: [IndividualInput!]!) { upsertIndividuals(individuals: $in) { id } }"
AND_READ = UPSERT.replace("{ id }", "{ unifiedIndividual { id } }")
READ_BACK = """
    MATCH (i:Individual) WHERE $after < i.key < $end
    WITH i ORDER BY i.key LIMIT $limit
    MATCH (i)-[:LINKED_TO]->(u)
    RETURN i.key AS key, i {.id, .source, .kind, .record, .terms, .epoch} AS record, u {.id, .born} AS profile,
        EXISTS { (u)-[:FOUNDED_BY]->(i) } AS founder, [(i)-[:HAS_KEY]->(k) | k.hash] AS hashes,
        [(i)-[e:MATCHES|REFUSED|SUGGESTED]->(j) | [i.id, type(e), j.id, properties(e)]] AS edges
    ORDER BY key
"""
PLAIN_RECORDS = """
    UNWIND $rows AS row
    CREATE (i:Individual {key: $prefix + row.record.id}) SET i += row.record
    MERGE (u:UnifiedIndividual {key: $prefix + row.profile.id}) ON CREATE SET u += row.profile
    CREATE (i)-[:LINKED_TO {since: 1, until: 2147483648}]->(u)
    FOREACH (_ IN CASE WHEN row.founder THEN [1] END | CREATE (u)-[:FOUNDED_BY]->(i))
    FOREACH (hash IN row.hashes | MERGE (k:Key {hash: -1 - hash}) CREATE (i)-[:HAS_KEY]->(k))
"""
PLAIN_EDGES = """
    UNWIND $rows AS row
    MATCH (i:Individual {key: $prefix + row[0]}) MATCH (j:Individual {key: $prefix + row[2]})
    CREATE (i)-[e:$(row[1])]->(j) SET e = row[3], e.place = $prefix + row[3].place
"""


def run_import(server, api, path, *options):
    """The whole process: its output, seconds and peak megabytes."""
    started = time.perf_counter()
    command = [KITHGRAPH, "import", str(path), "--source", "file", "--space", api.space, *options]
    with subprocess.Popen(
        command, env=server.environment, stdout=subprocess.PIPE, text=True, cwd=server.home
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(output)
    return output, time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def accuracy(server, data):
    rows = []
    for path in sorted((data / "identity").glob("*.csv*")):
        cells = []
        for options in ((), ("--learn",)):
            output, *_ = run_import(server, server.new_space(), path, "--ignore", "id", "--truth", "entity", *options)
            cells.append(" / ".join(re.search(r"precision (\S+), recall (\S+), F1 (\S+)", output).groups()))
        rows.append([path.name.partition(".")[0], *cells])
    print_table(["After import", "Default rules: precision / recall / F1", "`--learn`"], rows)
    print()


def plain_writes(driver, space_name, target):
    """The seconds that it takes to write a copy of the space's graph, with nothing to read, resolve or lock."""
    (space,) = driver.execute_query("MATCH (s:DataSpace {name: $name}) RETURN s.id", name=space_name).records[0]
    prefix, after, edges, seconds = secrets.token_hex(5) + "\x1f", space + "\x1f", [], 0

    def write(statement, rows):
        started = time.perf_counter()
        target.execute_query(statement, rows=rows, prefix=prefix)
        return time.perf_counter() - started

    while page := driver.execute_query(READ_BACK, after=after, end=space + " ", limit=BATCH_SIZE).records:
        seconds += write(PLAIN_RECORDS, [row.data("record", "profile", "founder", "hashes") for row in page])
        edges += (edge for row in page for edge in row["edges"])
        after = page[-1]["key"]
    return seconds + sum(write(PLAIN_EDGES, edges[at : at + BATCH_SIZE]) for at in range(0, len(edges), BATCH_SIZE))


def as_input(row):
    fields = {"firstName": row["first_name"], "lastName": row["last_name"], "gender": row["gender"]}
    contacts = {name + "s": [row[name]] for name in ("email", "phone") if row[name]}
    address = {"line1": row["street"], "city": row["city"], "postalCode": row["postal_code"]}
    # The API takes only real dates.
    born = pl.Series([row["birth_date"]], dtype=pl.String).str.to_date("%Y-%m-%d", strict=False)[0]
    return {"source": "live", "sourceId": row["id"], **fields, **contacts, "addresses": [address]} | (
        {"birthDate": born.isoformat()} if born else {}
    )


def splink_match(path, arrivals):
    """Milliseconds to find one record's matches, without storing or clustering it. The weights do not matter."""
    from splink import DuckDBAPI, Linker

    from .splink_peer import CLEANING, SETTINGS

    database = DuckDBAPI()
    database.duckdb_con.execute(f"create table people as {CLEANING}", [str(path)])
    database.duckdb_con.execute(f"create table arrivals as {CLEANING}", [str(arrivals)])
    people = database.register("people")
    linker = Linker(people, SETTINGS, log_level="ERROR")
    for column in ("first_name", "last_name"):
        linker.table_management.compute_tf_table(column)
    for number in range(PEER_MATCHES):
        database.duckdb_con.execute(f"create table arrival_{number} as from arrivals limit 1 offset {number}")
    singles = [database.register(f"arrival_{number}") for number in range(PEER_MATCHES)]

    def match(single):
        linker.inference.predict_between(people, single, warning_mode="never").as_record_list()

    return statistics.median(side_by_side({"peer": match}, singles, warm_up=3)["peer"])


def publishes(api):
    """The seconds for each of several changes, each on top of the one before."""
    rules, seconds = parse_ruleset(api("{ ruleset { yaml } }")["yaml"]).model_dump(mode="json"), {}

    def publish(description, **changes):
        rules.update(changes)
        started = time.perf_counter()
        api("mutation($rules: String!) { publishRuleset(rules: $rules) { merges } }", rules=json.dumps(rules))
        seconds[description] = time.perf_counter() - started

    def rule(name, *criteria):
        return {"name": name, "criteria": [{"field": field} for field in criteria]}

    publish("reconciliation only", reconciliation={"default": {"rule": "most_frequent"}})
    publish("a rule removed", rules=[each for each in rules["rules"] if each["name"] != "first name and e-mail"])
    publish("a rule added, whose keys exist", rules=[*rules["rules"], rule("a", "phones", "emails", "gender")])
    publish("a rule added, with new keys", rules=[*rules["rules"], rule("b", "last_name", "suffix", "addresses.city")])
    publish("a veto removed", guards=rules["guards"] | {"vetoes": rules["guards"]["vetoes"][1:]})
    return seconds


@contextmanager
def driver_of(server):
    with (
        neo4j_address(Settings(home=server.home, neo4j_uri=None)) as address,
        GraphDatabase.driver(address.uri, auth=(address.user, address.password), telemetry_disabled=True) as driver,
    ):
        yield driver


def measure_in(server, api, path):
    """The floor gets a new Neo4j with the same indexes, so that it does not share its page cache with the import."""
    _, seconds, megabytes = run_import(server, api, path, "--ignore", "entity")
    with (
        tempfile.TemporaryDirectory() as home,
        Server(home) as other,
        driver_of(server) as driver,
        driver_of(other) as target,
    ):
        plain = plain_writes(driver, api.space, target)
    return {"import_seconds": seconds, "import_megabytes": megabytes, "plain_seconds": plain}


def measure(size, home):
    with tempfile.TemporaryDirectory() as folder, Server(home) as server:
        api = server.new_space()
        return measure_in(server, api, generated(Path(folder), size)) | {"publishes": publishes(api)}


def into_large_profile(api):
    """Milliseconds for a live write into one profile of several hundred records."""

    def visit(number):
        emails = [f"ada.byrne.{number % 7}@example.org"]
        names = {"firstName": "Ada", "lastName": "Byrne", "birthDate": "1984-03-09"}
        return {"source": "visits", "sourceId": str(number), **names, "emails": emails, "phones": ["+1 415 867 2301"]}

    api(UPSERT, **{"in": list(map(visit, range(LARGE_PROFILE)))})
    write = {"write": lambda number: api(UPSERT, **{"in": [visit(number)]})}
    return side_by_side(write, range(LARGE_PROFILE, LARGE_PROFILE + 25), warm_up=5)["write"]


def speed(server, sizes, folder):
    rows, published = [], {}
    for size in sizes:
        # The records that arrive live are of the same people as those in the file.
        everyone = pl.read_csv(generated(folder, size + 2 * (WARM_UP + UPSERTS)), infer_schema=False)
        everyone = everyone.sample(fraction=1, shuffle=True, seed=0)
        everyone[:size].write_csv(path := folder / "people.csv")
        everyone[size:].write_csv(arrivals := folder / "arrivals.csv")
        inputs = [as_input(row) for row in everyone[size:].iter_rows(named=True)]
        del everyone

        api = server.new_space()
        seconds, megabytes, plain = measure_in(server, api, path).values()
        _, again, _ = run_import(server, api, path)
        calls = {
            query: lambda pair, api=api, query=query, side=side: api(query, **{"in": [pair[side]]})
            for side, query in enumerate((UPSERT, AND_READ))
        }
        live = side_by_side(calls, zip(inputs[::2], inputs[1::2], strict=False), WARM_UP)
        published[size] = publishes(api)
        rows.append(
            [
                f"{size:,}",
                f"{seconds:.1f} s, {megabytes:,.0f} MB",
                f"{plain:.1f} s ({seconds / plain:.2f}x)",
                f"{again:.1f} s",
                *map(spread, live.values()),
                spread(into_large_profile(api)),
                f"{splink_match(path, arrivals):.0f}",
            ]
        )
    header = ["Records", "Import", "Plain UNWIND", "The same file again", "Live upsert, ms: median / p95 / p99"]
    print_table(
        [*header, "With its profile read back", f"Into a profile of {LARGE_PROFILE}", "Splink's match, ms"], rows
    )
    print()
    changes = [[change, *(f"{each[change]:.2f}" for each in published.values())] for change in published[sizes[0]]]
    print_table(["Seconds to publish", *(f"{size:,} records" for size in sizes)], changes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000])
    parser.add_argument("--only", choices=("accuracy", "speed"))
    parser.add_argument("--home", type=Path, help="a scratch home to reuse; by default a new one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(arguments.home or Path(folder, "home")) as server:
        if arguments.only != "speed":
            accuracy(server, arguments.data.resolve())
        if arguments.only != "accuracy":
            speed(server, arguments.sizes, Path(folder))


if __name__ == "__main__":
    main()
