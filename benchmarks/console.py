"""Times every page of the console on a large data space, and a profile of 200 records.

python -m benchmarks.console [--profiles 100000] [--home FOLDER] [--rounds 20]

A home that is given keeps its data, and is loaded only once.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from tests.harness import Server
from tests.steward import Steward

from .people import generate
from .timing import print_table, side_by_side

# Each person has about this many, and the default rules leave some of them apart.
RECORDS_A_PROFILE = 1.75
SOURCES = ("crm", "shop", "web")
LARGE = 200
UPSERT = "mutation($in: [IndividualInput!]!) { upsertIndividuals(individuals: $in) { id } }"
REMEMBER = """mutation($owner: ID!, $messages: [MessageInput!]!) {
  remember(agent: "chat", ownerId: $owner, conversationId: $owner, messages: $messages, wait: true) { id }
}"""
SAID = ("I live in Porto.", "I am allergic to peanuts.", "I prefer small hotels.", "I want to rent a car in May.")


def large_profile():
    """One person in many spellings, each record with some of their contact points."""
    for number in range(LARGE):
        yield {
            "source": SOURCES[number % 3],
            "sourceId": f"large-{number}",
            "firstName": ("Katherine", "Kate", "Katharine", "K.")[number % 4],
            "lastName": "Quillfeather",
            "emails": [f"kq{number % 5}@example.com"] * (number % 7 != 6),
            "phones": ["+1 415 555 2671"] * (number % 7 in (0, 6)),
        }


def load(server, profiles):
    rows = generate(int(profiles * RECORDS_A_PROFILE)).drop("entity")
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(SOURCES):
            rows.gather_every(len(SOURCES), number).write_csv(path := Path(folder, "people.csv"))
            done = server.command("import", path, "--source", source, "--rejects", Path(folder, "rejects.csv"))
            assert done.returncode == 0, done.stderr
    plant(server.admin)


def plant(api):
    """What the pages show: a large profile that has talked, and a pair to review."""
    doubtful = {"source": "crm", "firstName": "Marianne", "lastName": "Featherstone"}
    pair = [doubtful | {"sourceId": born, "birthDate": born} for born in ("1984-03-09", "1984-09-03")]
    api(UPSERT, **{"in": [*large_profile(), *pair]})
    api('mutation { registerAgent(name: "chat") { name } }')
    api(REMEMBER, owner="crm:large-0", messages=[{"role": "USER", "content": text} for text in SAID])


def counted(steward):
    """The overview, once its figures are in."""
    while not (overview := steward.get()).all(".tile > b") or "Counting" in overview.text:
        time.sleep(1)
    return overview


def pages(steward):
    overview, review = counted(steward), steward.get("/review")
    id, other = review.attribute("[name=id]"), review.attribute("[name=other]")
    large = steward.get("/person", id="crm:large-0")
    return {
        "Overview": "/console",
        "Cases of a rule": overview.attribute("a.bar[href*='rule=']", "href"),
        "Cases of the largest size": "/console/cases?size=51%2B",
        "People": "/console/people",
        "People of a source": "/console/people?source=shop",
        "Search for a common name": "/console/people?q=smith",
        "Profile": f"/console/person?id={id}",
        f"Profile of {LARGE} records": "/console/person?id=crm:large-0",
        "The same, with every record drawn": "/console/person?id=crm:large-0&whole=1",
        "One of its links": large.attribute("[data-detail]", "data-detail"),
        "Conversation": "/console/conversation?id=crm:large-0",
        "Two records": f"/console/review/compare?id={id}&other={other}",
        "Playground": "/console/playground?id=crm:large-0&query=Which+hotel",
        **{
            path: f"/console/{path}"
            for path in (
                *("review", "review/refusals", "review/values", "review/decisions", "extraction", "import"),
                *("rules", "rules/yaml", "rules/try", "rules/learn", "rules/versions"),
                *("settings", "settings/stores", "settings/graphs", "settings/keys", "settings/webhooks"),
                "settings/audit",
            )
        },
    }


def main(profiles, home, rounds):
    with nullcontext(home) if home else tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        if not server.admin("{ agents { name } }"):
            load(server, profiles)
        steward = Steward(server.admin)
        overview = counted(steward)
        print("{} records, {} profiles, {} pairs to review".format(*(overview.all(".tile > b")[n] for n in (0, 1, 3))))
        calls = {
            name: lambda _, address=address: steward.http.get(address).raise_for_status()
            for name, address in {"Floor: /health": "/health", **pages(steward)}.items()
        }
        times = side_by_side(calls, range(rounds + 2), warm_up=2)
    rows = [(name, f"{statistics.median(each):.0f}", f"{max(each):.0f}") for name, each in times.items()]
    print_table(("Page", "Median, ms", "Slowest, ms"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profiles", type=int, default=100_000)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--rounds", type=int, default=20)
    main(**vars(parser.parse_args()))
