"""Walks the whole schema and route table, so that a new field or route without a rule here fails."""

import json

import httpx
import pytest
from graphql import (
    build_client_schema,
    get_introspection_query,
    get_named_type,
    is_leaf_type,
    is_required_argument,
)

from kithgraph.api.app import create_app
from kithgraph.engine.settings import Settings
from tests.people import close, insights, new_key, register, remember, signed_in, upsert, user

ADMIN, STEWARD, AGENT, READER, USER = ROLES = "ADMIN", "STEWARD", "AGENT", "READER", "END_USER"
OPERATOR = ()
ADMINS, STEWARDS, AGENTS, EVERYONE = (ADMIN,), (ADMIN, STEWARD), (ADMIN, AGENT), ROLES
PRIVACY, EDITORS = (ADMIN, STEWARD, USER), (ADMIN, STEWARD, AGENT, USER)

OWNER = 'agent: "helper", ownerId: "crm:1"'
SESSION = 'conversationId: "c", sessionId: "s"'
RECORD = 'individualId: "crm:1"'
PAIR = f'{RECORD}, otherId: "web:1"'
ONE = '{source: "crm", sourceId: "1"}'
YAML = '"rules: [{name: mail, criteria: [{field: emails}]}]"'

# Each root field, with arguments that aim at one person, and the roles that may call it by default.
RULES = {
    "individual": ('id: "crm:1"', EVERYONE),
    "individuals": ("", STEWARDS),
    "unifiedIndividual": ('id: "UNIFIED"', EVERYONE),
    "households": ('id: "crm:1"', STEWARDS),
    "explainProfile": ('id: "UNIFIED"', STEWARDS),
    "explainMatch": (PAIR, STEWARDS),
    "tryRecords": (f"left: {ONE}, right: {ONE}", STEWARDS),
    "ruleset": ("", STEWARDS),
    "rulesets": ("", STEWARDS),
    "rulesetSchema": ("", EVERYONE),
    "rulesetPresets": ("", EVERYONE),
    "previewRuleset": (f"rules: {YAML}", STEWARDS),
    "evaluate": ("", STEWARDS),
    "publishProgress": ("", STEWARDS),
    "decisions": ("", STEWARDS),
    "reviewQueue": ("", STEWARDS),
    "refusals": ("", STEWARDS),
    "overusedValues": ("", STEWARDS),
    "junkValues": ("", STEWARDS),
    "events": ("", STEWARDS),
    "exportProfiles": ("", STEWARDS),
    "conversation": ('id: "c"', EVERYONE),
    "session": (SESSION, EVERYONE),
    "context": (f'{OWNER}, conversationId: "c"', EVERYONE),
    "searchMemory": (f'{OWNER}, query: "love"', EVERYONE),
    "variables": (OWNER, EVERYONE),
    "instructions": (f'{OWNER}, template: "/customerName /pastConversationSummary"', EVERYONE),
    "dataGraph": ('name: "AgenticIndividual", id: "crm:1"', EVERYONE),
    "extractionBacklog": ("", ADMINS),
    "exportPerson": (RECORD, PRIVACY),
    "protection": ("", ADMINS),
    "auditLog": (RECORD, ADMINS),
    "servedContext": ('id: "CONTEXT"', ADMINS),
    "verifyAuditLog": ("", ADMINS),
    "agent": ('name: "helper"', EVERYONE),
    "agents": ("", EVERYONE),
    "memoryStores": ("", EVERYONE),
    "oidcIssuers": ("", ADMINS),
    "caller": ("", EVERYONE),
    "dataSpaces": ("", ADMINS),
    "apiKeys": ("", ADMINS),
    "remember": (f"{OWNER}, {SESSION}, messages: []", AGENTS),
    "createConversation": (f'{OWNER}, conversationId: "c"', AGENTS),
    "openSession": (f"{OWNER}, {SESSION}", AGENTS),
    "addMessages": (f'{SESSION}, messages: [{{role: USER, content: "Hi"}}]', AGENTS),
    "addSteps": (f"{SESSION}, steps: []", AGENTS),
    "addParticipants": (f"{SESSION}, participants: []", AGENTS),
    "handOff": (f'{SESSION}, toEmployee: "e"', AGENTS),
    "closeSession": (SESSION, AGENTS),
    "closeConversation": ('conversationId: "c"', AGENTS),
    "identify": (f'{OWNER}, visitorId: "crm:2"', ADMINS),
    "addMemory": (f'{OWNER}, text: "Note"', EDITORS),
    "correctMemory": (f'{OWNER}, id: "INSIGHT", text: "Note"', EDITORS),
    "pinMemory": (f'{OWNER}, id: "INSIGHT"', EDITORS),
    "deleteMemory": (f'{OWNER}, id: "INSIGHT"', EDITORS),
    "replayFailedMessages": ("", ADMINS),
    "reextract": (RECORD, ADMINS),
    "upsertIndividuals": (f"individuals: [{ONE}]", STEWARDS),
    "decideSame": (PAIR, STEWARDS),
    "decideDifferent": (PAIR, STEWARDS),
    "overrideField": (f'{RECORD}, field: "firstName", value: "X"', STEWARDS),
    "markInvalid": (f'{RECORD}, field: "emails", value: "x@example.com"', STEWARDS),
    "undoDecision": ('id: "none"', STEWARDS),
    "learnRuleset": ("", STEWARDS),
    "publishRuleset": (f"rules: {YAML}", STEWARDS),
    "rollBackRuleset": ("", STEWARDS),
    "saveProtection": ("settings: {}", ADMINS),
    "registerAgent": ('name: "helper"', ADMINS),
    "saveMemoryStore": ('name: "default"', ADMINS),
    "saveOidcIssuer": (
        'name: "n", issuer: "https://id.example", audience: "a", jwks: {keys: []}, person: {claim: "s", source: "s"}',
        ADMINS,
    ),
    "deleteOidcIssuer": ('name: "n"', ADMINS),
    "createDataSpace": ('name: "n"', OPERATOR),
    "deleteDataSpace": ('name: "n"', OPERATOR),
    "createApiKey": ('name: "n"', ADMINS),
    "rotateApiKey": ('id: "none"', ADMINS),
    "limitApiKey": ('id: "none"', ADMINS),
    "revokeApiKey": ('id: "none"', ADMINS),
    "createUserToken": (RECORD, ADMINS),
    "revokeUserTokens": ('individualId: "crm:9"', ADMINS),
    "setConsent": (f"{RECORD}, optedOut: true", PRIVACY),
    "eraseMessage": ('conversationId: "c", messageId: "m"', PRIVACY),
    "eraseConversation": ('conversationId: "c"', PRIVACY),
    "eraseScope": (RECORD, PRIVACY),
    "liftSuppression": ('receipt: "none"', STEWARDS),
    "deleteIndividual": ('id: "crm:1"', STEWARDS),
    "erase": (f"{RECORD}, wholeProfile: true", PRIVACY),
}
# Each route, and its answer to a caller with no key.
ROUTES = {
    "/graphql": 401,
    "/metrics": 401,
    "/oauth/token": 401,
    "/.well-known/oauth-authorization-server": 200,
    "/graphiql/{name}": 404,
    "/health": 200,
    "/health/live": 200,
    "/": 307,
}
SECRET = "quetzal"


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
    return {"UNIFIED": unified, "INSIGHT": insights(api, "crm:1", "PREFERENCE")[0]["id"], "CONTEXT": context}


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
    def answer(path):
        if path in ("/graphql", "/oauth/token"):
            body = (
                {"json": {"query": "{ __typename }"}}
                if path == "/graphql"
                else {"data": {"grant_type": "client_credentials"}}
            )
            return httpx.post(server.url + path, **body).status_code
        return httpx.get(server.url + path).status_code

    assert {route.path: answer(route.path) for route in create_app(Settings()).routes} == ROUTES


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
