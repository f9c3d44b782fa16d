import httpx
import pytest
from authlib.integrations.requests_client import OAuth2Session, OAuthError
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata

from tests.credentials import REVOKE_KEY, holder, key_client, later, send

FORM = {"grant_type": "client_credentials"}


def fetch(api, id, secret, **options):
    with OAuth2Session(id, secret, **options) as session:
        return session.fetch_token(f"{api.url}/oauth/token", **FORM)


@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post"])
def test_a_stock_client_gets_a_token_that_stands_for_its_key(api, method):
    key = key_client(api, role="STEWARD")
    token = fetch(api, key.id, key.key, token_endpoint_auth_method=method)
    assert (token["token_type"], 3000 < token["expires_in"] <= 3600) == ("Bearer", True)
    assert holder(api, token["access_token"]) | {"expiresAt": None} == holder(api, key.key)


def test_the_metadata_is_valid_and_names_the_endpoint(server, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    metadata = AuthorizationServerMetadata(httpx.get(f"{server.url}/.well-known/oauth-authorization-server").json())
    metadata.validate()
    assert (metadata["issuer"], metadata["token_endpoint"]) == (server.url, f"{server.url}/oauth/token")


def test_the_environments_key_is_the_client_admin(server):
    assert holder(server, fetch(server, "admin", server.admin_key)["access_token"])["role"] == "ADMIN"


def test_a_client_may_ask_for_fewer_scopes_and_no_others(api):
    key = key_client(api)
    assert holder(api, fetch(api, key.id, key.key, scope="MEMORY_READ")["access_token"])["scopes"] == ["MEMORY_READ"]
    for scope in ("ADMINISTER", "everything"):
        with pytest.raises(OAuthError, match="invalid_scope"):
            fetch(api, key.id, key.key, scope=scope)


def test_a_token_shares_its_keys_expiry_and_rate_limit(api):
    key = key_client(api, expiresAt=later(minutes=5), rateLimit=2)
    token = fetch(api, key.id, key.key)
    assert token["expires_in"] <= 300
    assert [send(api, token["access_token"]).status_code for _ in range(2)] == [200, 429]


def test_a_token_ends_with_its_key(api):
    key = key_client(api)
    token = fetch(api, key.id, key.key)["access_token"]
    assert holder(api, token)
    api(REVOKE_KEY, id=key.id)
    assert not holder(api, token)


def test_only_a_key_with_its_own_id_is_a_client(api):
    key = key_client(api)
    for id, secret in ((key.id, "wrong"), (key.id, api.key), (key.id, fetch(api, key.id, key.key)["access_token"])):
        with pytest.raises(OAuthError, match="invalid_client"):
            fetch(api, id, secret)


@pytest.mark.parametrize(
    ("request_", "status", "error"),
    [
        ({"data": FORM}, 401, "invalid_client"),
        ({"data": FORM, "headers": {"Authorization": "Basic ?a"}}, 401, "invalid_client"),
        ({"data": {"grant_type": "password"}}, 400, "unsupported_grant_type"),
        ({"data": {"scope": "AUDIT"}}, 400, "invalid_request"),
        ({"data": FORM | {"scope": ["AUDIT", "TOKENS"]}}, 400, "invalid_request"),
        ({"data": FORM | {"scope": "a" * 9_000}}, 400, "invalid_request"),
        ({"data": FORM | {"client_secret": "b"}, "auth": ("a", "b")}, 400, "invalid_request"),
        ({"json": FORM}, 400, "invalid_request"),
    ],
)
def test_a_bad_request_gets_the_standard_error(server, request_, status, error):
    response = httpx.post(f"{server.url}/oauth/token", **request_)
    assert (response.status_code, response.json()["error"]) == (status, error)
    assert response.headers["Cache-Control"] == "no-store"
