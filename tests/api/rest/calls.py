"""Clients for the two REST APIs."""

import ssl

import httpx
from azure.ai.projects import AIProjectClient
from azure.core.credentials import AzureKeyCredential
from azure.core.pipeline.policies import AzureKeyCredentialPolicy

AGENTS = "/services/data/v67.0/ssot/agentic/agent"
# Loading the trust store takes longer than a test's requests, and nothing here uses TLS.
NO_TRUST = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def http(api, base="", **headers):
    headers = {"Authorization": f"Bearer {api.key}", **api.headers, **headers}
    return httpx.Client(base_url=api.url + base, headers=headers, timeout=120, verify=NO_TRUST)


def agentic(api, agent="desk"):
    return http(api, "/api/v1/agentic", **({"agent_id": agent} if agent else {}))


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def enrol(api, name="desk", **configuration):
    return answer(http(api).post(AGENTS, json={"name": name, "configuration": configuration}), 201)


def said(owner, content, **fields):
    return {"participantId": owner, "type": "user_message", "category": "Message", "content": content, **fields}


def open_session(desk, owner, conversation="c", session="s", **fields):
    body = {"sessionId": session, "conversationOwnerId": owner, **fields}
    return answer(desk.post(f"/conversations/{conversation}/sessions", json=body), 201)


def post_entries(desk, *entries, conversation="c", session="s", **options):
    return desk.post(
        f"/conversations/{conversation}/entries", json={"sessionId": session, "entries": entries}, **options
    )


def chat(desk, owner, *texts, conversation="c", session="s"):
    """A whole session, with its memories extracted."""
    open_session(desk, owner, conversation, session)
    answer(post_entries(desk, *(said(owner, text) for text in texts), conversation=conversation, session=session), 202)
    answer(desk.post(f"/conversations/{conversation}/sessions/{session}/close"), 202)


def stock_client(api, path="/api/projects/demo"):
    key = AzureKeyCredential(api.key)
    policy = AzureKeyCredentialPolicy(key, "Authorization", prefix="Bearer")
    return AIProjectClient(api.url + path, key, authentication_policy=policy, headers=api.headers).beta.memory_stores
