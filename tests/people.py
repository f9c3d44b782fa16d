"""The calls that most tests make."""

import secrets
import time

import pytest

from tests.harness import Client, Refused

REMEMBER = """mutation($agent: String!, $owner: ID!, $conversation: ID!, $session: ID, $messages: [MessageInput!]!,
                       $wait: Boolean!, $kind: Kind) {
  remember(agent: $agent, ownerId: $owner, conversationId: $conversation, sessionId: $session, messages: $messages,
           wait: $wait, ownerKind: $kind) { id conversationId }
}"""
CONTEXT = """query($agent: String!, $owner: ID!, $conversation: ID, $query: String, $budget: Int! = 2000,
                   $asOf: DateTime, $kind: Kind) {
  context(agent: $agent, ownerId: $owner, conversationId: $conversation, query: $query, tokenBudget: $budget,
          asOf: $asOf, ownerKind: $kind) { text tokens omitted items { text sourceType messageIds } }
}"""
INSIGHTS = """query($id: ID!, $types: [InsightType!], $history: Boolean! = false, $asOf: DateTime) {
  unifiedIndividual(id: $id) { insights(first: 1000, types: $types, history: $history, asOf: $asOf) { nodes {
    id type text value active pinned confidence validFrom validTo supersededBy startsAt evidence { id content }
  } } }
}"""


def register(api, name="helper", **options):
    return api(
        """mutation($name: String!, $source: String, $store: String, $parent: String) {
          registerAgent(name: $name, source: $source, store: $store, parent: $parent) { name source store }
        }""",
        name=name,
        **options,
    )


def save_store(api, name="default", **settings):
    return api(
        """mutation($name: String!, $settings: MemoryStoreInput) {
          saveMemoryStore(name: $name, settings: $settings) { name enabled retentionDays summaries }
        }""",
        name=name,
        settings=settings,
    )


def new_key(api, role, **options):
    """A client with another key to the same data space."""
    made = api(
        """mutation($name: String! = "tester", $role: AccessRole, $agent: String, $scopes: [Scope!]) {
          createApiKey(name: $name, role: $role, agent: $agent, scopes: $scopes) { key }
        }""",
        role=role,
        **options,
    )
    return Client(api.url, made["key"], api.space)


def signed_in(api, id):
    made = api("mutation($id: ID) { createUserToken(individualId: $id) { token } }", id=id)
    return Client(api.url, made["token"], api.space)


def protect(api, **settings):
    api("mutation($settings: ProtectionInput!) { saveProtection(settings: $settings) { masks } }", settings=settings)


def upsert(api, id, first="Ada", last="Byrne", email="ada@example.com"):
    """Records with the same name and e-mail are one person."""
    source, _, source_id = id.partition(":")
    record = {"source": source, "sourceId": source_id, "firstName": first, "lastName": last, "emails": [email]}
    mutation = "mutation($in: [IndividualInput!]!) { upsertIndividuals(individuals: $in) { unifiedIndividual { id } } }"
    return api(mutation, **{"in": [record]})[0]["unifiedIndividual"]["id"]


def split_off(api, id):
    upsert(api, id, "Bob", "Marsh", "bob@example.org")


def user(content, **fields):
    return {"role": "USER", "content": content, **fields}


def agent(content, **fields):
    return {"role": "AGENT", "content": content, **fields}


def remember(api, owner, *messages, agent="helper", conversation=None, wait=True, **options):
    return api(
        REMEMBER,
        agent=agent,
        owner=owner,
        conversation=conversation or secrets.token_hex(6),
        messages=[user(message) if isinstance(message, str) else message for message in messages],
        wait=wait,
        **options,
    )


def close(api, session):
    mutation = "mutation($c: ID!, $s: ID!) { closeSession(conversationId: $c, sessionId: $s) { status summary } }"
    return api(mutation, c=session["conversationId"], s=session["id"])


def context(api, owner, agent="helper", **options):
    return api(CONTEXT, agent=agent, owner=owner, **options)


def recalled(api, owner, **options):
    return context(api, owner, **options)["text"]


def insights(api, id, *types, **options):
    return api(INSIGHTS, id=id, types=list(types) or None, **options)["insights"]["nodes"]


def transcript(api, conversation):
    """Each session's message contents, by session id."""
    found = api(
        """query($id: ID!) {
          conversation(id: $id) { sessions { nodes { id messages(first: 1000) { nodes { content } } } } }
        }""",
        id=conversation,
    )
    return {each["id"]: [m["content"] for m in each["messages"]["nodes"]] for each in found["sessions"]["nodes"]}


def stored_anywhere(cypher, word):
    """The nodes and relationships, of any data space, with the word in a property."""
    return cypher(
        """CALL () { MATCH (n) RETURN n AS it UNION ALL MATCH ()-[r]->() RETURN r AS it }
        WITH it WHERE any(name IN keys(it) WHERE any(
          value IN CASE WHEN it[name] IS :: LIST<STRING> THEN it[name] ELSE [toStringOrNull(it[name])] END
          WHERE toLower(value) CONTAINS $word
        ))
        RETURN it""",
        word=word.lower(),
    )


def refusal(call, *arguments, **options):
    with pytest.raises(Refused) as caught:
        call(*arguments, **options)
    return caught.value


def eventually(check, seconds=90):
    """Waits for background work. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found
