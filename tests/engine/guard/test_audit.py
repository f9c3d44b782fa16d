import json

import pytest

from tests.people import eventually, recalled, refusal, remember, upsert, user

pytestmark = pytest.mark.usefixtures("helper")

LOG = "query($id: ID) { auditLog(individualId: $id, first: 1000) { nodes { id action actor individualId details } } }"
VERIFY = "{ verifyAuditLog { entries problems } }"
SERVED = "query($id: ID!) { servedContext(id: $id) { kind text } }"


def actions(api, id=None):
    return [entry["action"] for entry in api(LOG, id=id)["nodes"]]


@pytest.fixture
def tamper(api, cypher):
    """Runs Cypher with the space's `entry` at a position, and its `chain`, in scope."""
    for _ in range(3):
        remember(api, "crm:1", "Hello", wait=False)
    assert api(VERIFY)["problems"] == []

    def tamper(change, position=2):
        found = """MATCH (space:DataSpace {name: $name}), (entry:AuditEntry {space: space.id, position: $position}),
                         (chain:AuditChain) WHERE chain.key STARTS WITH space.id """
        return cypher(found + change, name=api.space, position=position)

    return tamper


def test_the_log_says_who_wrote_and_read_a_person(api):
    upsert(api, "crm:1")
    remember(api, "crm:1", "I love sailing.")
    remember(api, "crm:2", "I love chess.")
    recalled(api, "crm:1")
    entries = api(LOG, id="crm:1")["nodes"]
    assert {"records.upsert", "conversations.remember", "recall.context"} <= {each["action"] for each in entries}
    assert {(each["actor"], each["individualId"]) for each in entries} == {("admin", "crm:1")}


def test_a_merge_is_logged_for_the_record_that_did_not_change(api):
    upsert(api, "crm:1"), upsert(api, "web:1")
    assert any("merged" in each["details"] and each["individualId"] == "crm:1" for each in api(LOG)["nodes"])


def test_the_log_holds_no_personal_value(api):
    upsert(api, "crm:1", "Zenobia", "Quill", "zenobia@example.com")
    remember(api, "crm:1", user("I love yodelling.", id="yodel-1"), conversation="yodel-talk")
    recalled(api, "crm:1", query="yodelling")
    logged = json.dumps(api(LOG)).lower()
    assert "recall.context" in logged and "zenobia" not in logged and "yodel" not in logged


def test_a_refused_write_leaves_no_entry(api):
    remember(api, "crm:1", "Hi", conversation="c")
    refusal(remember, api, "crm:2", "Hi", conversation="c")
    assert actions(api).count("conversations.remember") == 1


def test_a_read_reaches_the_database_by_itself(api, cypher):
    id = api('{ context(agent: "helper", ownerId: "1") { id } }')["id"]
    eventually(lambda: cypher("MATCH (n:AuditEntry) WHERE n.key CONTAINS $id AND n.hash IS NOT NULL RETURN n", id=id))


def test_a_context_can_be_put_together_again_until_erasure(api):
    remember(api, "crm:1", "I love sailing.", "The gate was open.")
    id = api('{ context(agent: "helper", ownerId: "crm:1", query: "gate") { id } }')["id"]
    remember(api, "crm:1", "I hate sailing.")
    served = {(item["kind"], item["text"].rstrip(".")) for item in api(SERVED, id=id)}
    assert served >= {("insight", "I love sailing"), ("message", "The gate was open")}
    assert "hate" not in str(served)
    api('mutation { erase(individualId: "crm:1") { messages } }')
    assert {item["text"] for item in api(SERVED, id=id)} == {None}


def test_erasure_leaves_the_chain_whole_and_the_entries_without_the_id(api):
    remember(api, "crm:1", "Hello")
    receipt = api('mutation { erase(individualId: "crm:1") { receipt } }')["receipt"]
    entries = api(LOG, id="crm:1")["nodes"]
    assert (entries[-1]["id"], {each["individualId"] for each in entries}) == (receipt, {None})
    assert api(VERIFY)["problems"] == []


@pytest.mark.parametrize(
    ("change", "position", "finding"),
    [
        ("SET entry.body = replace(entry.body, 'admin', 'other')", 2, "Entry 2 has been edited"),
        ("DELETE entry", 2, "Entry 2 is missing"),
        ("SET entry.individualId = 'crm:9'", 2, "another person"),
        ("WITH space MATCH (n:AuditEntry {space: space.id}) WHERE n.position > 2 DELETE n", 2, "missing"),
        ("SET chain.head = replace(chain.head, '\"floor\":0', '\"floor\":1') DELETE entry", 1, "cut short"),
        ("DELETE chain WITH space MATCH (n:AuditEntry {space: space.id}) DELETE n", 1, "cut short"),
    ],
    ids=["edited", "removed", "refiled", "truncated", "head forged", "wiped"],
)
def test_verify_finds_tampering(api, tamper, change, position, finding):
    tamper(change, position)
    problems = " ".join(api(VERIFY)["problems"])
    assert finding in problems or (finding == "missing" and "should end" in problems)


def test_the_command_exits_with_1_on_tampering(server, api, tamper):
    tamper("DELETE entry")
    done = server.command("audit", "verify", space=api.space)
    assert (done.returncode, "Entry 2 is missing" in done.stdout) == (1, True)


def test_an_export_verifies_only_while_it_is_whole(server, api, tamper, tmp_path):
    path = tmp_path / "audit.jsonl"
    server.command("audit", "export", path, space=api.space)
    lines = path.read_text().splitlines(keepends=True)
    versions = lines, lines[:-1], lines[:2] + lines[3:], [line.replace("admin", "other") for line in lines]
    codes = []
    for version in versions:
        path.write_text("".join(version))
        codes.append(server.command("audit", "verify", path).returncode)
    assert codes == [0, 1, 1, 1]


def test_old_entries_are_dropped_and_the_rest_still_verify(api, tamper):
    api("mutation { saveProtection(settings: {auditRetentionDays: 0.00001}) { auditRetentionDays } }")
    eventually(lambda: not tamper("RETURN entry"))
    api("mutation { saveProtection(settings: {auditRetentionDays: 400}) { auditRetentionDays } }")
    assert api(VERIFY)["problems"] == []
