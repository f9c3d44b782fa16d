import json
import logging
import socket
import ssl
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
import trustme
from prometheus_client.parser import text_string_to_metric_families

from kithgraph.api.http.logs import JsonFormatter
from kithgraph.engine.operations.tls import check_certificate
from kithgraph.engine.settings import load_settings
from kithgraph.model.errors import InvalidInput
from tests.harness import Client
from tests.operations.launch import launch
from tests.people import eventually, register, remember

SHOP = "https://shop.example"
QUERY = {"query": "{ agents { name } }"}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def refusal_of(response):
    error = response.json()["errors"][0]
    return response.status_code, error["extensions"]["code"], error["extensions"]["remedy"]


def samples(url, key):
    text = httpx.get(f"{url}/metrics", headers=bearer(key), timeout=60).raise_for_status().text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def total(samples, name, **labels):
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


@pytest.fixture(scope="module")
def opened(server, tmp_path_factory):
    """Two workers, with every door open that can be."""
    arguments = ["--workers", 2, "--allow-origin", SHOP, "--trusted-proxy", "127.0.0.0/8"]
    variables = {"KITHGRAPH_ALLOWED_HOSTS": "api.example, *.shop.example", "KITHGRAPH_LOG_LEVEL": "debug"}
    with launch(server, tmp_path_factory.mktemp("log") / "log", *arguments, **variables) as process:
        httpx.get(f"{process.url}/health", timeout=120).raise_for_status()
        yield process


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8000"])
def test_loopback_names_are_answered(server, host):
    assert httpx.get(f"{server.url}/health", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["api.example", "localhost.example", "127.0.0.1.example:80", ""])
def test_another_host_is_refused_with_the_setting_to_change(server, host):
    status, code, remedy = refusal_of(httpx.get(f"{server.url}/health", headers={"Host": host}))
    assert (status, code, "KITHGRAPH_ALLOWED_HOSTS" in remedy) == (403, "FORBIDDEN", True)


@pytest.mark.parametrize(
    ("host", "status"), [("api.example:443", 200), ("eu.shop.example", 200), ("myshop.example", 403)]
)
def test_allowed_hosts_are_answered(opened, host, status):
    assert httpx.get(f"{opened.url}/health", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", [SHOP, "null", "http://127.0.0.1:1"])
def test_another_site_is_refused_with_the_setting_to_change(api, origin):
    response = httpx.post(f"{api.url}/graphql", json=QUERY, headers={"Origin": origin, **bearer(api.key)})
    assert "KITHGRAPH_ALLOWED_ORIGINS" in refusal_of(response)[2]
    assert "access-control-allow-origin" not in response.headers


def test_the_servers_own_pages_may_call_it(api):
    assert httpx.post(f"{api.url}/graphql", json=QUERY, headers={"Origin": api.url, **bearer(api.key)}).is_success


def test_only_an_allowed_site_passes_a_preflight(opened):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    allowed, other = (
        httpx.options(f"{opened.url}/graphql", headers={"Origin": origin, **asking}) for origin in (SHOP, f"{SHOP}s")
    )
    assert (allowed.headers["access-control-allow-origin"], other.status_code) == (SHOP, 403)


def test_forwarding_headers_count_only_from_a_trusted_proxy(server, opened):
    answers = [httpx.get(f"{each.url}/health", headers={"X-Forwarded-Proto": "https"}) for each in (server, opened)]
    assert ["strict-transport-security" in each.headers for each in answers] == [False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trusted_proxies": ["proxy.example"]}, "trusted_proxies"),
        ({"allowed_origins": ["shop.example"]}, "a scheme and a host"),
        ({"allowed_hosts": ["https://api.example"]}, "without scheme"),
        ({"tls_certificate": __file__}, "PEM"),
        ({"tls_key": __file__}, "without a certificate"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(InvalidInput, match=cause):
        check_certificate(load_settings(**options))


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_like_any_other_limit(api, chunked):
    chunks = [b" " * 2**20] * 17
    headers = {"Content-Type": "application/json", **bearer(api.key)}
    response = httpx.post(f"{api.url}/graphql", content=iter(chunks) if chunked else b"".join(chunks), headers=headers)
    assert refusal_of(response)[:2] == (413, "LIMIT_EXCEEDED")


@pytest.mark.parametrize("path", ["/health/live", "/graphql", "/nowhere"])
def test_every_answer_has_the_security_headers(server, path):
    headers = httpx.get(server.url + path).headers
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")
    assert "frame-ancestors 'none'" in headers["content-security-policy"]


@pytest.mark.parametrize(("id", "kept"), [("0af7651916cd43dd", True), ("ada@example.com", False), ("a" * 65, False)])
def test_a_sane_request_id_is_kept(server, id, kept):
    returned = httpx.get(f"{server.url}/health/live", headers={"X-Request-Id": id}).headers["x-request-id"]
    assert (returned == id, returned.isalnum()) == (kept, True)


def test_the_log_has_each_request_and_nothing_that_was_sent(opened, api):
    client = Client(opened.url, api.key)
    register(client)
    remember(client, "crm:quillfeather", "I live in Quillfeather", conversation="quillfeather")
    httpx.get(f"{opened.url}/quillfeather?query=quillfeather")
    response = httpx.post(f"{opened.url}/graphql", json={"query": "{ quillfeather }"}, headers=bearer(api.key))
    id = response.headers["x-request-id"]
    (line,) = eventually(lambda: [line for line in opened.lines() if line.get("requestId") == id])
    assert (line["route"], line["status"], line["codes"]) == ("/graphql", 200, ["INVALID_QUERY"])
    assert "quillfeather" not in json.dumps(opened.lines()).lower()
    assert api.key not in json.dumps(opened.lines())


@pytest.mark.parametrize(
    ("name", "message", "arguments"),
    [("kithgraph", "It failed", ()), ("asyncio", "It failed\nfuture: Ada", ()), ("neo4j", "It failed: %s", ("Ada",))],
)
def test_a_logged_exception_has_its_type_and_stack_only(name, message, arguments):
    try:
        raise ValueError("Ada") from KeyError("Ada")
    except ValueError as error:
        record = logging.LogRecord(name, logging.ERROR, "", 0, message, arguments, (ValueError, error, None))
    text = JsonFormatter().format(record)
    first, cause = json.loads(text)["exceptions"]
    assert (first["type"], cause["type"]) == ("builtins.ValueError", "builtins.KeyError")
    assert (__file__ in first["stack"][0], "It failed" in text, "Ada" in text) == (True, True, False)


def test_metrics_need_an_admin_key_of_the_default_space(api):
    assert [httpx.get(f"{api.url}/metrics", headers=each).status_code for each in ({}, bearer(api.key))] == [401, 403]


def test_metrics_add_up_over_the_workers(server, opened):
    workers = set()
    before, sent = samples(opened.url, server.admin_key), 0

    def both_have_answered():
        nonlocal sent
        ids = {httpx.post(f"{opened.url}/graphql", json=QUERY, timeout=60).headers["x-request-id"] for _ in range(3)}
        sent += 3
        eventually(lambda: ids <= {line.get("requestId") for line in opened.lines()})
        workers.update(line["pid"] for line in opened.lines() if line.get("requestId") in ids)
        return len(workers) == 2

    eventually(both_have_answered)
    after = samples(opened.url, server.admin_key)
    for name, labels in [
        ("kithgraph_requests_total", {"route": "/graphql", "status": "401"}),
        ("kithgraph_request_seconds_count", {"route": "/graphql"}),
        ("kithgraph_errors_total", {"code": "UNAUTHENTICATED"}),
    ]:
        assert total(after, name, **labels) - total(before, name, **labels) == sent


def test_metrics_show_usage_and_the_backlog(server, api):
    register(api, "concierge")
    api('mutation { saveMemoryStore(name: "default", settings: {debounceSeconds: 600}) { name } }')
    remember(api, "1", "One", "Two", agent="concierge", wait=False)
    found = samples(server.url, server.admin_key)
    used = {"event": "messages", "space": api.space, "agent": "concierge", "store": "default"}
    assert total(found, "kithgraph_usage_total", **used) == 2
    assert total(found, "kithgraph_extraction_backlog", space=api.space, state="waiting") == 2


def test_workers_end_with_a_killed_server(opened):
    children = psutil.Process(opened.pid).children(recursive=True)
    opened.kill()
    eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in children))


def test_a_request_in_flight_over_tls_outlasts_the_signal_to_stop(server, api, tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "certificate")
    issued.private_key_pem.write_to_path(tmp_path / "key")
    options = ["--tls-certificate", tmp_path / "certificate", "--tls-key", tmp_path / "key"]
    with launch(server, tmp_path / "log", *options) as process, httpx.Client(verify=trust, timeout=120) as client:

        def has_closed_its_port():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", urlsplit(process.url).port)) != 0

        def slowly():
            yield b'{"query": '
            # Once a later request is answered, the server has seen the start of this one.
            httpx.get(f"{process.url}/health", verify=trust, timeout=120)
            process.terminate()
            eventually(has_closed_its_port)
            yield b'"{ agents { name } }"}'

        headers = {"Content-Type": "application/json", **bearer(api.key)}
        response = client.post(f"{process.url}/graphql", content=slowly(), headers=headers)
        assert (response.url.scheme, response.json()) == ("https", {"data": {"agents": []}})
        process.wait(60)
