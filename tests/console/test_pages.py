"""What holds for every page."""

import pytest

from tests.api.rules.console import ACTIONS, PAGES
from tests.console.records import MAIL, named, store
from tests.people import close, new_key, protect, register, remember, upsert
from tests.steward import Steward

MARKUP = "<img src=x onerror=alert(1)>'\"&{{7*7}}"
ID, OTHER = f"<b>:{MARKUP}", "web:1"
SECRET = "quetzal"
AIM = {"id": ID, "other": OTHER, "size": "2", "q": "Ada", "person": ID, "job": "rules"}


@pytest.fixture(scope="module")
def api(server):
    """One person, with markup in all that can hold it, and the secret in what only they have said."""
    api = server.new_space()
    register(api)
    register(api, "<i>agent", source="<b>")
    marked = named("Ada", MARKUP, emails=["ada@example.com"], attributes={MARKUP: MARKUP})
    store(
        api,
        (ID, marked | {"phones": ["+1 415 555 2671"]}),
        (OTHER, marked),
        ("shop:1", {"emails": ["ada@example.com"]}),
    )
    close(api, remember(api, ID, f"I love {SECRET}s {MARKUP}", conversation=ID))
    return api


def tour(steward, **query):
    return {path: steward.get(path, **query) for path in ["", *PAGES.split()]}


def test_markup_stays_text_and_no_page_holds_script_or_style(steward):
    steward.post("/rules/check", yaml=MAIL.replace("mail,", "'<img src=x>',"), step="save")
    steward.post("/rules/previewing")
    steward.upload(f"name,<img src=x>\nAda,{MARKUP}\n", "<img src=x>", "<img src=x>.csv")
    pages = tour(steward, **AIM)
    assert {path for path, page in pages.items() if page.status != 200} == {"/import/rejects", "/{rest:path}"}
    assert all(MARKUP in pages[path].text for path in ("/person", "/people", "/review", "/conversation", "/playground"))
    for path, page in pages.items():
        assert not page.tree.css("img[src=x], [onerror], [style], style, script:not([src]), [onclick]"), path
        assert "unsafe" not in page.response.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("role", "sections"),
    [
        ("STEWARD", "Overview People Review Rules Import Playground Settings"),
        ("READER", "People Playground Settings"),
        ("AGENT", "People Playground Settings"),
    ],
)
def test_a_key_is_offered_only_what_it_may_open(api, role, sections):
    steward = Steward(new_key(api, role, agent="helper" if role == "AGENT" else None))
    assert steward.get().all(".nav a") == sections.split()
    pages = [steward.get(), steward.get("/person", id=ID), steward.get("/settings")]
    links = {
        node.attributes["href"].partition("#")[0] for page in pages for node in page.tree.css("a[href^='/console']")
    }
    assert {link for link in links if steward.get(link).status != 200} == set()


def test_a_reader_can_change_nothing(api):
    steward = Steward(new_key(api, "READER"))
    fields = {"name": "x", "record": ID, "confirmation": "erase", "agent": "helper", "message": "Hi", "source": "x"}
    harmless = {"/sign-out", "/settings/graphs/read"}
    answers = {path: steward.post(path, AIM | fields, parts=1).status for path in set(ACTIONS.split()) - harmless}
    # The others are refused as incomplete before the key is looked at.
    assert {path for path, status in answers.items() if status != 403} <= {
        *("/person/insight", "/settings/graphs/save", "/settings/stores/parameter")
    }
    assert min(answers.values()) >= 400


def test_another_tenant_sees_nothing_of_the_person(server, api):
    register(stranger := server.new_space())
    assert SECRET in Steward(api).get("/person", id=ID).text
    for path, page in tour(Steward(stranger), **AIM).items():
        assert SECRET not in page.response.text and "ada@" not in page.response.text, path


def test_a_roles_policy_holds_on_every_page(server):
    register(api := server.new_space())
    store(api, ("crm:1", named(emails=["ada@example.com"], phones=["+1 415 555 2671"])))
    upsert(api, "clinic:1")
    remember(api, "clinic:1", f"I love {SECRET}s.", conversation="crm:1")
    protect(api, steward={"hiddenFields": ["phones"], "sources": ["crm"]})
    pages = tour(Steward(new_key(api, "STEWARD")), id="crm:1", other="clinic:1", q="Ada")
    assert "ada@example.com" in pages["/person"].text
    for path, page in pages.items():
        assert not any(word in page.text for word in ("2671", SECRET, "clinic")), path


@pytest.mark.parametrize("junk", ["", "-1", "9" * 30, "\x00é"])
def test_junk_is_refused_in_words(server, junk):
    register(api := server.new_space())
    steward = Steward(api)
    names = (
        "path id other q size rule start after kind old new budget agent store name person field value source version"
    )
    names += " number parts decision record yaml threshold days was preset insight grace_seconds url message"
    for path in ["", *PAGES.split()]:
        assert steward.get(path, **dict.fromkeys(names.split(), junk)).status < 500, path
    for path in sorted(set(ACTIONS.split()) - {"/sign-out"}):
        assert steward.post(path, dict.fromkeys(names.split(), junk)).status < 500, path
