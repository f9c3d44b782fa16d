import pytest

from kithgraph.model.errors import InvalidInput
from tests.engine.data_graphs.store import ACCOUNT, save, stock
from tests.inside import inside
from tests.people import remember

CHATS = {
    "name": "Chats",
    "fields": ["attributes"],
    "related": [
        {
            "relation": "conversations",
            "fields": ["id"],
            "related": [{"relation": "sessions", "fields": [], "related": [{"relation": "messages"}]}],
        }
    ],
}


@pytest.fixture(autouse=True)
def shop(api, helper):
    stock(api)
    save(api, ACCOUNT), save(api, CHATS)
    remember(api, "crm:1", "Hi", conversation="c", wait=False)


def test_each_value_comes_with_its_source_and_age(api, address):
    async def read(engine, caller):
        return [await engine.data_graphs.facts(caller, id, ["Account", "Chats"]) for id in ("web:1", "crm:9")]

    known, unknown = inside(address, api.key, read)
    facts = {fact.path: fact for fact in known}
    assert (facts["attributes.tier"].source, facts["attributes.tier"].as_of.year) == ("crm", 2023)
    assert (facts["emails.0"].source, facts["orders.0.items.0.sku"].value) == ("crm", "sku-1")
    assert facts["calculated.spent.value"].source == facts["orders.1.total"].source == "shop"
    assert facts["conversations.0.id"].value == "c" and not any("messages" in path for path in facts)
    assert unknown == []


def test_a_path_is_accepted_only_if_a_fact_can_have_it(api, address):
    good = "firstName attributes attributes.tier orders orders.total orders.items.sku ordersCount calculated.spent"
    bad = "lastName first attributes.pin orders.status orders.total.amount calculated.joy segments.vip"

    async def accepted(engine, caller):
        catalog, found = await engine.catalogs.current(caller.space.id), []
        asked = [("Account", path) for path in (*good.split(), *bad.split())]
        for name, path in (*asked, ("Chats", "attributes.any"), ("Chats", "conversations.sessions.messages")):
            try:
                engine.data_graphs.check_path(catalog, name, path)
            except InvalidInput:
                continue
            found.append(path)
        return found

    assert inside(address, api.key, accepted) == [*good.split(), "attributes.any"]
