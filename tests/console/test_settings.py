import socket

from tests.harness import Client
from tests.people import eventually, refusal, upsert


def test_an_agent_gets_a_store_with_a_policy_and_parameters(api, steward):
    page = steward.post("/settings/stores/create", name="travel")
    steward.post("/settings/stores/save", page.form("/settings/stores/save"), retention_days=30, summaries="")
    parameter = {"store": "travel", "type": "STRING", "consolidation": "REPLACE", "description": "Where they sit"}
    steward.post("/settings/stores/parameter", parameter, name="Place")
    steward.post("/settings/stores/parameter", parameter, was="Place", name="Seat", allowed_values="window, aisle")
    assert "chat" in steward.post("/settings/agent", name="chat", store="travel", back="/console/settings").all("td b")
    stores = api("{ memoryStores { name enabled summaries retentionDays parameters { name allowedValues } } }")
    assert stores[-1] == {
        **{"name": "travel", "enabled": True, "summaries": False, "retentionDays": 30},
        "parameters": [{"name": "Seat", "allowedValues": ["window", "aisle"]}],
    }


def test_a_data_graph_is_saved_read_and_deleted(api, steward):
    upsert(api, "crm:1")
    form = steward.get("/settings/graphs", new=1).form("/settings/graphs/save")
    assert "shoeSize" in steward.post("/settings/graphs/save", yaml="{name: Bad, fields: [shoeSize]}").text
    assert "Saved as version 1" in steward.post("/settings/graphs/save", form).text
    assert '"firstName": "Ada"' in steward.post("/settings/graphs/read", name="Welcome", id="crm:1").text
    assert "Welcome" not in steward.post("/settings/graphs/delete", name="Welcome").text


def test_a_key_is_shown_once_rotated_and_revoked(api, steward):
    def holder(page):
        client = Client(api.url, page.all("code")[0])
        return client, client("{ caller { id } }")["id"]

    old, id = holder(steward.post("/settings/keys/create", name="till", role="READER", days=1))
    assert old.key not in steward.get("/settings/keys").response.text
    new, id = holder(steward.post("/settings/keys/rotate", id=id))
    steward.post("/settings/keys/revoke", id=id)
    assert {refusal(client, "{ caller { id } }").code for client in (old, new)} == {"UNAUTHENTICATED"}


def test_a_webhooks_dead_letters_are_listed_and_sent_again(api, steward):
    # Bound but not listening, so every attempt is refused.
    with socket.socket() as closed:
        closed.bind(("127.0.0.2", 0))
        url = f"http://127.0.0.2:{closed.getsockname()[1]}/"
        assert steward.post("/settings/webhooks/create", name="crm", url=url).all("code")[0].startswith("whsec_")
        api(
            'mutation($url: String!) { saveWebhook(name: "crm", url: $url, maxAttempts: 1) { name } }',
            url=url,
        )
        upsert(api, "crm:1")
        eventually(lambda: "1 dead letter" in steward.get("/settings/webhooks").text)
        steward.post("/settings/webhooks/change", name="crm", enabled=False)
        assert api("{ webhooks { enabled maxAttempts } }") == [{"enabled": False, "maxAttempts": 1}]
        assert "Sending 1 event again" in steward.post("/settings/webhooks/replay", name="crm").text


def test_the_audit_log_starts_with_the_latest_and_holds_what_the_console_read(api, steward):
    for number in range(45):
        upsert(api, f"crm:{number}", email=f"{number}@example.com")
    steward.post("/person/export", id="crm:1")
    first = steward.get("/settings/audit")
    assert "privacy.export" in first.all("td.mono")[:3]
    assert steward.get(first.attribute("[rel=next]", "href")).all("td.mono")
    assert "privacy.export" in steward.get("/settings/audit", person="crm:1").all("td.mono")
    assert "are as they were written" in steward.post("/settings/audit/verify").text
