"""Webhooks, against receivers of the tests' own on the loopback address that the server allows."""

import asyncio
import json
import secrets
import ssl
import threading
from contextlib import ExitStack, aclosing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest
import trustme
from standardwebhooks import Webhook, WebhookVerificationError

from kithgraph.engine.events.webhooks.line import Line
from tests.engine.events.calls import SAID, events, say
from tests.engine.identity.calls import erase
from tests.people import eventually, refusal, split_off, stored_anywhere, upsert

SAVE = """mutation($name: String! = "hook", $url: String!, $kinds: [EventKind!], $person: ID, $conversation: ID,
                   $attempts: Int, $enabled: Boolean) {
  saveWebhook(name: $name, url: $url, kinds: $kinds, person: $person, conversationId: $conversation,
              maxAttempts: $attempts, retrySeconds: 0.05, enabled: $enabled) { secret }
}"""


class Receiver(ThreadingHTTPServer):
    """Answers with each of `statuses` in turn, and then with the last one."""

    def __init__(self, *statuses, host="127.0.0.2"):
        super().__init__((host, 0), Handler)
        self.url = f"http://{host}:{self.server_port}/hook"
        self.statuses, self.headers, self.received = list(statuses or [204]), {}, []
        self.awake = threading.Event()
        self.awake.set()

    def wait_for(self, count):
        eventually(lambda: len(self.received) >= count)
        return [json.loads(body)["data"] for _, body in self.received]

    def said(self, count):
        return [id for data in self.wait_for(count) for id in data["messageIds"]]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status = receiver.statuses.pop(0) if len(receiver.statuses) > 1 else receiver.statuses[0]
        receiver.received.append((dict(self.headers), body))
        receiver.awake.wait(60)
        self.send_response(status)
        for name, value in receiver.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def start(api):
    def start(receiver):
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        for end in (receiver.server_close, receiver.shutdown, receiver.awake.set):
            stack.callback(end)
        return receiver

    with ExitStack() as stack:
        yield start
        for each in api("{ webhooks { name } }"):
            api("mutation($name: String!) { deleteWebhook(name: $name) }", **each)


def save(api, receiver, **settings):
    return api(SAVE, **{"url": receiver.url, "kinds": SAID} | settings)["secret"]


def state(api):
    return api("{ webhooks { enabled orphaned waiting dead failure secret } }")[0]


def dead_letters(api):
    return api('{ deadLetters(name: "hook") { nodes { id kind attempts failure } } }')["nodes"]


def test_a_stock_library_verifies_what_arrives_and_it_is_what_the_feed_says(api, helper, start):
    say(api, "crm:1", "earlier")
    secret = save(api, receiver := start(Receiver()))
    upsert(api, "crm:2")
    for id in "abc":
        say(api, "crm:1", id)

    assert receiver.said(3) == ["a", "b", "c"]
    headers, body = receiver.received[0]
    message = Webhook(secret).verify(body, headers)
    assert (message["type"], message["data"]) == ("message.added", events(api, *SAID)[1] | {"space": api.space})


def test_a_secret_is_shown_once_and_the_old_one_lasts_for_the_overlap(api, helper, start):
    rotate = 'mutation($hours: Float!) { rotateWebhookSecret(name: "hook", overlapHours: $hours) { secret } }'
    first = save(api, receiver := start(Receiver()))
    assert save(api, receiver) is state(api)["secret"] is None
    second = api(rotate, hours=1)["secret"]
    say(api, "crm:1", "a")
    receiver.wait_for(1)
    third = api(rotate, hours=0)["secret"]
    say(api, "crm:1", "b")
    receiver.wait_for(2)

    def verifies(secret, headers, body):
        try:
            return bool(Webhook(secret).verify(body, headers))
        except WebhookVerificationError:
            return False

    valid = [[each for each in (first, second, third) if verifies(each, *sent)] for sent in receiver.received]
    assert valid == [[first, second], [third]]


def test_a_failure_is_tried_again_under_the_same_id(api, helper, start):
    save(api, receiver := start(Receiver(500, 503, 200)))
    say(api, "crm:1", "a")
    assert receiver.said(3) == ["a"] * 3
    assert len({headers["Webhook-Id"] for headers, _ in receiver.received}) == 1
    eventually(lambda: not state(api)["waiting"])
    assert (state(api)["failure"], dead_letters(api)) == (None, [])


def test_what_fails_every_attempt_is_a_dead_letter_that_can_be_replayed(api, helper, start):
    save(api, receiver := start(Receiver(500)), attempts=2)
    for id in "ab":
        say(api, "crm:1", id)
    eventually(lambda: state(api)["dead"] == 2)
    first, second = dead_letters(api)
    assert (len(receiver.received), first["attempts"], first["failure"]) == (4, 2, "It answered with the status 500.")

    receiver.statuses = [200]
    assert api('mutation($ids: [ID!]) { replayDeadLetters(name: "hook", ids: $ids) }', ids=[second["id"]]) == 1
    assert (receiver.said(5)[4:], receiver.received[4][0]["Webhook-Id"]) == (["b"], second["id"])
    assert api('mutation { replayDeadLetters(name: "hook") }') == 1
    assert (receiver.said(6)[5:], dead_letters(api)) == (["a"], [])


def test_a_redirect_is_a_failure(api, helper, start):
    receiver, elsewhere = start(Receiver(307)), start(Receiver())
    receiver.headers = {"Location": elsewhere.url}
    save(api, receiver, attempts=1)
    say(api, "crm:1", "a")
    assert "307" in eventually(lambda: dead_letters(api))[0]["failure"]
    assert elsewhere.received == []


def test_an_endpoint_that_hangs_holds_up_no_other(api, helper, start):
    hanging, healthy = start(Receiver()), start(Receiver())
    hanging.awake.clear()
    save(api, hanging, name="hanging")
    save(api, healthy, name="healthy")
    say(api, "crm:1", "a")
    hanging.wait_for(1)
    say(api, "crm:1", "b")
    assert (healthy.said(2), hanging.said(1)) == (["a", "b"], ["a"])


def test_one_that_says_it_is_gone_is_switched_off_and_loses_nothing(api, helper, start):
    save(api, receiver := start(Receiver(410, 200)))
    say(api, "crm:1", "a")
    eventually(lambda: not state(api)["enabled"])
    say(api, "crm:1", "b")
    eventually(lambda: state(api)["waiting"] == 2)
    save(api, receiver, enabled=True)
    assert receiver.said(3) == ["a", "a", "b"]


def test_what_waits_is_filtered_again_after_a_split(api, helper, start):
    upsert(api, "crm:1")
    upsert(api, "web:1")
    save(api, receiver := start(Receiver()), person="crm:1", enabled=False)
    for owner in ("crm:2", "web:1", "crm:1"):
        say(api, owner, owner)
    eventually(lambda: state(api)["waiting"] == 2)
    split_off(api, "web:1")
    save(api, receiver, person="crm:1")
    assert receiver.said(1) == ["crm:1"]


def test_one_whose_person_is_erased_hears_of_that_and_keeps_nothing_of_them(api, helper, start, cypher):
    word = "q" + secrets.token_hex(6)
    upsert(api, f"crm:{word}")
    upsert(api, "crm:2", "Bob", "Marsh", "bob@example.org")
    save(api, receiver := start(Receiver()), person=f"crm:{word}", kinds=[*SAID, "PROFILE_ERASED"])
    say(api, "crm:2", "another's")
    erase(api, "crm:2")
    erase(api, f"crm:{word}")
    assert [(each["kind"], each["individualIds"]) for each in receiver.wait_for(1)] == [("PROFILE_ERASED", [])]
    assert state(api)["orphaned"] and stored_anywhere(cypher, word) == []


def test_what_cannot_work_is_refused_and_nothing_is_saved(api, start):
    receiver, inward = start(Receiver()), start(Receiver(host="127.0.0.1"))
    assert refusal(save, api, receiver, person="crm:9").field == "person"
    assert refusal(save, api, receiver, conversation="c").field == "conversationId"
    assert "KITHGRAPH_WEBHOOK_NETWORKS" in refusal(save, api, inward, enabled=False).message
    assert api("{ webhooks { name } }") == []


def test_the_certificate_must_be_for_the_name_although_the_address_is_dialled(start, monkeypatch, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    async def post(certified):
        receiver, context = Receiver(host="127.0.0.1"), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified).configure_cert(context)
        receiver.socket = context.wrap_socket(receiver.socket, server_side=True)
        host = f"localhost:{start(receiver).server_port}"
        async with aclosing(Line(f"https://{host}/", [ip_network("127.0.0.1/32")])) as line:
            answer = await line.post({}, b"{}")
        return answer.status, [headers["Host"] == host for headers, _ in receiver.received]

    assert asyncio.run(post("localhost")) == (204, [True])
    assert asyncio.run(post("127.0.0.1")) == (None, [])
