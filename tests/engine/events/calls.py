"""The calls that tests of the feed make."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

FIELDS = """position cursor kind cause ids previousIds individualIds name conversationId sessionId agent messageIds
  engagementIds"""
ARGUMENTS = "$kinds: [EventKind!], $person: ID, $conversation: ID, $after: String"
FILTER = "kinds: $kinds, person: $person, conversationId: $conversation, after: $after"
PAGE = f"""query({ARGUMENTS}, $first: Int = 1000) {{
  events({FILTER}, first: $first) {{ nodes {{ {FIELDS} }} pageInfo {{ hasNextPage endCursor }} latestCursor }}
}}"""
STREAM = f"subscription({ARGUMENTS}) {{ events({FILTER}) {{ {FIELDS} }} }}"
SAID = ["MESSAGE_ADDED"]


def page(api, **options):
    return api(PAGE, **options)


def events(api, *kinds, **options):
    return page(api, kinds=list(kinds) or None, **options)["nodes"]


def latest(api):
    return page(api, first=0)["latestCursor"]


def say(api, owner, id, conversation=None, agent="helper"):
    """Stores one message, from which nothing is extracted, in a session of the owner's own."""
    api(
        """mutation($agent: String!, $owner: ID!, $conversation: ID!, $session: ID, $id: ID) {
          remember(agent: $agent, ownerId: $owner, conversationId: $conversation, sessionId: $session, wait: false,
                   messages: [{id: $id, role: USER, content: "Hello."}]) { id }
        }""",
        agent=agent,
        owner=owner,
        conversation=conversation or f"{agent} with {owner}",
        session=f"of {owner}",
        id=id,
    )


def said(api, **options):
    return [id for event in events(api, *SAID, **options) for id in event["messageIds"]]


def socket_url(api):
    return api.url.replace("http", "ws", 1) + "/graphql"


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(timeout=90))

    def start(self, query=STREAM, id="1", **variables):
        self.send(type="subscribe", id=id, payload={"query": query, "variables": variables})

    def event(self):
        return self.receive()["payload"]["data"]["events"]

    def error(self):
        payload = self.receive()["payload"]
        return (payload if isinstance(payload, list) else payload["errors"])[0]["extensions"]["code"]


@contextmanager
def opened(api, **options):
    """Sends its key as a browser has to."""
    with connect(socket_url(api), subprotocols=["graphql-transport-ws"], proxy=None, **options) as connection:
        socket = Socket(connection)
        socket.send(type="connection_init", payload={"Authorization": f"Bearer {api.key}", **api.headers})
        assert socket.receive() == {"type": "connection_ack"}
        yield socket
