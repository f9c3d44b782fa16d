import re

import httpx
import pytest

from tests.people import refusal, register, remember, upsert

QUERY = {"query": "{ agents { name } }"}


def post(api, **request):
    headers = {"Authorization": f"Bearer {api.key}", "Content-Type": "application/json"}
    return httpx.post(f"{api.url}/graphql", headers=headers, timeout=60, **request)


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic abc"])
def test_a_missing_or_wrong_key_gives_401(server, header):
    response = httpx.post(f"{server.url}/graphql", json=QUERY, headers={"Authorization": header} if header else {})
    assert (response.status_code, response.json()["errors"][0]["extensions"]["code"]) == (401, "UNAUTHENTICATED")


def test_a_browser_cannot_run_a_query_without_a_key(server):
    assert httpx.get(f"{server.url}/graphql", params=QUERY, headers={"Accept": "text/html"}).status_code == 401


def get(api, **parameters):
    return httpx.get(f"{api.url}/graphql", params=parameters, headers={"Authorization": f"Bearer {api.key}"})


def test_a_query_can_be_sent_by_get(api):
    query = "query One($id: ID!) { individual(id: $id) { id } } query Two { agents { name } }"
    answer = get(api, query=query, operationName="One", variables='{"id": "a:b"}')
    assert answer.json() == {"data": {"individual": None}}


def test_a_json_client_that_sends_no_query_is_not_given_the_page(server):
    assert httpx.get(f"{server.url}/graphql", headers={"Accept": "application/json"}).status_code == 401


def test_a_mutation_sent_by_get_is_not_run(api):
    answer = get(api, query='mutation { registerAgent(name: "a") { name } }')
    assert (answer.status_code, api(QUERY["query"])) == (400, [])


def test_a_subscription_over_http_is_told_to_use_a_websocket(api):
    assert "WebSocket" in post(api, json={"query": "subscription { events { kind } }"}).json()["errors"][0]["message"]


def test_a_body_that_a_form_could_send_is_refused(api):
    headers = {"Authorization": f"Bearer {api.key}", "Content-Type": "text/plain; application/json"}
    assert httpx.post(f"{api.url}/graphql", json=QUERY, headers=headers).status_code == 400


def test_graphiql_loads_everything_from_this_server(server):
    page = httpx.get(f"{server.url}/graphql", headers={"Accept": "text/html"}, follow_redirects=True)
    assets = [httpx.get(page.url.join(path)) for path in re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)]
    assert {(asset.url.host, asset.status_code) for asset in assets} == {("127.0.0.1", 200)}


@pytest.mark.parametrize(
    ("query", "cause"),
    [("{ agents {", "Syntax"), ("{ nothing }", "nothing"), ('{ context(agent: "a") { text } }', "ownerId")],
)
def test_a_bad_query_names_the_cause(api, query, cause):
    refused = refusal(api, query)
    assert (refused.code, cause in refused.message) == ("INVALID_QUERY", True)


def test_a_bad_variable_names_the_cause(api):
    register(api)
    refused = refusal(remember, api, "1", {"role": "USER", "content": "Hi", "timestamp": "yesterday"})
    assert (refused.code, "timestamp" in refused.message) == ("INVALID_QUERY", True)


DOUBLING = "".join(f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(60))


@pytest.mark.parametrize(
    "query",
    [
        '{ individual(id: "a:b") {' + "unifiedIndividual { individuals { nodes {" * 7 + "id" + "}" * 23,
        "{" + " ".join(f"a{n}: agents {{ name }}" for n in range(600)) + "}",
        "{ ...f0 } fragment f60 on Query { agents { name } }" + DOUBLING,
        "{ agents { name } }" + " " * 1_000_000,
    ],
    ids=["depth", "aliases", "fragments", "length"],
)
def test_an_oversized_query_is_refused(api, query):
    assert refusal(api, query).code == "LIMIT_EXCEEDED"


def test_a_fragment_cycle_is_refused(api):
    assert refusal(api, "{ ...a } fragment a on Query { ...b } fragment b on Query { ...a }").code == "INVALID_QUERY"


def test_an_oversized_body_gives_413(api):
    assert post(api, content=b" " * (16 * 2**20 + 1)).status_code == 413


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b'{"query": 1}', rb'{"query": "\ud800"}', b"[" * 5000])
def test_a_malformed_body_gives_400(api, body):
    assert post(api, content=body).status_code == 400


@pytest.mark.parametrize("selection", ["totalCount", "count: totalCount", "... { totalCount }", "...counted"])
def test_a_list_of_the_whole_space_is_counted_however_that_is_asked(api, selection):
    upsert(api, "crm:1")
    fragment = "fragment counted on IndividualConnection { totalCount }" * ("counted" in selection)
    assert [*api(f"{{ individuals {{ {selection} }} }} {fragment}").values()] == [1]
