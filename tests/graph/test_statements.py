"""A request's cost must follow the person, so no statement may read the whole database."""

import pytest
from neo4j import GraphDatabase

from kithgraph.cypher import FOLDER, statement

NAMES = sorted(
    path.relative_to(FOLDER).with_suffix("").as_posix()
    for path in FOLDER.rglob("*.cypher")
    if path.parent.name not in ("backup", "migrations", "schema")
)
# These read a label that has a handful of nodes, however many people there are.
SMALL_LABELS = ("RetiredSpace", "MemoryStore", "DataSpace")


def scans(plan):
    operator, details = plan["operatorType"], plan["args"].get("Details", "")
    whole = ("AllNodesScan", "ByLabel", "AllRelationshipsScan", "RelationshipTypeScan")
    if any(kind in operator for kind in whole) and not details.endswith(SMALL_LABELS):
        yield f"{operator} {details}"
    for child in plan.get("children", ()):
        yield from scans(child)


@pytest.fixture(scope="module")
def driver(address):
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        yield driver


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_scans_no_label(driver, name):
    assert list(scans(driver.execute_query(f"EXPLAIN {statement(name)}").summary.plan)) == []
