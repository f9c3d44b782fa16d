import asyncio
import json
import random
import secrets
from typing import TypedDict
from urllib.parse import unquote

import pytest
from langgraph.config import get_store
from langgraph.graph import START, StateGraph
from langgraph.store.base import InvalidNamespaceError
from langgraph.store.memory import InMemoryStore

from kithgraph.client import Conflict, InvalidInput, Kithgraph
from kithgraph.client.langgraph import OWNER, KithgraphStore
from tests.interfaces import run_page
from tests.people import eventually, new_key, protect, split_off, stored_anywhere, upsert

CRM, WEB = ("memories", "crm:1"), ("memories", "web:1")


@pytest.fixture
def store(client):
    return KithgraphStore(client, ("memories", OWNER))


@pytest.fixture
def merged(api):
    upsert(api, "crm:1")
    upsert(api, "web:1")


def values(items):
    return {item.key: item.value for item in items}


def test_the_page_runs(api, monkeypatch):
    assert "aisle" in run_page("langgraph.md", api, monkeypatch)["answer"]["known"][0]


def test_an_async_graph_remembers_across_runs_and_ids(store, merged):
    class State(TypedDict):
        user: str
        visits: int

    async def count(state):
        namespace = ("memories", state["user"])
        before = await get_store().aget(namespace, "visits")
        visits = before.value["count"] + 1 if before else 1
        await get_store().aput(namespace, "visits", {"count": visits})
        return {"visits": visits}

    graph = StateGraph(State).add_node(count).add_edge(START, "count").compile(store=store)
    users = "crm:1", "web:1", "crm:2", "crm:1"
    assert [asyncio.run(graph.ainvoke({"user": user}))["visits"] for user in users] == [1, 2, 1, 3]


@pytest.mark.parametrize(
    "value",
    [
        {},
        {"z": 1, "a": [1.0, 1e-300, -(2**63), True, None, {"b": []}], "": " \n\x00 ", "名前": "🙂 '\"{{x}} $y"},
        {"text": "word " * 10_000},
    ],
)
def test_a_value_comes_back_exactly(store, value):
    store.put((*CRM, "ü x"), "key/1", value)
    item = store.get((*CRM, "ü x"), "key/1")
    assert (json.dumps(item.value), item.namespace, item.key) == (json.dumps(value), (*CRM, "ü x"), "key/1")


def test_it_agrees_with_the_store_that_langgraph_ships(store):
    chance, theirs = random.Random(7), InMemoryStore()
    namespaces = [CRM, (*CRM, "a"), (*CRM, "a", "b"), (*CRM, "ab"), (*CRM, "c", "b"), (*WEB, "a")]
    for _ in range(30):
        namespace, key = chance.choice(namespaces), chance.choice("xy")
        value = {"n": chance.randrange(4), "in": {"tag": chance.choice("pq")}, "all": [chance.randrange(2)]}
        deletes = chance.random() < 0.2
        for each in (store, theirs):
            each.delete(namespace, key) if deletes else each.put(namespace, key, value)
    filters = [None, {"n": 2}, {"n": {"$gt": 0, "$lte": 2}}, {"in": {"tag": {"$ne": "p"}}}, {"all": [1]}, {"no": None}]
    for prefix, filter in zip([CRM, CRM, CRM, (*CRM, "a"), CRM, WEB], filters, strict=True):
        ours, expected = (
            {(item.namespace, item.key): item.value for item in each.search(prefix, filter=filter, limit=100)}
            for each in (store, theirs)
        )
        assert ours == expected
    # Theirs goes on listing a namespace that has been emptied.
    for namespace in namespaces:
        for each in (store, theirs):
            each.put(namespace, "z", {})
    for options in [{}, {"max_depth": 3}, {"suffix": ("*", "b")}, {"limit": 2, "offset": 1}]:
        assert store.list_namespaces(prefix=CRM, **options) == theirs.list_namespaces(prefix=CRM, **options)


def test_putting_again_replaces_the_value_and_keeps_the_first_date(store, cypher):
    word = secrets.token_hex(6)
    store.put(CRM, "k", {"v": word})
    first = store.get(CRM, "k")
    store.put(CRM, "k", {"v": 2})
    (item,) = store.search(CRM)
    assert (item.value, item.created_at) == ({"v": 2}, first.created_at)
    assert item.updated_at > first.updated_at
    assert stored_anywhere(cypher, word) == []


def test_a_query_ranks_by_meaning_and_pages(store):
    for key, text in {"food": "Adores sushi", "pet": "Has a small dog", "job": "Works as a nurse"}.items():
        store.put(CRM, key, {"text": text})
    found = store.search(CRM, query="What should we cook for dinner?")
    assert (found[0].key, [each.score for each in found]) == ("food", sorted((e.score for e in found), reverse=True))
    assert store.search(CRM, query="What should we cook for dinner?", offset=1, limit=1) == found[1:2]
    assert [each.key for each in store.search(CRM)] == ["job", "pet", "food"]


def test_only_what_is_indexed_is_in_context(store, client):
    store.put(CRM, "a", {"seat": "aisle"})
    store.put(CRM, "b", {"note": "Collects stamps", "trace": "zebra"}, index=["note"])
    store.put(CRM, "c", {"scratch": "walrus"}, index=False)
    context = client.context("crm:1").text
    assert [word in context for word in ("seat: aisle", "stamps", "zebra", "walrus")] == [True, True, False, False]
    assert [(each.key, each.score) for each in store.search(CRM, query="walrus")][-1] == ("c", None)


def test_items_follow_a_merge_and_a_split(api, store):
    store.put(CRM, "seat", {"v": "aisle"})
    store.put(WEB, "seat", {"v": "window"})
    store.put(WEB, "meal", {"v": "vegan"})
    upsert(api, "crm:1")
    upsert(api, "web:1")
    store.put(CRM, "bag", {"v": "small"})
    together = {"seat": {"v": "window"}, "meal": {"v": "vegan"}, "bag": {"v": "small"}}
    assert values(store.search(CRM)) == values(store.search(WEB)) == together
    split_off(api, "web:1")
    assert values(store.search(CRM)) == {"seat": {"v": "aisle"}, "bag": {"v": "small"}}
    assert values(store.search(WEB)) == {"seat": {"v": "window"}, "meal": {"v": "vegan"}}


def test_a_value_built_on_another_records_does_not_survive_a_split(api, client, store):
    store.put(CRM, "likes", {"all": ["tea"]})
    store.put(WEB, "likes", {"all": ["quinoa"]})
    upsert(api, "crm:1")
    upsert(api, "web:1")
    for more in ("jazz", "golf"):
        store.put(CRM, "likes", {"all": [*store.get(CRM, "likes").value["all"], more]})
    (hit,) = client.search("crm:1", "quinoa")
    client.pin_memory("crm:1", hit.insight.id)
    assert store.get(WEB, "likes").value == {"all": ["quinoa", "jazz", "golf"]}
    split_off(api, "web:1")
    assert (store.get(CRM, "likes").value, store.get(WEB, "likes").value) == ({"all": ["tea"]}, {"all": ["quinoa"]})
    assert "quinoa" not in f"{client.context('crm:1')} {client.export_person('crm:1')}"


def test_deleting_leaves_no_older_value_behind(store, merged):
    store.put(CRM, "k", {"v": 1})
    store.put(WEB, "k", {"v": 2})
    store.delete(CRM, "k")
    assert (store.get(WEB, "k"), store.list_namespaces(prefix=CRM)) == (None, [])


def test_correcting_or_forgetting_the_memory_changes_the_item(api, client, store, merged):
    store.put(WEB, "k", {"text": "Drives a Fiat", "plate": "ocelot"})
    client.correct_memory("crm:1", client.search("crm:1", "Fiat")[0].insight.id, "Drives a Volvo")
    assert store.get(WEB, "k").value == {"text": "Drives a Volvo"}
    split_off(api, "web:1")
    assert "ocelot" not in str(client.export_person("crm:1"))
    client.forget("web:1", client.search("web:1", "Fiat")[0].insight.id)
    assert store.get(WEB, "k") is None
    store.put(WEB, "k", {"text": "Drives a Fiat", "plate": "ocelot"})
    assert store.get(WEB, "k").value["plate"] == "ocelot"


def test_items_are_exported_and_erased_with_the_person(client, store, cypher):
    word = secrets.token_hex(6)
    store.put(CRM, "k", {"hidden": word}, index=False)
    assert word in json.dumps(client.export_person("crm:1"))
    client.erase("crm:1")
    assert (store.get(CRM, "k"), stored_anywhere(cypher, word)) == (None, [])


def test_an_item_lapses_and_is_then_deleted(api, client, store, cypher):
    store.put(CRM, "k", {"text": "Waiting at gate nine"}, ttl=0.05 / 60)
    eventually(lambda: store.get(CRM, "k", refresh_ttl=False) is None)
    assert "gate" not in client.context("crm:1").text
    held = "MATCH (s:DataSpace {name: $name}), (n:Insight) WHERE n.key STARTS WITH s.id RETURN n"
    eventually(lambda: not cypher(held, name=api.space))


def test_reading_renews_the_time_to_live_unless_told_not_to(client):
    store = KithgraphStore(client, owner="crm:1", ttl={"default_ttl": 60})
    store.put(("any",), "k", {"v": 1})
    first = client.get_item("crm:1", ["any"], "k")
    store.get(("any",), "k", refresh_ttl=False)
    assert client.get_item("crm:1", ["any"], "k") == first
    store.search(())
    later = client.get_item("crm:1", ["any"], "k")
    assert (later.expires_at > first.expires_at, later.updated_at) == (True, first.updated_at)
    assert store.list_namespaces() == [("any",)]


def test_a_key_that_only_reads_can_read_an_item_with_a_time_to_live(api, store):
    store.put(CRM, "k", {"v": 1}, ttl=60)
    reader = KithgraphStore(Kithgraph(api.url, new_key(api, "READER").key, agent="helper"), ("memories", OWNER))
    assert reader.get(CRM, "k").value == {"v": 1}


def test_a_namespace_that_names_nobody_is_refused(client, store):
    for call in (
        lambda: store.search(("memories",)),
        lambda: store.put(("other", "crm:1"), "k", {}),
        lambda: store.list_namespaces(prefix=("memories", "*")),
    ):
        with pytest.raises(InvalidNamespaceError, match="name one person"):
            call()
    with pytest.raises(InvalidInput):
        KithgraphStore(client)


def test_a_label_can_stand_for_an_id_with_dots(client):
    KithgraphStore(client, (OWNER,), decode=unquote).put(("web:a%2Eb", "x"), "k", {"v": 1})
    assert client.get_item("web:a.b", ["x"], "k").value == {"v": 1}


def test_bad_input_is_refused(store):
    with pytest.raises(InvalidInput, match=r"\$gt"):
        store.search(CRM, filter={"n": {"$near": 1}})
    with pytest.raises(InvalidInput, match="64,000"):
        store.put(CRM, "k", {"text": "x" * 70_000})


def test_masks_hidden_fields_and_opt_outs_hold(api, store, merged):
    store.put(CRM, "k", {"card": "4111 1111 1111 1111", "mail": "ada@example.com"})
    assert "4111" not in str(store.get(CRM, "k").value)
    protect(api, reader={"hiddenFields": ["emails"]})
    reader = KithgraphStore(Kithgraph(api.url, new_key(api, "READER").key, agent="helper"), ("memories", OWNER))
    assert "ada@" not in str(reader.search(CRM, query="mail")[0].value)
    assert reader.search(CRM, filter={"mail": "ada@example.com"}) == []
    api('mutation { setConsent(individualId: "web:1", optedOut: true) }')
    assert store.get(CRM, "k") is None
    with pytest.raises(Conflict):
        store.put(CRM, "k", {})
