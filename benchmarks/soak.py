"""Mixed work for half an hour, watching memory, errors and the queue: python -m benchmarks.soak"""

import argparse
import random
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from benchmarks.histories import read_lines
from benchmarks.timing import print_table, resident_megabytes
from tests import people
from tests.harness import Refused, Server

# People are erased as fast as they talk, so that the data, and with it the cache, stops growing early in the run.
PEOPLE, ERASED = 80, 0.3
CLIENTS = 4
WALK = """query($id: ID!) { unifiedIndividual(id: $id) {
  firstName insights(first: 20) { nodes { text } } timeline(first: 20) { nodes { at } }
} }"""
SEARCH = 'query($id: ID!, $query: String!) { searchMemory(agent: "helper", ownerId: $id, query: $query) { score } }'
FIND = "query($text: String!) { searchProfiles(text: $text) { nodes { score } } }"
ERASE = "mutation($id: ID!) { erase(individualId: $id) { messages } }"


class Customer:
    """One client's share of the people, so that no other client erases someone in the middle of their chat."""

    def __init__(self, api, number, dialogues):
        self._api, self._chance, self._dialogues = api, random.Random(number), dialogues
        self._people = range(number, PEOPLE, CLIENTS)

    def visit(self):
        """Yields the kind of each call, once it has been answered."""
        api, chance = self._api, self._chance
        number, conversation = chance.choice(self._people), f"{chance.getrandbits(64):x}"
        owner, email = f"crm:{number}", f"p{number}@example.com"
        people.upsert(api, owner, "Pat", f"Lee{number}", email)
        # The second record joins the first, or leaves it.
        people.upsert(api, f"web:{number}", "Pat", f"Lee{number}", chance.choice([email, f"q{number}@example.com"]))
        yield from ["upsert"] * 2
        for turn in chance.choice(self._dialogues)["turns"]:
            said = (people.user if turn["role"] == "user" else people.agent)(turn["text"])
            session = people.remember(api, owner, said, conversation=conversation, wait=False)
            yield "message"
            if turn["role"] == "user":
                people.context(api, owner, conversation=conversation, query=turn["text"])
                yield "context"
        people.close(api, session)
        yield "close"
        api(WALK, id=owner)
        api(SEARCH, id=owner, query=turn["text"])
        api(FIND, text=email)
        yield from ["other read"] * 3
        if chance.random() < ERASED:
            api(ERASE, id=owner)
            yield "erasure"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--pause", type=float, default=0.1, help="seconds that each client waits between calls")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    options = parser.parse_args()
    dialogues, counts, errors, over = read_lines(options.data, "sgd"), Counter(), Counter(), threading.Event()

    def keep_going(customer):
        while not over.is_set():
            try:
                for kind in customer.visit():
                    counts[kind] += 1
                    time.sleep(options.pause)
            except Exception as error:
                errors[error.code if isinstance(error, Refused) else type(error).__name__] += 1

    with (
        tempfile.TemporaryDirectory() as home,
        Path(home, "log").open("w+") as log,
        Server(home, log=log) as server,
    ):
        people.register(server.admin)
        customers = [Customer(server.admin, number, dialogues) for number in range(CLIENTS)]
        clients = [threading.Thread(target=keep_going, args=(customer,)) for customer in customers]
        for client in clients:
            client.start()
        megabytes = []
        for _ in range(60):
            time.sleep(options.minutes)
            megabytes.append(resident_megabytes(server.process.pid))
        over.set()
        for client in clients:
            client.join()
        time.sleep(5)
        backlog = server.admin("{ extractionBacklog { waiting failed } }")
        log.seek(0)
        logged = [line for line in log if '"level":"error"' in line]
    print(*logged[:3], sep="")
    rows = [
        ("Calls", ", ".join(f"{count:,} {kind}" for kind, count in counts.most_common())),
        ("Errors: answered, logged", f"{dict(errors) or 0}, {len(logged)}"),
        ("MB in each sixth of the run", " / ".join(f"{mean(megabytes[at : at + 10]):.0f}" for at in range(0, 60, 10))),
        ("Queue five seconds after: waiting, failed", f"{backlog['waiting']}, {backlog['failed']}"),
    ]
    print_table(("Soak", ""), rows)


if __name__ == "__main__":
    main()
