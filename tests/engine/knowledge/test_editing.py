import pytest

from tests.harness import Refused
from tests.library import RETURNS, ROUTER, answer, collection, found, pdf, save, save_all, soon
from tests.people import new_key

REFUND = "How many days do I have to return an unused item?"
LONGER = RETURNS.replace("30 days", "60 days")
DOCUMENT = """{ knowledgeDocument(collection: "help", id: "returns") {
  state live { content savedBy approvedBy } pending { version removal passages { text } } } }"""


@pytest.fixture(autouse=True)
def help(api):
    collection(api)


def best(api):
    return next((hit["text"] for hit in answer(api, REFUND)["hits"]), "")


def review(api, version, approve=True):
    return api(
        """mutation($version: ID!, $approve: Boolean!) {
          reviewDocument(collection: "help", id: "returns", version: $version, approve: $approve, wait: true) }""",
        version=version,
        approve=approve,
    )


def remove(api):
    return api('mutation { removeDocuments(collection: "help", ids: ["returns", "unknown"]) }')


def stored(cypher, api, change="", label="KnowledgeChunk"):
    start = "MATCH (space:DataSpace {name: $name}) MATCH (n:%s) WHERE n.key STARTS WITH space.id"
    return [row["n"] for row in cypher(f"{start % label} {change} RETURN n", name=api.space)]


def test_a_document_becomes_searchable_in_the_background(api):
    assert save(api, "care", pdf(["Welcome."], ["Wash the jumper cold."]), wait=False, format="PDF")["changed"]
    hit = soon(lambda: answer(api, "How do I wash my sweater?")["hits"])[0]
    assert (hit["citation"]["label"], hit["text"]) == ("care, page 2", "Wash the jumper cold.")


def test_a_change_replaces_only_the_chunks_that_differ(api, cypher):
    first = save(api, "returns", RETURNS)
    assert save(api, "returns", RETURNS) == first | {"changed": False}
    stored(cypher, api, "SET n.vector = [each IN range(1, 384) | 1]")

    assert save(api, "returns", LONGER)["changed"]

    kept = {chunk["text"][:7]: set(chunk["vector"]) == {1} for chunk in stored(cypher, api)}
    assert kept == {"You may": False, "Photogr": True}
    assert (api(DOCUMENT)["live"]["content"], collection(api)["passageCount"]) == (LONGER, 2)


def test_one_unreadable_document_refuses_the_whole_write(api):
    with pytest.raises(Refused, match=r"'scan' is refused.*not a PDF"):
        save_all(api, [{"id": "returns", "content": RETURNS}, {"id": "scan", "format": "PDF", "content": "x"}])
    assert api(DOCUMENT) is None


def test_a_removed_document_is_gone(api, cypher):
    save(api, "returns", RETURNS)
    assert remove(api) == 1
    assert (best(api), stored(cypher, api), collection(api)["passageCount"]) == ("", [], 0)


def test_a_new_collection_inherits_nothing_from_a_deleted_one_of_its_name(api, cypher):
    save(api, "returns", RETURNS)
    assert api('mutation { deleteCollection(name: "help") }')
    collection(api)
    save(api, "router", ROUTER)
    assert set(found(api, REFUND, minScore=0)) == {"router"}
    soon(lambda: [each["id"] for each in stored(cypher, api, label="KnowledgeDocument")] == ["router"])
    assert len(stored(cypher, api)) == 2


def test_documents_are_listed_by_id_in_pages(api):
    save_all(api, [{"id": id, "content": "Text"} for id in "cab"])
    query = """query($after: String) { knowledgeDocuments(collection: "help", first: 2, after: $after) {
      totalCount nodes { id } pageInfo { endCursor } } }"""
    first = api(query)
    second = api(query, after=first["pageInfo"]["endCursor"])
    assert [each["id"] for each in first["nodes"] + second["nodes"]] == ["a", "b", "c"]
    assert second["totalCount"] == 3


def test_the_approved_version_stays_searchable_while_a_change_waits(api):
    save(api, "returns", RETURNS)
    collection(api, requiresApproval=True)
    steward, reader = new_key(api, "STEWARD"), new_key(api, "READER")
    change = save(api, "returns", LONGER)

    assert change["state"] == "AWAITING_APPROVAL" and "30 days" in best(api)
    assert "60 days" in steward(DOCUMENT)["pending"]["passages"][0]["text"]
    unsigned = {"content": RETURNS, "savedBy": None, "approvedBy": None}
    assert reader(DOCUMENT) == {"state": "CURRENT", "live": unsigned, "pending": None}
    with pytest.raises(Refused, match="the key that made it"):
        review(api, change["version"])

    review(steward, change["version"])
    assert "60 days" in best(api) and api(DOCUMENT)["live"]["approvedBy"]


def test_an_approval_holds_only_for_the_version_that_was_read(api):
    collection(api, requiresApproval=True)
    steward, read = new_key(api, "STEWARD"), save(api, "returns", RETURNS)
    swapped = save(api, "returns", LONGER)
    with pytest.raises(Refused, match="Another version"):
        review(steward, read["version"])
    assert best(api) == "" and new_key(api, "READER")(DOCUMENT) is None
    review(steward, swapped["version"], approve=False)
    assert api(DOCUMENT) is None


def test_a_removal_needs_approval_too_and_can_be_withdrawn(api):
    save(api, "returns", RETURNS)
    collection(api, requiresApproval=True)
    remove(api)
    assert api(DOCUMENT)["pending"]["removal"] and best(api)
    save(api, "returns", RETURNS)
    assert api(DOCUMENT)["pending"] is None
    remove(api)
    review(new_key(api, "STEWARD"), api(DOCUMENT)["pending"]["version"])
    assert (api(DOCUMENT), best(api)) == (None, "")


def test_a_document_whose_worker_died_is_taken_over_when_its_lease_ends(api, cypher):
    collection(api, requiresApproval=True)
    save(api, "returns", RETURNS)
    stored(cypher, api, "SET n.state = 'INDEXING', n.due = timestamp() * 1000", "KnowledgeDocument")
    assert "30 days" in soon(lambda: best(api))


def test_another_models_vectors_are_ignored_and_then_replaced(api, cypher):
    save(api, "returns", RETURNS)
    by_meaning = "Can I get my money back for something I have not used?"
    stored(cypher, api, "SET n.embedder = 'other', n.vector = [1, 2, 3]")
    assert found(api, by_meaning) == [] and found(api, "unused item refund") == ["returns"]

    stored(cypher, api, "SET n.embedder = 'other'", "KnowledgeDocument")
    # Deleting a collection brings the next sweep forward.
    api('mutation { deleteCollection(name: "none") }')
    assert soon(lambda: found(api, by_meaning))[0] == "returns"
