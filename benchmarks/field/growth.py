"""The same calls on ten times the data."""

import sys
from contextlib import contextmanager
from statistics import median

from neo4j import GraphDatabase

from benchmarks import console
from benchmarks.timing import side_by_side, spread, timed
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.api import calls
from tests.steward import Steward

from .report import Row
from .stage import WARM_UP, reader

COPIES = 9
LABELS = ("Individual", "UnifiedIndividual", "Conversation", "Session", "Interaction", "Message", "Insight")
# Every key starts with the space's id and a separator, so a letter after that makes another person of the same shape.
COPY_NODES = """
MATCH (old:{label}) WHERE old.key STARTS WITH $prefix AND NOT old.key STARTS WITH $prefix + 'copy'
CALL (old) {{
  UNWIND $marks AS mark
  CREATE (new:{label}) SET new = old {{
    .*, key: replace(old.key, $prefix, $prefix + mark), session: replace(old.session, $prefix, $prefix + mark),
    id: CASE WHEN old:Individual OR old:UnifiedIndividual OR old:Conversation THEN mark + old.id ELSE old.id END,
    source: mark + old.source, conversationId: mark + old.conversationId, ref: mark + old.ref,
    record: replace(old.record, '"source":"', '"source":"' + mark),
    body: replace(replace(old.body, $quoted, $quoted + mark), '"conversation_id":"', '"conversation_id":"' + mark)
  }}
}} IN TRANSACTIONS OF 1000 ROWS
"""
COPY_LINKS = """
MATCH (from:{left})-[old:{type}]->(to:{right})
WHERE from.key STARTS WITH $prefix AND NOT from.key STARTS WITH $prefix + 'copy'
CALL (from, old, to) {{
  UNWIND $marks AS mark
  MATCH (left:{left} {{key: replace(from.key, $prefix, $prefix + mark)}})
  MATCH (right:{right} {{key: replace(to.key, $prefix, $prefix + mark)}})
  CREATE (left)-[new:{type}]->(right) SET new = properties(old)
}} IN TRANSACTIONS OF 1000 ROWS
"""
KINDS_OF_LINK = """
MATCH (left)-[link]->(right) WHERE labels(left)[0] IN $labels AND labels(right)[0] IN $labels
RETURN DISTINCT labels(left)[0] AS left, type(link) AS type, labels(right)[0] AS right
"""
# Their job is the whole data space.
WHOLE_SPACE = {
    "previewRuleset",
    "evaluate",
    "learnRuleset",
    "publishRuleset",
    "rollBackRuleset",
    "verifyAuditLog",
    "junkValues",
}
# Those that use the database, and are not about a whole data space.
COMMANDS = (
    *("explain crm:large-0", "review", "refusals", "values"),
    *("events", "rules show", "rules versions", "decide list", "keys list", "spaces list", "doctor"),
    "reextract --person crm:large-0",
)


def _multiply(home):
    """Copies every person, with their vectors and insights, as extracting a million messages takes an hour."""
    with (
        neo4j_address(Settings(home=home, neo4j_uri=None)) as address,
        GraphDatabase.driver(address.uri, auth=(address.user, address.password), telemetry_disabled=True) as driver,
        driver.session(notifications_min_severity="OFF") as session,
    ):
        (space,) = session.run("MATCH (space:DataSpace {name: 'default'}) RETURN space.id").single()
        given = {"prefix": f"{space}\x1f", "quoted": f"{space}\\u001f", "marks": [f"copy{n}" for n in range(COPIES)]}
        links = session.run(KINDS_OF_LINK, labels=LABELS).data()
        for statement in [
            *(COPY_NODES.format(label=each) for each in LABELS),
            *(COPY_LINKS.format_map(each) for each in links),
        ]:
            session.run(statement, given).consume()


@contextmanager
def _both_sizes(stage):
    if not (done := stage.home / "tenfold" / "multiplied").exists():
        _multiply(stage.home / stage.copy("tenfold"))
        done.touch()
    with stage.server(name=stage.copy("scratch")) as small, stage.server(name="tenfold") as large:
        yield small, large


def context(stage):
    with _both_sizes(stage) as (small, large):
        readers = [reader(large), *(reader(large, f"copy{n}crm") for n in range(COPIES))]
        asked = [(stage.talkers[0], "Where do I want to go?")]
        assert len({len(read(asked[0])["text"]) for read in readers}) == 1, "a copy differs from its original"
        both = {"small": reader(small), "large": lambda asked: stage.chance.choice(readers)(asked)}
        times = side_by_side(both, stage.questions(stage.texts(), WARM_UP + stage.rounds), WARM_UP)
    ratio = median(times["large"]) / median(times["small"])
    figures = spread(times["large"]), f"itself {spread(times['small'])}", f"{ratio:.2f}x"
    yield Row("Context at ten times the size", *figures, "1.3x", ratio <= 1.3)


def _fields(servers):
    """Each root field, as the tests of access call it, with all that it can select two levels down but counts."""
    schema = calls.schema_of(servers[0].admin)
    for _ in range(6):
        planted = [[*calls.calls(schema, calls.plant(server.admin), 2)] for server in servers]
        for (name, first, _), (_, second, _) in zip(*planted, strict=True):
            if name not in WHOLE_SPACE:
                queries = (query.replace(" totalCount ", " ") for query in (first, second))
                yield name, [timed(s.admin.post, [query])[0] for s, query in zip(servers, queries, strict=True)]


def _pages(servers):
    stewards = [Steward(server.admin) for server in servers]
    addresses = [console.pages(steward) for steward in stewards]

    def fetch(steward, address):
        return timed(lambda _: steward.http.get(address).raise_for_status(), [None])[0]

    for _ in range(10):
        for name in addresses[0]:
            yield name, [fetch(steward, own[name]) for steward, own in zip(stewards, addresses, strict=True)]


def _commands(servers):
    def run(server, command):
        return timed(lambda _: server.command(*command.split()).check_returncode(), [None])[0]

    for _ in range(2):
        for command in COMMANDS:
            yield command, [run(server, command) for server in servers]


def _compared(kind, pairs):
    """By the best of the rounds, as a busy moment adds more than a growing cost does at these sizes."""
    times = {}
    for name, pair in pairs:
        times.setdefault(name, []).append(pair)
    best = {name: [*map(min, zip(*each, strict=True))] for name, each in times.items()}
    for name, (small, large) in sorted(best.items(), key=lambda each: each[1][0] - each[1][1]):
        print(f"{name}: {small:.0f} ms, and {large:.0f} ms at ten times the size", file=sys.stderr)
    grown = [f"`{name}` {b:,.0f} against {a:,.0f} ms" for name, (a, b) in best.items() if b > 1.3 * a + 15]
    small, large = (median(each) for each in zip(*best.values(), strict=True))
    figures = f"{large:,.0f} ms for the middle one", f"itself {small:,.0f} ms", "; ".join(grown) or "none grows"
    return Row(f"{len(best)} {kind} at ten times the size", *figures, "none grows", not grown)


def everything_else(stage):
    with _both_sizes(stage) as servers:
        for server in servers:
            console.plant(server.admin)
        yield _compared("console pages", _pages(servers))
        yield _compared("queries and mutations", _fields(servers))
        yield _compared("commands", _commands(servers))
