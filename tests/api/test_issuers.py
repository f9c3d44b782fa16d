import json
import threading
import time
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, KeySet, OctKey, RSAKey

from tests.credentials import CREATE_TOKEN, holder, key_client, later, send
from tests.people import eventually, refusal

SAVE = """mutation($name: String! = "sso", $algorithms: [String!] = ["ES256"], $jwksUrl: String, $jwks: JSON,
                   $roleClaim: String, $roles: [RoleMappingInput!], $person: PersonMappingInput, $space: String) {
  saveOidcIssuer(name: $name, issuer: "https://sso.example", audience: "kithgraph", algorithms: $algorithms,
                 jwksUrl: $jwksUrl, jwks: $jwks, roleClaim: $roleClaim, roles: $roles, person: $person, space: $space) {
    name jwksUrl roles { value role scopes } person { source scopes }
  }
}"""
STAFF = [{"value": "admins", "role": "ADMIN"}, {"value": "auditors", "scopes": ["AUDIT"]}]
CUSTOMER = {"claim": "sub", "source": "crm"}


def new_key():
    return ECKey.generate_key("P-256", auto_kid=True)


KEY = new_key()
JWKS = KeySet([KEY]).as_dict()


def signed(key=KEY, algorithm="ES256", **changes):
    claims = {"iss": "https://sso.example", "aud": ["kithgraph"], "sub": "ada.byrne", "exp": int(time.time()) + 300}
    claims = {name: value for name, value in (claims | {"roles": ["admins"]} | changes).items() if value is not None}
    return jwt.encode({"alg": algorithm, "kid": key.kid or KEY.kid}, claims, key, [algorithm])


def bearer_of(api, token):
    return holder(api, token, Kithgraph_Space=api.space)


@pytest.fixture
def provider():
    """An issuer on loopback that serves `.body` with `.status`, and counts its `.fetches`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            issuer.fetches += 1
            self.send_response(issuer.status)
            self.send_header("Location", issuer.url)
            self.end_headers()
            self.wfile.write(json.dumps(issuer.body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as issuer:
        issuer.url = f"http://127.0.0.1:{issuer.server_port}/{time.time_ns()}"
        issuer.body, issuer.status, issuer.fetches = JWKS, 200, 0
        threading.Thread(target=issuer.serve_forever, args=[0.01], daemon=True).start()
        yield issuer
        issuer.shutdown()


def test_a_claim_gives_a_role_and_scopes(api):
    api(SAVE, jwks=JWKS, roles=STAFF, roleClaim="realm.groups")
    caller = bearer_of(api, signed(realm={"groups": ["sales", "auditors"]}))
    assert (caller["role"], caller["scopes"], caller["name"]) == ("READER", ["AUDIT"], "sso")
    assert "ada.byrne" not in caller["id"]


def test_a_claim_names_the_person_who_can_then_be_acted_for(api):
    api(SAVE, jwks=JWKS, person=CUSTOMER)
    caller = bearer_of(api, signed())
    assert (caller["role"], caller["individualId"]) == ("END_USER", "crm:ada.byrne")
    assert holder(api, api.key, Kithgraph_On_Behalf_Of=signed())["individualId"] == "crm:ada.byrne"


def test_an_e_mail_names_a_person_only_when_verified(api):
    api(SAVE, jwks=JWKS, person={"claim": "email", "source": "crm"})
    assert not bearer_of(api, signed(email="ada@example.com"))
    assert bearer_of(api, signed(email="ada@example.com", email_verified=True))


def test_a_token_that_is_wrong_in_any_way_is_refused(api):
    rsa = RSAKey.generate_key(2048, auto_kid=True)
    api(SAVE, jwks=KeySet([KEY, rsa]).as_dict(), roles=STAFF)
    assert bearer_of(api, signed())
    _, payload, signature = signed().split(".")
    headers = [b'{"alg":"none"}', b"[]", b'{"alg":[]}', b'{"alg":"ES256","crit":1,"kid":{}}', b"[" * 3_000]
    wrong = [
        signed(iss="https://other.example"),
        signed(aud="other"),
        signed(aud=None),
        signed(sub=None),
        signed(exp=None),
        signed(exp="never"),
        signed(exp=10**30),
        signed(exp=int(time.time()) - 1),
        signed(nbf=int(time.time()) + 3_600),
        signed(roles=["sales"]),
        signed(roles="not admins"),
        signed(ECKey.generate_key("P-256")),
        signed(rsa, "RS256"),
        signed(OctKey.import_key(json.dumps(JWKS)), "HS256"),
        *(f"{urlsafe_b64encode(header).decode().rstrip('=')}.{payload}.{signature}" for header in headers),
    ]
    assert [n for n, token in enumerate(wrong) if bearer_of(api, token)] == []


def test_one_spaces_issuer_neither_captures_nor_breaks_anothers_tokens(server, api):
    other = server.new_space()
    for client in (api, other):
        client(SAVE, jwks=JWKS, roles=STAFF)
    token = signed()
    assert [bearer_of(client, token)["space"] for client in (api, other)] == [api.space, other.space]
    assert not holder(api, token)
    assert not bearer_of(server.new_space(), token)


def test_deleting_an_issuer_ends_its_tokens_and_those_made_with_them(api):
    api(SAVE, jwks=JWKS, roles=STAFF)
    token, mint = signed(), 'mutation { createUserToken(individualId: "crm:1") { token } }'
    made = send(api, token, mint, Kithgraph_Space=api.space).json()["data"]["createUserToken"]["token"]
    unrelated = api(CREATE_TOKEN, individualId="crm:1")["token"]
    assert bearer_of(api, made)
    assert api('mutation { deleteOidcIssuer(name: "sso") }')
    assert [bool(bearer_of(api, each)) for each in (token, made, unrelated)] == [False, False, True]


@pytest.mark.parametrize(
    "changes",
    [
        {"algorithms": ["none"]},
        {"algorithms": ["HS256"]},
        {"jwks": KeySet([KEY]).as_dict(private=True)},
        {"jwks": {"keys": [{"kty": "oct", "k": "c2VjcmV0c2VjcmV0c2VjcmV0"}]}},
        {"jwks": {"keys": [1]}},
        {"jwks": None},
        {"jwks": None, "jwksUrl": "http://sso.example/keys"},
        {"person": CUSTOMER},
        {"roles": [{"value": "all", "role": "END_USER"}]},
        {"roles": None, "person": CUSTOMER | {"scopes": ["ADMINISTER"]}},
    ],
)
def test_an_unsafe_configuration_is_refused(api, changes):
    assert refusal(api, SAVE, **{"jwks": JWKS, "roles": STAFF} | changes).code == "INVALID_INPUT"
    assert api("{ oidcIssuers { name } }") == []


def test_an_issuer_is_no_way_around_a_keys_bounds(api):
    for bounds in ({"expiresAt": later(days=1)}, {"addresses": ["127.0.0.1"]}, {"scopes": ["ADMINISTER"]}):
        assert refusal(key_client(api, role="ADMIN", **bounds), SAVE, jwks=JWKS, roles=STAFF).code == "FORBIDDEN"


def test_only_the_default_space_sets_an_address_or_another_spaces_issuer(server, api, provider):
    assert refusal(api, SAVE, jwksUrl=provider.url, roles=STAFF).code == "FORBIDDEN"
    assert refusal(api, SAVE, jwks=JWKS, roles=STAFF, space="default").code == "FORBIDDEN"
    server.admin(SAVE, jwksUrl=provider.url, roles=STAFF, space=api.space)
    assert api(SAVE, jwksUrl=provider.url, person=CUSTOMER)["jwksUrl"] == provider.url


def test_keys_are_fetched_seldom_and_follow_the_issuers_rotation(server, api, provider):
    server.admin(SAVE, jwksUrl=provider.url, roles=STAFF, space=api.space)
    assert all(bearer_of(api, signed(sub=str(n))) for n in range(3))
    assert provider.fetches == 1
    assert not any(bearer_of(api, signed(new_key())) for _ in range(5))
    assert provider.fetches < 4
    successor = new_key()
    provider.body = KeySet([successor]).as_dict()
    eventually(lambda: time.sleep(0.5) or bearer_of(api, signed(successor)))
    assert not bearer_of(api, signed())


@pytest.mark.parametrize(("status", "body"), [(500, JWKS), (302, JWKS), (200, []), (200, JWKS | {"x": "x" * 300_000})])
def test_a_broken_issuer_gives_a_retryable_error_after_one_fetch(server, api, provider, status, body):
    provider.status, provider.body = status, body
    server.admin(SAVE, jwksUrl=provider.url, roles=STAFF, space=api.space)
    assert (send(api, signed(), Kithgraph_Space=api.space).status_code, provider.fetches) == (503, 1)


def test_the_command_line_saves_an_issuer(server, api, tmp_path):
    issuer = {"name": "sso", "issuer": "https://sso.example", "audience": "kithgraph", "algorithms": ["ES256"]}
    (tmp_path / "sso.json").write_text(json.dumps(issuer | {"jwks": JWKS, "roles": STAFF}))
    server.command("spaces", "issuers", "save", tmp_path / "sso.json", space=api.space)
    assert bearer_of(api, signed())["role"] == "ADMIN"
