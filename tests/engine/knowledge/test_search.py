import pytest

from kithgraph.graph.knowledge import search
from kithgraph.graph.knowledge.shelves import Shelf
from kithgraph.graph.visit import visit
from tests.harness import Refused
from tests.library import RETURNS, ROUTER, answer, collection, found, save, save_all
from tests.people import new_key, register, signed_in

REFUND = "Can I get my money back for something I have not used?"


@pytest.fixture(scope="module")
def help(server):
    api = server.new_space()
    collection(api, staleAfterDays=90)
    save(api, "returns", RETURNS, url="https://example.com/returns", metadata={"regions": ["eu", "uk"], "tier": 2})
    save(api, "router", ROUTER, updatedAt="2020-01-01T00:00:00Z")
    return api


def test_a_question_finds_its_passage_by_meaning_with_a_citation(help):
    result = answer(help, REFUND)
    best = result["hits"][0]
    assert (result["status"], best["stale"]) == ("FOUND", False)
    assert best["text"] == "You may return any unused item within 30 days of delivery for a full refund."
    assert best["citation"]["label"] == "Returns > Sending an item back"
    assert best["citation"]["url"] == "https://example.com/returns"


def test_a_code_is_found_by_its_letters_and_an_old_document_is_flagged(help):
    best = answer(help, "my screen keeps showing e-4012")["hits"][0]
    assert (best["text"], best["stale"]) == ("Code: E-4012; Meaning: The fibre cable is unplugged", True)


@pytest.mark.parametrize("query", ["Who painted the Sistine Chapel?", "the", 'a/b (c OR shelf:* "\\', "🙂"])
def test_an_unrelated_query_has_no_results(help, query):
    assert answer(help, query) == {"status": "NO_RESULTS", "hits": []}


def test_the_threshold_can_be_lowered(help):
    assert len(found(help, "Who painted the Sistine Chapel?", minScore=0, limit=3)) == 3


@pytest.mark.parametrize(
    ("filter", "expected"),
    [
        ({"field": "regions", "value": "uk"}, {"returns"}),
        ({"not": {"field": "tier", "operator": "GTE", "value": 2}}, {"router"}),
        ({"field": "regions", "value": "us"}, set()),
    ],
)
def test_a_filter_keeps_the_documents_whose_metadata_passes(help, filter, expected):
    assert set(found(help, REFUND, filter=filter, minScore=0)) == expected


def test_a_filter_follows_a_change_of_metadata(api):
    collection(api)
    save(api, "router", ROUTER)
    for region in ("eu", "us"):
        save(api, "returns", RETURNS, metadata={"region": region})
        assert bool(found(api, REFUND, filter={"field": "region", "value": "eu"})) == (region == "eu")


def test_weights_order_the_collections_but_do_not_lift_a_passage_over_the_threshold(api):
    for name in ("a", "b"):
        collection(api, name)
        save(api, name, RETURNS, into=name)
    for first, second in ("ab", "ba"):
        weights = [{"name": first, "weight": 50}, {"name": second}]
        assert found(api, REFUND, collections=weights)[0] == first
        assert found(api, "Who painted the Sistine Chapel?", collections=weights) == []


def test_nearer_passages_of_another_space_or_outside_the_filter_do_not_starve_the_results(server, api):
    crowd = "\n".join(f"# Refund {number}\nMoney back when not used." for number in range(200))
    for client in (server.new_space(), api):
        collection(client)
        save_all(client, [{"id": "crowd", "content": crowd, "metadata": {"kind": "crowd"}}])
    save(api, "mine", "Unopened purchases are reimbursed.", metadata={"kind": "rare"})
    collection(api, "small")
    save(api, "small", "Unopened purchases are reimbursed.", into="small")

    assert found(api, REFUND, filter={"field": "kind", "value": "rare"}, minScore=0.1) == ["mine"]
    assert found(api, REFUND, collections=[{"name": "small"}], minScore=0.1) == ["small"]
    assert (
        found(api, REFUND, collections=[{"name": "help"}, {"name": "small", "weight": 9}], minScore=0.1)[0] == "small"
    )


def test_another_space_finds_nothing(help, api):
    collection(api)
    assert found(api, REFUND, minScore=0) == []


def test_end_users_and_agents_on_their_behalf_read_only_what_is_opened_to_them(api, helper):
    collection(api)
    save(api, "returns", RETURNS)
    person, agent = signed_in(api, "crm:1"), new_key(api, "AGENT", agent="helper")
    assert found(agent, REFUND)
    agent.headers["Kithgraph-On-Behalf-Of"] = person.key
    for client in (person, agent):
        assert found(client, REFUND) == client("{ collections { name } }") == []
        assert client('{ knowledgeDocument(collection: "help", id: "returns") { id } }') is None
        with pytest.raises(Refused, match="No knowledge collection"):
            found(client, REFUND, collections=[{"name": "help"}])
    collection(api, readers=["AGENT", "END_USER"])
    assert found(person, REFUND) and found(agent, REFUND)


def test_a_collection_can_be_kept_to_some_agents_and_the_change_holds_at_once(api, helper):
    register(api, "billing")
    collection(api)
    save(api, "returns", RETURNS)
    outsider, insider = (new_key(api, "AGENT", agent=name) for name in ("helper", "billing"))
    assert found(outsider, REFUND)
    collection(api, agents=["billing"])
    assert found(insider, REFUND) and not found(outsider, REFUND)


def test_the_vector_index_is_asked_for_more_until_enough_qualify(api, address, cypher, monkeypatch):
    monkeypatch.setattr(search, "WIDTH", 2)
    collection(api)
    save(api, "near", "\n".join(f"# Refund {number}\nMoney back when not used." for number in range(20)))
    save(api, "far", "Unopened purchases are reimbursed.")
    query = """MATCH (space:DataSpace {name: $name}), (document:KnowledgeDocument {id: $id})-->(chunk)
      WHERE document.key STARTS WITH space.id RETURN chunk LIMIT 1"""
    near, far = (cypher(query, name=api.space, id=id)[0]["chunk"] for id in ("near", "far"))
    among = search.Among([Shelf.of(far["key"])], far["embedder"], [far["document"]])
    # So many that exact scoring is never the quicker.
    census = search.Census(10**9, 10**9)

    candidates = visit(address, lambda database: search.by_meaning(database, among, census, near["vector"], 1, 0))

    assert [key for key, _, _ in candidates] == [far["key"]]
