"""Recall and extraction through GraphQL, and their cost on one core: python -m benchmarks.recall"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from statistics import mean

from benchmarks.histories import read_lines
from benchmarks.timing import print_table
from kithgraph.engine.downloads import Downloads
from kithgraph.engine.settings import Settings
from kithgraph.memory.embedding import Embedder
from kithgraph.memory.extraction import Extractor, Utterance
from kithgraph.model.stores import Store
from kithgraph.model.turns import Role, Turn
from tests.harness import Server
from tests.people import close, context, insights, register, remember, upsert

SEARCH = """query($agent: String!, $owner: ID!, $query: String!) {
  searchMemory(agent: $agent, ownerId: $owner, query: $query, roles: [USER, AGENT], limit: 10) { message { id } }
}"""
LASTING = ("FACT", "PREFERENCE")
# An item that cites more messages than this counts for none of them.
MOST_CITED = 3
BATCH = 64


def batches(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def message(id, content, by_owner=True, **fields):
    return {"id": id, "role": "USER" if by_owner else "AGENT", "content": content, **fields}


def dialogue_messages(dialogue):
    turns = enumerate(dialogue["turns"])
    return [message(f"{dialogue['id']}/{number}", turn["text"], turn["role"] == "user") for number, turn in turns]


def cited(items):
    """Distinct message ids, the most relevant first."""
    ids = (item["messageIds"] for item in items)
    return list(dict.fromkeys(chain.from_iterable(each for each in ids if len(each) <= MOST_CITED)))


def evidence_for(api, owner, *types):
    """The messages behind every insight of these types, closed ones included."""
    return {each["id"] for insight in insights(api, owner, *types, history=True) for each in insight["evidence"]}


def words_of(turn):
    return turn["text"] + (f" [photo: {turn['caption']}]" if turn.get("caption") else "")


def questions_of(conversation):
    """Those that the chat can answer, each with its evidence."""
    answerable = (each for each in conversation["qa"] if each["category"] <= 4 and each["evidence"])
    return [(each["question"], set(each["evidence"])) for each in answerable]


def locomo(server, conversations):
    """The first speaker is the owner, and the second an agent of that name. Every session is closed and summarised."""
    top, budgeted = [], []
    for conversation in conversations:
        api, owner, (name, agent) = server.new_space(), "crm:1", conversation["speakers"]
        register(api, agent)
        upsert(api, owner, name, None)
        for session in conversation["sessions"]:
            messages = [
                message(
                    turn["id"],
                    words_of(turn),
                    turn["speaker"] == name,
                    timestamp=f"{session['date']}:00Z",
                )
                for turn in session["turns"]
            ]
            close(api, remember(api, owner, *messages, agent=agent, conversation="chat", session=str(session["n"])))
        for question, evidence in questions_of(conversation):
            hits = api(SEARCH, agent=agent, owner=owner, query=question)
            top.append(len(evidence & {hit["message"]["id"] for hit in hits}) / len(evidence))
            items = context(api, owner, agent, query=question, budget=1_000)["items"]
            budgeted.append(len(evidence.intersection(cited(items))) / len(evidence))
    yield "LoCoMo evidence in the top 10 messages", top, "≥ 85%"
    yield "LoCoMo evidence in a 1,000-token context", budgeted, "≥ 88%"


def prefeval(api, records, dialogues):
    """Each person states two preferences of every topic, then the user's side of 20 unrelated dialogues."""
    topics = defaultdict(list)
    for number, record in enumerate(records):
        topics[record["topic"]].append(number)
    recalled, extracted = {}, []
    for person in range((max(map(len, topics.values())) + 1) // 2):
        owner = f"preferences:{person}"
        stated = [numbers[at % len(numbers)] for numbers in topics.values() for at in (2 * person, 2 * person + 1)]
        remember(api, owner, *(message(str(number), records[number]["preference"]) for number in stated))
        for dialogue in dialogues[20 * person : 20 * person + 20]:
            remember(api, owner, *(each for each in dialogue_messages(dialogue) if each["role"] == "USER"))
        yielding = evidence_for(api, owner, *LASTING)
        for number in stated:
            if number not in recalled:
                items = context(api, owner, query=records[number]["question"])["items"]
                recalled[number] = str(number) in cited(items)[:3]
                extracted.append(str(number) in yielding)
    yield "PrefEval preference in the top 3, with filler", list(recalled.values()), "≥ 85%"
    yield "PrefEval statements that yield a preference or fact", extracted, "≥ 92%"


def banking77(api, lines):
    facts = []
    for person, batch in enumerate(batches(lines, 20)):
        owner = f"banking:{person}"
        remember(api, owner, *(message(str(number), line["text"]) for number, line in enumerate(batch)))
        yielding = evidence_for(api, owner, *LASTING)
        facts += [str(number) in yielding for number in range(len(batch))]
    yield "Banking77 lines that yield a lasting fact", facts, "≤ 3%"


def sgd(api, dialogues):
    """Each person has five dialogues, about 2,000 tokens, and is then asked for each value that they gave."""
    intents, values = [], []
    for person, batch in enumerate(batches(dialogues, 5)):
        owner = f"services:{person}"
        for dialogue in batch:
            remember(api, owner, *dialogue_messages(dialogue))
        captured = evidence_for(api, owner, "OPEN_INTENT")
        for dialogue in batch:
            for turn, sent in zip(dialogue["turns"], dialogue_messages(dialogue), strict=True):
                frames = turn.get("frames", ())
                if any("INFORM_INTENT" in frame["acts"] for frame in frames):
                    intents.append(sent["id"] in captured)
                for frame in frames:
                    for slot, value in frame["slots"].items():
                        # A shorter value, such as 2, would be found in any date.
                        if len(value) > 3 and value.lower() in turn["text"].lower():
                            service = frame["service"].partition("_")[0].lower()
                            query = f"Which {slot.replace('_', ' ')} did I ask for, about {service}?"
                            values.append(value.lower() in context(api, owner, query=query, budget=400)["text"].lower())
    yield "SGD stated intents that are captured", intents, "≥ 85%"
    yield "SGD stated values in a 400-token context asked about them", values, ""


def messages_a_second(dialogues):
    """Of processor time, in this process, and in batches as a worker takes them."""
    downloads, store, now = Downloads(Settings()), Store(name="default"), datetime.now(UTC)
    extractor, embedder = Extractor(downloads.language_model()), Embedder(downloads.embedding_model())
    utterances = []
    for dialogue in dialogues:
        previous = None
        for position, sent in enumerate(dialogue_messages(dialogue)):
            role = Role(sent["role"])
            turn = Turn(sent["id"], sent["id"], dialogue["id"], "1", position, role, "helper", sent["content"], now)
            utterances.append(Utterance(turn, previous, store))
            previous = turn
    start = time.process_time()
    for batch in batches(utterances, BATCH):
        embedder.embed_memories([each.turn for each in batch], [*chain.from_iterable(extractor.extract(batch))])
    return len(utterances) / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--dialogues", type=int, default=200, help="how many SGD dialogues, from the end of the file")
    options = parser.parse_args()
    dialogues = read_lines(options.data, "sgd")
    sample, rows = dialogues[-options.dialogues :], []
    with tempfile.TemporaryDirectory() as home, Server(home) as server:
        api = server.new_space()
        register(api)
        measures = chain(
            locomo(server, read_lines(options.data, "locomo")),
            prefeval(api, read_lines(options.data, "prefeval"), dialogues),
            banking77(api, read_lines(options.data, "banking77")),
            sgd(api, sample),
        )
        for name, results, target in measures:
            print(f"Measured {name}: {mean(results):.1%}", file=sys.stderr)
            rows.append((name, f"{mean(results):.1%}", f"{len(results):,}", target))
    count = sum(len(dialogue["turns"]) for dialogue in sample)
    rows.append(
        ("Extraction and embedding of SGD, one core", f"{messages_a_second(sample):.0f}/s", f"{count:,}", "≥ 170/s")
    )
    print_table(("Measure", "Result", "Cases", "Target"), rows)


if __name__ == "__main__":
    main()
