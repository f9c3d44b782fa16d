"""The examples of the two manual pages."""

from tests.api.rest.calls import http
from tests.test_docs import ROOT, blocks


def test_the_data_360_requests_work_in_order(api):
    client, answers = http(api), {}
    for block in blocks(ROOT / "docs/data-360.md", "http"):
        head, _, body = block.strip().partition("\n\n")
        first, *headers = head.splitlines()
        response = client.request(*first.split(), headers=dict(each.split(": ") for each in headers), content=body)
        assert response.is_success, response.text
        answers[first.partition("?")[0]] = response.text
    assert "high floor" in answers["GET /api/v1/agentic/context"]
    assert "high floor" in answers["GET /api/v1/agentic/memory"]


def test_the_foundry_program_finds_its_memory(api, monkeypatch, capsys):
    monkeypatch.setenv("KITHGRAPH_URL", api.url)
    monkeypatch.setenv("KITHGRAPH_KEY", api.key)
    (program,) = blocks(ROOT / "docs/foundry.md", "python")
    exec(program, {})
    assert "user_profile I prefer aisle seats" in capsys.readouterr().out
