import httpx
import pytest

from tests.harness import Client
from tests.people import eventually, new_key, refusal, signed_in, upsert
from tests.steward import Steward


def test_a_page_leads_to_the_sign_in_and_back(api):
    visitor = Steward(url=api.url)
    door = visitor.get("/people", q="ada")
    assert door.url.path == "/console/sign-in"
    assert visitor.enter(key=api.key, back=door.attribute("[name=back]")).url.raw_path == b"/console/people?q=ada"


@pytest.mark.parametrize("back", ["//example.com", "https://example.com/console", "/console/../graphql", "/consoled"])
def test_signing_in_never_leads_out_of_the_console(api, back):
    answer = httpx.post(f"{api.url}/console/enter", data={"key": api.key, "back": back})
    assert answer.headers["location"] == "/console"


def test_a_wrong_key_or_an_end_users_token_opens_nothing(api):
    upsert(api, "crm:1")
    visitor = Steward(url=api.url)
    assert [visitor.enter(key=key).status for key in ("kg_wrong", "", signed_in(api, "crm:1").key)] == [401, 401, 403]
    assert not visitor.http.cookies


def test_the_cookie_is_no_key_and_no_script_can_read_it(api):
    answer = httpx.post(f"{api.url}/console/enter", data={"key": api.key})
    cookie, session = answer.headers["set-cookie"], answer.cookies["kithgraph_session"]
    assert api.key not in cookie and "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert refusal(Client(api.url, session), "{ caller { id } }").code == "UNAUTHENTICATED"
    as_cookie = httpx.get(f"{api.url}/console", headers={"Cookie": f"kithgraph_session={api.key}"})
    assert as_cookie.status_code == 303


def test_an_action_needs_its_own_sessions_token_and_page(api, steward):
    agent = {"name": "chat"}
    assert [steward.post("/settings/agent", agent, csrf=csrf).status for csrf in ("", "é", Steward(api).csrf)] == [
        403
    ] * 3
    steward.http.headers["Sec-Fetch-Site"] = "same-site"
    assert steward.post("/settings/agent", agent).status == 403
    assert api("{ agents { name } }") == []


def test_signing_out_ends_the_session(api, steward):
    cookies = httpx.Cookies(steward.http.cookies)
    assert "signed out" in steward.post("/sign-out").text
    steward.http.cookies = cookies
    assert steward.get().url.path == "/console/sign-in"


def test_revoking_a_key_ends_its_sessions(api):
    client = new_key(api, "STEWARD")
    steward = Steward(client)
    api("mutation($id: ID!) { revokeApiKey(id: $id) }", id=client("{ caller { id } }")["id"])
    assert eventually(lambda: "Your session has ended" in steward.get().text)


def test_a_session_lapses(api, steward, cypher):
    key = api("{ caller { id } }")["id"]
    cypher("MATCH (token:Token {origin: $key}) SET token.expiresAt = 1", key=key)
    # Any change of a key makes the server look its sessions up again.
    api('mutation { revokeApiKey(id: "none") }')
    assert steward.get().url.path == "/console/sign-in"


def test_a_key_made_in_a_session_does_not_end_with_it(api, steward):
    made = steward.post("/settings/keys/create", name="lasting", role="READER").all("code")[0]
    assert Client(api.url, made)("{ caller { name expiresAt } }") == {"name": "lasting", "expiresAt": None}
