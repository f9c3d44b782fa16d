"""Making credentials, and asking whom they stand for."""

from datetime import UTC, datetime, timedelta

import httpx

from tests.harness import Client

CALLER = "{ caller { id name space role scopes agent individualId expiresAt } }"
CREATE_KEY = """mutation($name: String! = "app", $role: AccessRole, $scopes: [Scope!], $agent: String,
                         $expiresAt: DateTime, $addresses: [String!], $rateLimit: Int) {
  createApiKey(name: $name, role: $role, scopes: $scopes, agent: $agent, expiresAt: $expiresAt, addresses: $addresses,
               rateLimit: $rateLimit) { id key role scopes agent expiresAt addresses rateLimit }
}"""
CREATE_TOKEN = """mutation($individualId: ID, $agent: String, $ownerId: ID, $scopes: [Scope!], $seconds: Int! = 900) {
  createUserToken(individualId: $individualId, agent: $agent, ownerId: $ownerId, scopes: $scopes,
                  lifetimeSeconds: $seconds) { token individualId ownerId agent scopes expiresAt }
}"""
REVOKE_KEY = "mutation($id: ID!) { revokeApiKey(id: $id) }"

_http = httpx.Client(timeout=60)


def key_client(api, **options):
    made = api(CREATE_KEY, **options)
    client = Client(api.url, made["key"], api.space)
    client.id = made["id"]
    return client


def send(api, secret, query=CALLER, **headers):
    """The HTTP response. Underscores in a header's name stand for hyphens."""
    headers = {"Authorization": f"Bearer {secret}"} | {name.replace("_", "-"): it for name, it in headers.items()}
    return _http.post(f"{api.url}/graphql", json={"query": query}, headers=headers)


def holder(api, secret, **headers):
    """Whom the secret stands for, or None if it is refused."""
    response = send(api, secret, **headers)
    return None if response.status_code == 401 else response.json()["data"]["caller"]


def later(**span):
    return (datetime.now(UTC) + timedelta(**span)).isoformat()
