"""Requests generated from the served descriptions. KITHGRAPH_TEST_EXAMPLES makes more of them."""

import os

import httpx
import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import CHECKS, load_all_checks

from tests.api.rest.calls import NO_TRUST, agentic, answer, chat, enrol, http

EXAMPLES = int(os.environ.get("KITHGRAPH_TEST_EXAMPLES", "4"))
CONFORMANCE = "not_a_server_error status_code_conformance content_type_conformance response_schema_conformance"
# They would take away what the other requests aim at.
LAST = ("close_session", "close_conversation", "delete_memory", "delete_scope", "delete_store")


def data_360(api):
    enrol(api)
    chat(agentic(api), "1", "I love sailing.", session="old")
    answer(agentic(api).post("/conversations/c/sessions", json={"sessionId": "s", "conversationOwnerId": "1"}), 201)
    people = dict.fromkeys(("owner_id", "profile_id", "profileId", "conversationOwnerId", "participantId"), "1")
    places = {"conversation_id": "c", "session_id": "s", "sessionId": "s"}
    return people | places | {"agent_id": "desk", "name": "desk", "dataspaceName": "default"}


def foundry(api):
    answer(http(api).post("/memory_stores", json={"name": "notes", "definition": {}}))
    said = {"scope": "ada", "items": "I love sailing.", "update_delay": 0}
    update = answer(http(api).post("/memory_stores/notes:update_memories", json=said), 202)
    item = update["result"]["memory_operations"][0]["memory_item"]
    return {"name": "notes", "scope": "ada", "memory_id": item["memory_id"], "update_id": update["update_id"]}


def aimed(value, real):
    """With real ids in place of the generated ones, so that the request gets past the first lookup."""
    if isinstance(value, dict):
        return {name: real[name] if name in real else aimed(inner, real) for name, inner in value.items()}
    return [aimed(inner, real) for inner in value] if isinstance(value, list) else value


def turn(operation):
    id = operation.definition.raw["operationId"]
    return LAST.index(id) if id in LAST else -1


@pytest.mark.parametrize(("name", "prepare", "operations"), [("data-360", data_360, 18), ("foundry", foundry, 14)])
def test_answers_keep_to_the_description(api, name, prepare, operations):
    schema = schemathesis.openapi.from_dict(answer(httpx.get(f"{api.url}/openapi/{name}.json", verify=NO_TRUST)))
    schema.validate()
    load_all_checks()
    checks, real, session, succeeded = CHECKS.get_by_names(CONFORMANCE.split()), prepare(api), requests.Session(), set()
    found = [each.ok() for each in schema.get_all_operations()]
    assert len(found) == operations

    for operation in sorted(found, key=turn):

        @given(case=operation.as_strategy(), wild=st.booleans())
        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        def send(case, wild):
            if not wild:
                case.path_parameters, case.query = aimed(case.path_parameters, real), aimed(case.query, real)
                case.body = aimed(case.body, real)
                case.headers["agent_id"] = "desk"
            case.headers["Authorization"] = f"Bearer {api.key}"
            if case.call_and_validate(api.url, session, checks=checks, timeout=120).status_code < 300:
                succeeded.add(case.operation.label)

        send()
    assert len(succeeded) > operations / 2
