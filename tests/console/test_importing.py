import csv
import gzip

from tests.console.records import members
from tests.people import eventually, upsert
from tests.steward import PART_BYTES, Steward

FILE = "id,name,email,card\n1,Ada Byrne,ada@example.com,K-1\n2,Ada Byrne,ADA@example.com,K-1\n,=1+1,x@example.com,\n"


def load(steward, page, **changes):
    return steward.post("/import/columns", page.form("/import/columns"), step="load", **changes)


def parcels(api, cypher):
    query = "MATCH (s:DataSpace {name: $name}) MATCH (p:Parcel {space: s.id}) WHERE p.key CONTAINS '/import/' RETURN p"
    return [bytes(row["p"]["content"]) for row in cypher(query, name=api.space)]


def test_a_file_is_stored_only_after_its_columns_are_checked(api, steward):
    page = steward.upload(FILE)
    assert page.form("/import/columns")["role"][:3] == ["id", "full_name", "email"]
    assert "2 records ready, 1 row rejected" in page.text and "ADA@example.com" in page.text
    assert members(api, "crm:1") is None
    assert "2 records of 1 person" in load(steward, page).text
    assert members(api, "crm:1") == ["crm:1", "crm:2"]


def test_a_column_is_read_as_the_steward_says(api, steward):
    load(steward, steward.upload(FILE), role=["id", "full_name", "ignore", "identifier"], group=["", "", "", "club"])
    stored = api('{ individual(id: "crm:1") { emails identifiers { type value } } }')
    assert stored == {"emails": [], "identifiers": [{"type": "club", "value": "K-1"}]}


def test_the_rejects_come_back_with_their_reasons_and_no_formula(steward):
    load(steward, steward.upload(FILE))
    (row,) = csv.DictReader(steward.get("/import/rejects").response.text.splitlines())
    assert (row["name"], row["rejected_line"], row["rejected_because"]) == ("'=1+1", "4", "has no id in 'id'")


def test_a_file_may_come_in_several_parts(api, steward):
    padding = "x" * PART_BYTES
    rows = f'{{"id": 1, "name": "Ada Byrne", "skip": "{padding}"}}\n{{"id": 2, "name": "Bob Marsh"}}\n'
    page = steward.upload(gzip.compress(rows.encode(), 0), name="../people.jsonl.gz")
    load(steward, page, role=["id", "full_name", "ignore"])
    assert (members(api, "crm:1"), members(api, "crm:2")) == (["crm:1"], ["crm:2"])


def test_a_file_that_cannot_be_read_can_be_tried_another_way(steward):
    page = steward.upload("id,name\n1,José Muñoz\n".encode("cp1252"))
    assert "is not utf-8 text" in page.text and "/tmp" not in page.text and "--" not in page.text
    assert "José Muñoz" in steward.post("/import/columns", page.form("/import/columns"), encoding="cp1252").text


def test_a_page_left_open_cannot_import_a_later_file(api, steward):
    old = steward.upload(FILE)
    steward.upload("id,name\n9,Bob Marsh\n", "web")
    assert load(steward, old).status == 409
    assert members(api, "crm:9") is None


def test_an_upload_is_unreadable_at_rest_private_to_its_session_and_gone_when_done(api, steward, cypher):
    page = steward.upload(FILE)
    assert (held := parcels(api, cypher)) and not any(b"Byrne" in each for each in held)
    assert "Drop a file" in Steward(api).get("/import").text
    load(steward, page)
    steward.post("/import/discard")
    assert parcels(api, cypher) == []


def test_an_erasure_takes_waiting_uploads_with_it(api, steward, cypher):
    upsert(api, "web:1")
    steward.upload(FILE)
    api('mutation { erase(individualId: "web:1") { individuals } }')
    assert "Drop a file" in steward.get("/import").text
    assert eventually(lambda: not parcels(api, cypher))
