import re

from kithgraph.engine.overview import FEW_PROFILES
from tests.console.records import doubtful_pair, named, store
from tests.people import eventually, remember, upsert


def tiles(page):
    return dict(zip(page.all(".tile > span:first-child"), page.all(".tile > b"), strict=True))


def test_an_empty_space_says_where_to_start(steward):
    assert "Import a file" in steward.get().text


def test_the_figures_are_those_of_the_records_and_lead_to_the_cases(api, steward, helper):
    for id in ("crm:7", "crm:8", "shop:7"):
        upsert(api, id, "Bob", "Marsh", "bob@example.org")
    doubtful_pair(api)
    remember(api, "visitor", "Hello", wait=False)
    page = steward.get()
    assert tiles(page) == {"Records": "5", "Profiles": "3", "Consolidation": "40%", "To review": "1"}
    assert "1 anonymous visitor" in page.text
    assert re.match(r"crm 3 records, 2 people ?, 1 also known elsewhere 33.3%", page.all(".bar.stacked")[0])
    for link in ("a.column[href$='size=3']", "a.bar[href*='rule=']", "a.bar[href$='source=shop']"):
        assert steward.get(page.attribute(link, "href")).all("b.name") == ["Bob Marsh"]


def test_an_overused_value_leads_to_its_holders(api, steward):
    names = "Ada Bob Cyril Dora Emil Fay Gus Hana Ivo June Karl Lena"
    store(api, *((f"crm:{name}", named(name, f"{name}son", phones=["+1 415 555 2671"])) for name in names.split()))
    holders = steward.get(steward.get().attribute("a.bar[href*='field=']", "href"))
    assert len(holders.all("b.name")) == 12


def test_a_large_space_is_counted_in_the_background(api, steward):
    store(api, *((f"crm:{number}", {}) for number in range(FEW_PROFILES)))
    assert "Counting the profiles" in steward.get().text
    assert eventually(lambda: tiles(steward.get()))["Records"] == "2,000"
    upsert(api, "web:1")
    assert tiles(steward.get())["Records"] == "2,000"
    steward.post("/recount")
    assert eventually(lambda: tiles(steward.get())["Records"] == "2,001")
