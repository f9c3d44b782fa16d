"""The loaded servers that the parts measure. Each is loaded once for a home."""

import random
import shutil
from contextlib import ExitStack, contextmanager

import psutil

from benchmarks import histories
from benchmarks.histories import AGENT, LONG_HISTORY
from benchmarks.peers.running import NAMES, peer
from tests.harness import Server
from tests.people import eventually, new_key

CONTEXT = f'query($id: ID!, $query: String) {{ context(agent: "{AGENT}", ownerId: $id, query: $query) {{ text }} }}'
REMEMBER = f"""mutation($id: ID!, $conversation: ID!, $content: String!) {{
  remember(agent: "{AGENT}", ownerId: $id, conversationId: $conversation,
           messages: [{{role: USER, content: $content}}]) {{ id }}
}}"""
# Java compiles a statement's code only after it has run it some thousands of times.
WARM_UP = 2_000


class Stage:
    def __init__(self, home, options):
        home.mkdir(parents=True, exist_ok=True)
        self.home, self.options, self.rounds = home, options, options.rounds
        self.chance = random.Random(1)
        self.dialogues = histories.read_lines(options.data, "sgd")
        self.sizes = histories.uneven_sizes(options.people, 10 * options.people)
        self.talkers = [person for person, size in self.sizes.items() if size > LONG_HISTORY]

    def texts(self):
        return histories.fresh_texts(self.dialogues)

    def questions(self, texts, count):
        """For people whose history is over the budget."""
        return [(self.chance.choice(self.talkers), next(texts)) for _ in range(count)]

    @contextmanager
    def server(self, *arguments, name="kithgraph"):
        """With `agent`, a client that holds an agent's key."""
        with (self.home / f"{name}.log").open("w") as log, Server(self.home / name, *arguments, log=log) as server:
            histories.load(server, self.dialogues, self.sizes)
            server.agent = new_key(server.admin, "AGENT", agent=AGENT)
            settle(server)
            yield server

    def copy(self, name):
        """Another home with the same data, for a part that changes it."""
        if not (self.home / "kithgraph").exists():
            with self.server() as server:
                catch_up(server)
        shutil.rmtree(self.home / name, ignore_errors=True)
        shutil.copytree(self.home / "kithgraph", self.home / name)
        return name

    @contextmanager
    def peers(self):
        with ExitStack() as stack:
            started = {name: stack.enter_context(peer(name, self.home, self.options.postgres)) for name in NAMES}
            for each in started.values():
                each.load(histories.histories(self.dialogues, self.sizes))
            yield started


def settle(server):
    eventually(lambda: not server.admin("{ extractionBacklog { waiting } }")["waiting"], 3_600)


def catch_up(server):
    """Lets the housekeeping that follows a load finish, so that no part is timed beside it."""
    server.admin("{ events(first: 1) { __typename } auditLog(first: 1) { __typename } }")
    eventually(lambda: psutil.cpu_percent(3) < 20, 600)


def reader(server, source="crm"):
    return lambda asked: server.agent(CONTEXT, id=f"{source}:{asked[0]}", query=asked[1])


def empty_cache(server):
    """A change of settings makes every worker drop its copies. The first request after it reloads the settings."""
    server.admin('mutation { saveMemoryStore(name: "default") { name } }')
    server.agent(CONTEXT, id="crm:nobody")
