"""Walks the whole schema and route table, so that a new field or route without a rule here fails."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from graphql import (
    build_client_schema,
    get_introspection_query,
    get_named_type,
    is_leaf_type,
    is_required_argument,
)
from starlette.routing import Mount, WebSocketRoute

from kithgraph.api.app import create_app
from kithgraph.engine.settings import Settings
from tests.api.rules.terms import AGENT, OWNER, RECORD, ROLES, SECRET, USER
from tests.people import close, insights, new_key, register, remember, signed_in, upsert, user

# Each may have RULES and ROUTES, and `plant(api)`, which stores SECRET on the person and may return more ids.
AREAS = [import_module(f"tests.api.rules.{path.stem}") for path in sorted(Path(__file__).parent.glob("rules/*.py"))]
RULES = {name: rule for area in AREAS for name, rule in getattr(area, "RULES", {}).items()}
ROUTES = {path: rule for area in AREAS for path, rule in getattr(area, "ROUTES", {}).items()}


@pytest.fixture(scope="module")
def schema(server):
    return build_client_schema(server.admin.post(get_introspection_query())["data"])


@pytest.fixture
def ids(api, helper):
    """Makes the person whom every call aims at, and gives the ids that kithgraph chose."""
    upsert(api, "web:1", SECRET, SECRET, f"{SECRET}@example.com")
    unified = upsert(api, "crm:1", SECRET, SECRET, f"{SECRET}@example.com")
    close(api, remember(api, "crm:1", f"I want to book a trip to see a {SECRET}."))
    remember(api, "crm:1", user(f"I love {SECRET}s.", id="m"), conversation="c", session="s")
    context = api(f"{{ context({OWNER}) {{ id }} }}")["id"]
    ids = {"UNIFIED": unified, "INSIGHT": insights(api, "crm:1", "PREFERENCE")[0]["id"], "CONTEXT": context}
    for area in AREAS:
        ids |= (hasattr(area, "plant") and area.plant(api)) or {}
    return ids


def selection(type, depth):
    """Every field that can be had without an argument, down to a depth."""
    if is_leaf_type(type := get_named_type(type)):
        return ""
    fields = [
        f"{name} {selection(field.type, depth - 1)}"
        for name, field in type.fields.items()
        if not any(map(is_required_argument, field.args.values()))
        and name not in ("edges", "pageInfo")
        and depth > (0 if is_leaf_type(get_named_type(field.type)) else 1)
    ]
    return f"{{ __typename {' '.join(fields)} }}"


def calls(schema, ids, depth):
    for name, (arguments, roles) in RULES.items():
        root = schema.query_type if name in schema.query_type.fields else schema.mutation_type
        for placeholder, id in ids.items():
            arguments = arguments.replace(f'"{placeholder}"', f'"{id}"')
        asked = f"{name}{arguments and f'({arguments})'} {selection(root.fields[name].type, depth)}"
        yield name, f"{root.name.lower()} {{ {asked} }}", roles


def codes(answer):
    return {error["extensions"]["code"] for error in answer.get("errors", ())}


def test_every_root_field_has_a_rule(schema):
    assert set(RULES) == {*schema.query_type.fields, *schema.mutation_type.fields}


def test_every_route_has_a_rule_and_keeps_to_it(server):
    def answer(route):
        if route.path == "/oauth/token":
            return httpx.post(server.url + route.path, data={"grant_type": "client_credentials"}).status_code
        method = min(route.methods or ["POST"])
        body = None if method == "GET" else {"query": "{ __typename }"}
        return httpx.request(method, server.url + route.path, json=body).status_code

    def leaves(routes, prefix=""):
        for route in routes:
            if isinstance(route, Mount) and route.routes:
                yield from leaves(route.routes, prefix + route.path)
            elif not isinstance(route, WebSocketRoute):
                yield SimpleNamespace(path=prefix + route.path, methods=getattr(route, "methods", ["GET"]))

    answers = {(route.path, answer(route)) for route in leaves(create_app(Settings()).routes)}
    assert answers == set(ROUTES.items())


@pytest.mark.parametrize("role", ROLES)
def test_a_role_may_call_exactly_what_its_rules_say(api, schema, ids, role):
    client = signed_in(api, "crm:1") if role == USER else new_key(api, role, agent="helper" if role == AGENT else None)
    answers = {name: (codes(client.post(query)), roles) for name, query, roles in calls(schema, ids, 0)}
    assert {name for name, (found, _) in answers.items() if found & {"INTERNAL", "INVALID_QUERY"}} == set()
    assert {name for name, (found, roles) in answers.items() if ("FORBIDDEN" in found) == (role in roles)} == set()


@pytest.mark.parametrize("stranger", ["another tenant's admin", "another person", "an agent on behalf of another"])
def test_a_stranger_reads_nothing_and_changes_nothing(server, api, schema, ids, stranger):
    if stranger == "another tenant's admin":
        register(client := server.new_space())
    elif stranger == "another person":
        client = signed_in(api, "crm:2")
    else:
        client = new_key(api, AGENT, agent="helper")
        client.headers["Kithgraph-On-Behalf-Of"] = signed_in(api, "crm:2").key
    before = api(f"{{ exportPerson({RECORD}) }}")
    assert SECRET in json.dumps(before)

    answers = {name: client.post(query) for name, query, _ in calls(schema, ids, 4)}

    assert {name for name, answer in answers.items() if SECRET in json.dumps(answer)} == set()
    assert {name for name, answer in answers.items() if codes(answer) & {"INTERNAL", "LIMIT_EXCEEDED"}} == set()
    assert api(f"{{ exportPerson({RECORD}) }}") == before
