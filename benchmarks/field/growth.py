"""The same calls on ten times the data."""

import sys
from contextlib import contextmanager
from statistics import median

from neo4j import GraphDatabase

from benchmarks.timing import side_by_side, spread, timed
from kithgraph.engine.neo4j import neo4j_address
from kithgraph.engine.settings import Settings
from tests.api import calls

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
WHOLE_SPACE = {"previewRuleset", "evaluate", "learnRuleset", "publishRuleset", "rollBackRuleset", "verifyAuditLog"}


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


def every_field(stage):
    """Each root field of the schema, as the tests of access call it, with all that it can select two levels down."""
    times = {}
    with _both_sizes(stage) as servers:
        schema = calls.schema_of(servers[0].admin)
        for _ in range(6):
            planted = [[*calls.calls(schema, calls.plant(server.admin), 2)] for server in servers]
            for (name, first, _), (_, second, _) in zip(*planted, strict=True):
                if name not in WHOLE_SPACE:
                    pair = [timed(s.admin.post, [query])[0] for s, query in zip(servers, (first, second), strict=True)]
                    times.setdefault(name, []).append(pair)
    medians = {name: [*map(median, zip(*pairs[2:], strict=True))] for name, pairs in times.items()}
    for name, (small, large) in sorted(medians.items(), key=lambda each: each[1][0] - each[1][1]):
        print(f"{name}: {small:.0f} ms, and {large:.0f} ms at ten times the size", file=sys.stderr)
    grown = [f"`{name}` {b:,.0f} against {a:,.0f} ms" for name, (a, b) in medians.items() if b > 2 * a + 20]
    small, large = (median(each) for each in zip(*medians.values(), strict=True))
    path = f"The {len(medians)} root fields at ten times the size"
    figures = f"{large:.0f} ms for the middle one", f"itself {small:.0f} ms", "; ".join(grown) or "none grows"
    yield Row(path, *figures, "none grows", not grown)
