"""Walks the whole schema and route table, so that a new field or route without a rule here fails."""

import json
from types import SimpleNamespace

import httpx
import pytest
from starlette.routing import Mount, WebSocketRoute

from kithgraph.api.app import create_app
from kithgraph.engine.settings import Settings
from tests.api.calls import ROUTES, RULES, calls, plant, schema_of
from tests.api.rules.terms import AGENT, RECORD, ROLES, SECRET, USER
from tests.people import new_key, register, signed_in


@pytest.fixture(scope="module")
def schema(server):
    return schema_of(server.admin)


@pytest.fixture
def ids(api):
    return plant(api)


def codes(answer):
    return {error["extensions"]["code"] for error in answer.get("errors", ())}


def test_every_root_field_has_a_rule(schema):
    assert set(RULES) == {*schema.query_type.fields, *schema.mutation_type.fields}


def test_every_route_has_a_rule_and_keeps_to_it(server):
    def answer(route):
        if route.path == "/oauth/token":
            return httpx.post(server.url + route.path, data={"grant_type": "client_credentials"}).status_code
        method = "POST" if route.path == "/graphql" else min(route.methods or ["POST"])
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
