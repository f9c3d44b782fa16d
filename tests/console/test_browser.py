"""The steward's whole path, in a real browser."""

import shutil

import pytest

from tests.console.records import members, published
from tests.people import recalled, remember

FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync"
)
MARKUP = "<img src=x onerror=console.error(1)>"
FILE = f"""id,first name,last name,email,phone
1,Ada,{MARKUP},ada@example.com,
2,Ada,{MARKUP},ada@example.com,
3,Bob,Marsh,,+1 415 555 2671
4,,,,+1 415 555 2671
5,Cyril,Ode,cyril@example.com,
6,,,cyril@example.com,
,Dora,Lind,,
"""


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("The console's browser tests need Chromium, and none is on PATH.")
    playwright = pytest.importorskip("playwright.sync_api", reason="The console's browser tests need Playwright.")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=FLAGS.split())


@pytest.fixture
def page(browser, api):
    """Signed in. The test fails if the browser logs any error, or asks another server for anything."""
    with browser.new_context(base_url=api.url) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        page.on("request", lambda request: request.url.startswith(api.url) or errors.append(request.url))
        page.goto("/")
        page.get_by_label("Key", exact=True).fill("kg_wrong")
        page.keyboard.press("Enter")
        see(page, "The key is not known")
        page.get_by_label("Key", exact=True).fill(api.key)
        page.keyboard.press("Enter")
        see(page, "No records yet")
        yield page
        assert errors == []


def see(page, text):
    page.get_by_text(text).locator("visible=true").first.wait_for()
    page.wait_for_load_state()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()


def visit(page, section):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=section).click()
    page.wait_for_url(f"**/{section.lower()}")


def test_a_steward_imports_publishes_reviews_splits_and_erases(page, api, helper):
    visit(page, "Import")
    page.get_by_label("The file").set_input_files({"name": "crm.csv", "mimeType": "text/csv", "buffer": FILE.encode()})
    press(page, "Check the columns")
    press(page, "Import 6 records")
    see(page, "6 records of 5 people")
    with page.expect_download() as rejects:
        page.get_by_text("Download the rejects").click()
    assert "Dora" in rejects.value.path().read_text()

    visit(page, "Rules")
    page.get_by_text("Add a rule").click()
    rule = page.locator("details[open]")
    rule.get_by_label("Name").fill("phone")
    rule.get_by_label("Field").fill("phone number")
    press(page, "Add the rule")
    see(page, "is no field")
    rule.locator("[aria-invalid]").fill("phones")
    press(page, "Add the rule")
    press(page, "Preview the draft")
    see(page, "One profile of 2 records")
    press(page, "Publish as version 2")
    see(page, "Published as version 2, with 1 merge")
    assert published(api)["version"] == 2 and members(api, "crm:3") == ["crm:3", "crm:4"]

    visit(page, "Review")
    for key, then, together in (("s", "Decided: the same", 2), ("u", "Undone", 1), ("k", "reached the end", 1)):
        page.keyboard.press(key)
        see(page, then)
        assert len(members(api, "crm:5")) == together
    visit(page, "Review")
    page.keyboard.press("d")
    see(page, "Nothing to review")

    remember(api, "crm:2", f"I love sailing {MARKUP}")
    page.keyboard.press("/")
    page.keyboard.type("ada@example.com\n")
    page.locator("a.person").click()
    see(page, "Linked by the rule")
    see(page, f"I love sailing {MARKUP}")
    assert page.locator("h1").inner_text() == f"Ada {MARKUP}"
    press(page, "Split")
    page.get_by_role("checkbox", name="crm:2").check()
    press(page, "Split off")
    see(page, "Split off 1 record")
    assert "sailing" not in recalled(api, "crm:1") and "sailing" in recalled(api, "crm:2")

    press(page, "Erase")
    page.get_by_label("Type erase to confirm").fill("erase")
    press(page, "Erase")
    see(page, "Erased 1 record")
    assert (members(api, "crm:1"), members(api, "crm:2")) == (None, ["crm:2"])

    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("", "/person?id=crm:2", "/review/compare?id=crm:3&other=crm:4", "/rules", "/playground", "/settings"):
        page.goto(f"/console{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


def test_a_fault_in_the_yaml_is_marked_on_its_line_as_it_is_typed(page):
    page.goto("/console/rules/yaml")
    page.get_by_label("The rules").fill("rules:\n- name: a\n  criteria: [{field: shoe}]")
    see(page, "is no field")
    assert page.locator(".editor li.bad").all_inner_texts() == ["3"]
