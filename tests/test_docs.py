"""The manual's examples run, in page order."""

import re
from pathlib import Path

import pytest

from kithgraph.resolution.rulesets import parse_ruleset

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pages_with("graphql")
def test_graphql_examples_run(api, page):
    for query in blocks(page, "graphql"):
        assert api.post(query).get("errors") is None, query


@pages_with("yaml")
def test_rulesets_are_valid(page):
    assert all(parse_ruleset(text) for text in blocks(page, "yaml"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
