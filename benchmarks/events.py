"""How long an event takes from a write on one server to the subscribers of another, and to a webhook."""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import threading
import time
from contextlib import AsyncExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
from gql import Client as StockClient
from gql import GraphQLRequest
from gql.transport.websockets import WebsocketsTransport

from benchmarks.timing import print_table, side_by_side, spread
from tests.engine.events.calls import latest, say
from tests.harness import Client, Server
from tests.people import register

WARM_UP = 30
STREAM = """subscription($person: ID, $after: String) {
  events(kinds: [MESSAGE_ADDED], person: $person, after: $after) { messageIds }
}"""


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.arrived[message["data"]["messageIds"][0]] = time.perf_counter()
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def cpu_share(server, seconds=5):
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    time.sleep(seconds)
    return f"{process.cpu_percent():.1f}"


async def live(writer, reader, server, events, bystanders):
    """When each write was sent and answered, when each subscriber heard of it, and the idle share of a core."""
    heard, sent, answered, cursor = {"everyone": {}, "one person": {}}, {}, {}, latest(writer)

    async def listen(session, person, times):
        request = GraphQLRequest(STREAM, variable_values={"person": person, "after": cursor})
        async for result in session.subscribe(request):
            times[result["events"]["messageIds"][0]] = time.perf_counter()

    def write():
        for id in map(str, range(-WARM_UP, events)):
            # At random, so that writes meet every phase of the poll.
            time.sleep(random.uniform(0.02, 0.12))
            sent[id] = time.perf_counter()
            say(writer, "crm:1", id)
            answered[id] = time.perf_counter()

    async with AsyncExitStack() as stack:
        wanted = [(None, heard["everyone"]), ("crm:1", heard["one person"])]
        wanted += [(f"other:{n}", {}) for n in range(bystanders)]
        for number, (person, times) in enumerate(wanted):
            if number % 100 == 0:
                url, headers = reader.url.replace("http", "ws", 1), {"Authorization": f"Bearer {reader.key}"}
                transport = WebsocketsTransport(f"{url}/graphql", headers=headers)
                session = await stack.enter_async_context(StockClient(transport=transport))
            stack.callback(asyncio.create_task(listen(session, person, times)).cancel)
        await asyncio.sleep(2 + bystanders / 100)
        await asyncio.to_thread(write)
        async with asyncio.timeout(60):
            while any(len(times) < len(sent) for times in heard.values()):
                await asyncio.sleep(0.1)
        return sent, answered, heard, await asyncio.to_thread(cpu_share, server)


def filtered_reads(api, size):
    """Milliseconds for one person's page, before and after the feed grows by others' events."""
    query = '{ events(person: "crm:2") { nodes { kind messageIds } } }'
    for n in range(20):
        say(api, "crm:2", str(n))

    def measure():
        return statistics.median(side_by_side({"": lambda _: api(query)}, range(130), 30)[""])

    before = measure()
    for start in range(0, size, 100):
        writes = (
            f'm{n}: remember(agent: "helper", ownerId: "crowd:{n % 500}", conversationId: "{n % 500}", wait: false, '
            f'messages: [{{role: USER, content: "Hello."}}]) {{ id }}'
            for n in range(start, start + 100)
        )
        api(f"mutation {{ {' '.join(writes)} }}")
    while api("{ extractionBacklog { waiting } }")["waiting"]:
        time.sleep(1)
    return f"{before:.1f}", f"{measure():.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=300)
    parser.add_argument("--bystanders", type=int, default=500, help="Further subscriptions, each to another person.")
    parser.add_argument("--feed", type=int, default=3_000, help="Others' events, beside which one person's are read.")
    parser.add_argument("--home", help="A home folder to use in place of a new one.")
    options = parser.parse_args()

    receiver = ThreadingHTTPServer(("127.0.0.2", 0), Receiver)
    receiver.arrived = {}
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    with (
        tempfile.TemporaryDirectory() as fresh,
        Server(options.home or fresh, webhook_networks="127.0.0.2/32") as first,
        Server(options.home or fresh, webhook_networks="127.0.0.2/32") as second,
    ):
        writer = first.new_space()
        register(writer)
        alone = cpu_share(second)
        save = 'mutation($url: String!) { saveWebhook(name: "hook", url: $url, kinds: [MESSAGE_ADDED]) { name } }'
        writer(save, url=f"http://127.0.0.2:{receiver.server_port}/")
        reader = Client(second.url, writer.key)
        sent, answered, heard, listening = asyncio.run(live(writer, reader, second, options.events, options.bystanders))
        writer('mutation { deleteWebhook(name: "hook") }')

        arrivals = {"The write's own answer": answered, "A webhook": receiver.arrived}
        arrivals |= {f"A subscriber to {name}, on another server": times for name, times in heard.items()}
        ids = [*map(str, range(options.events))]
        rows = [(name, spread([(times[id] - sent[id]) * 1000 for id in ids])) for name, times in arrivals.items()]
        print_table(("From sending a message to", "ms: median / 95% / 99%"), rows)
        print(
            f"\nAn idle server uses {alone}% of a core, and {listening}% with {options.bystanders + 2} subscriptions."
        )
        if options.feed:
            small, large = filtered_reads(writer, options.feed)
            print(f"One person's 20 events are read in {small} ms, and in {large} ms after {options.feed:,} of others.")


if __name__ == "__main__":
    main()
