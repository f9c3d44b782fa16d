"""Events over a WebSocket."""

import asyncio
import re
from pathlib import Path

import pytest
from gql import Client, gql
from gql.transport.websockets import WebsocketsTransport
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kithgraph.engine.events.broadcast import BATCH_SIZE
from kithgraph.engine.events.subscriptions import MAX_OF_A_PERSON
from tests import harness
from tests.engine.events.calls import SAID, latest, opened, say, socket_url
from tests.engine.identity.calls import erase
from tests.people import signed_in, split_off, upsert

PAGE = Path(__file__).parents[3] / "docs" / "events.md"


def test_a_stock_client_runs_the_manuals_example(api, helper):
    (query,) = re.findall(r"^```gql\n(.*?)^```", PAGE.read_text("utf-8"), re.MULTILINE | re.DOTALL)

    async def first_event():
        transport = WebsocketsTransport(socket_url(api), headers={"Authorization": f"Bearer {api.key}"})
        async with Client(transport=transport) as session:
            stream = session.subscribe(gql(query))
            arriving = asyncio.ensure_future(anext(stream))
            # With no cursor it starts from now, and nothing tells the client when that was.
            for n in range(900):
                await asyncio.to_thread(say, api, "crm:1001", str(n), "c")
                if (await asyncio.wait([arriving], timeout=0.1))[0]:
                    break
            await stream.aclose()
            return arriving.result()

    say(api, "crm:1001", "earlier", "c")
    told = asyncio.run(first_event())["events"]
    assert told["conversationId"] == "c" and told["messageIds"][0].isdecimal()


def test_it_goes_on_from_a_cursor_far_behind_with_no_gap_and_no_repeat(api, helper, cypher):
    cursor, missed = latest(api), BATCH_SIZE + 20
    decided = """MATCH (space:DataSpace {name: $name}) UNWIND range(1, $count) AS n
      CREATE (:Event {pendingIn: space.id, at: timestamp() * 1000 - 9000 + n, kind: 'DECISION_MADE', ids: ['d']})"""
    cypher(decided, name=api.space, count=missed)
    with opened(api) as socket:
        socket.start(after=cursor)
        for n in range(10):
            say(api, "crm:1", str(n))
        assert [socket.event()["position"] for _ in range(missed + 10)] == [*range(1, missed + 11)]


def test_a_person_filter_follows_merge_split_and_erasure_as_they_happen(api, helper):
    upsert(api, "crm:1")
    with opened(api) as socket:
        socket.start(kinds=[*SAID, "PROFILE_ERASED"], person="crm:1", after=latest(api))
        upsert(api, "web:1")
        say(api, "web:1", "joined")
        assert socket.event()["messageIds"] == ["joined"]
        split_off(api, "web:1")
        say(api, "web:1", "parted")
        say(api, "crm:1", "own")
        assert socket.event()["messageIds"] == ["own"]
        erase(api, "crm:1")
        assert socket.event()["kind"] == "PROFILE_ERASED"


def test_an_end_user_hears_only_of_themselves(api, helper):
    user = signed_in(api, "crm:1")
    with opened(user) as socket:
        socket.start(kinds=SAID, after=latest(user))
        for id in ("first", "second"):
            say(api, "crm:2", "another's " + id)
            say(api, "crm:1", id)
            assert socket.event()["messageIds"] == [id]


def test_a_revoked_key_gets_no_further_event_and_no_further_answer(api, helper):
    made = api('mutation { createApiKey(name: "listener", role: STEWARD) { key id } }')
    with opened(harness.Client(api.url, made["key"])) as socket:
        socket.start(kinds=SAID, after=latest(api))
        say(api, "crm:1", "before")
        assert socket.event()["messageIds"] == ["before"]
        api("mutation($id: ID!) { revokeApiKey(id: $id) }", id=made["id"])
        say(api, "crm:1", "after")
        assert (socket.error(), socket.receive()["type"]) == ("UNAUTHENTICATED", "complete")
        socket.start('{ individual(id: "crm:1") { id } }')
        assert socket.error() == "UNAUTHENTICATED"


def test_a_quiet_subscription_ends_when_its_token_does(api):
    made = api('mutation { createUserToken(individualId: "crm:1", lifetimeSeconds: 2) { token } }')
    with opened(harness.Client(api.url, made["token"])) as socket:
        socket.start()
        assert socket.error() == "UNAUTHENTICATED"


def test_one_person_cannot_open_without_end_and_gets_an_ended_place_back(api, helper):
    user = signed_in(api, "crm:1")
    cursor = latest(user)
    with opened(user) as socket:
        for n in range(MAX_OF_A_PERSON + 1):
            socket.start(id=str(n), kinds=["HANDOFF"])
        assert (socket.error(), socket.receive()["type"]) == ("LIMIT_EXCEEDED", "complete")
        socket.send(type="complete", id="3")
        say(api, "crm:1", "m")
        socket.start(id="again", kinds=SAID, after=cursor)
        assert socket.event()["messageIds"] == ["m"]


def test_errors_have_the_codes_that_they_have_over_http(api):
    with opened(api) as socket:
        socket.start("subscription { events { colour } }")
        assert socket.error() == "INVALID_QUERY"
        socket.start(7, id="2")
        assert socket.error() == "INVALID_INPUT"
        socket.start(id="3", after="nonsense")
        assert socket.error() == "INVALID_INPUT"


def test_a_wrong_key_or_a_malformed_message_closes_the_socket(api):
    with pytest.raises(ConnectionClosed, match="4403"), opened(harness.Client(api.url, "wrong")):
        pass
    with pytest.raises(ConnectionClosed, match="4400"), opened(api) as socket:
        socket.send(type="subscribe", id=[], payload=None)
        socket.receive()


def test_only_the_servers_own_pages_may_open_one(api):
    with opened(api, origin=api.url):
        pass
    with pytest.raises(InvalidStatus, match="403"), opened(api, origin="https://elsewhere.example"):
        pass
