"""People with past conversations, cut from public dialogues, and how they get into kithgraph."""

import gzip
import itertools
import json
import random

UPSERT = "mutation($records: [IndividualInput!]!) { upsertIndividuals(individuals: $records) { id } }"
AGENT = "bench"
# With more messages than this, a history is over the default budget, so ranking decides what is served.
LONG_HISTORY = 120


def read_lines(data, name):
    with gzip.open(data / "memory" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def uneven_sizes(people, messages):
    """As uneven as real customers': most say little, and a few say a great deal."""
    chance = random.Random(1)
    weights = [chance.lognormvariate(0, 1.3) for _ in range(people)]
    sizes = [2] * people
    for person in chance.choices(range(people), weights, k=messages // 2 - people):
        sizes[person] += 2
    return {str(person): size for person, size in enumerate(sizes)}


def histories(dialogues, sizes):
    """Each person with their messages. A dialogue is a conversation, on a day of its own."""
    endless = itertools.cycle(dialogues)
    for person, size in sizes.items():
        rows = []
        for number in itertools.count():
            day = f"{2026 - number // 336}-{number // 28 % 12 + 1:02}-{number % 28 + 1:02}T12:00:00Z"
            place = {"owner_id": person, "conversation_id": f"{person}-{number}", "timestamp": day}
            turns = next(endless)["turns"][: size - len(rows)]
            rows += [place | {"role": turn["role"], "content": turn["text"]} for turn in turns]
            if len(rows) == size:
                break
        yield person, rows


def fresh_texts(dialogues):
    """Customers' sentences, then agents', none of them twice."""
    turns, chance = [turn for dialogue in dialogues for turn in dialogue["turns"]], random.Random(2)
    asked = sorted({turn["text"] for turn in turns if turn["role"] == "user"})
    answered = sorted({turn["text"] for turn in turns} - set(asked))
    return iter(chance.sample(asked, len(asked)) + chance.sample(answered, len(answered)))


def import_histories(server, people, *options, space="default"):
    path = server.home / "history.jsonl"
    with path.open("w") as file:
        file.writelines(f"{json.dumps(row)}\n" for _, rows in people for row in rows)
    done = server.command("import", path, "--source", "crm", "--agent", AGENT, *options, space=space)
    assert done.returncode == 0, done.stderr


def load(server, dialogues, sizes):
    """Once for each home."""
    if server.admin("{ agents { name } }"):
        return
    server.admin("mutation($name: String!) { registerAgent(name: $name) { name } }", name=AGENT)
    records = [
        {"source": "crm", "sourceId": n, "firstName": "Pat", "lastName": f"Lee{n}", "emails": [f"p{n}@example.com"]}
        for n in sizes
    ]
    for start in range(0, len(records), 500):
        server.admin(UPSERT, records=records[start : start + 500])
    import_histories(server, histories(dialogues, sizes))
