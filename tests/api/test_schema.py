from pathlib import Path

import pytest
from graphql import build_client_schema, build_schema, find_breaking_changes, get_introspection_query

CORE = Path(__file__).parents[3] / "shared" / "core.graphql"


@pytest.fixture(scope="module")
def schema(server):
    return build_client_schema(server.admin.post(get_introspection_query())["data"])


@pytest.mark.skipif(not CORE.exists(), reason="the core schema is not beside this checkout")
def test_the_schema_holds_all_of_the_core(schema):
    breaking = find_breaking_changes(build_schema(CORE.read_text("utf-8")), schema)
    assert [change.description for change in breaking] == []


def test_everything_has_a_description(schema):
    parts = {}
    for name, type in schema.type_map.items():
        if not name.startswith("__"):
            parts[name] = type
            for member_name, member in (getattr(type, "fields", None) or getattr(type, "values", {})).items():
                parts[f"{name}.{member_name}"] = member
                parts |= {f"{name}.{member_name}({arg})": it for arg, it in getattr(member, "args", {}).items()}
    assert [name for name, part in parts.items() if not part.description] == []


def test_every_connection_has_edges_page_info_and_a_count(schema):
    shapes = {frozenset(type.fields) for name, type in schema.type_map.items() if name.endswith("Connection")}
    assert shapes == {frozenset({"nodes", "edges", "pageInfo", "totalCount"})}
