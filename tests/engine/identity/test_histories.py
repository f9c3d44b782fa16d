"""Any history of writes, from one writer or several, leaves the groups of a fresh batch run."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import networkx as nx
import pytest

from kithgraph.model.decisions import Decision
from kithgraph.model.records import Record
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset, parse_ruleset
from tests.engine.identity.calls import (
    EMAIL_RULE,
    PHONE_RULE,
    correct,
    decide,
    delete,
    erase,
    groups,
    links,
    overused,
    person,
    publish,
    put,
    undo,
    unified_id,
)
from tests.harness import Refused

IDS = [f"{source}:{number}" for source in "ab" for number in range(15)]
FIRST_NAMES = ("Alex", "Alexander", "Alexandra", "Bill", "William", "Mia", None)
STATE = """{
  individuals(first: 1000) { nodes {
    source source_id: sourceId first_name: firstName last_name: lastName birth_date: birthDate emails phones
  } }
  decisions(first: 1000) { nodes {
    id verdict individual_id: individualId other_id: otherId field value author made_at: madeAt
  } }
}"""


def email(chance, variety):
    return f"box{chance.randrange(variety)}@example.com"


def record(chance, id, variety):
    return person(
        id,
        chance.choice(FIRST_NAMES),
        chance.choice(("Neri", "Neri", "Okafor")),
        chance.choice((email(chance, variety), None)),
        chance.choice((f"+1 415 555 27{chance.randrange(variety):02}", None)),
        birthDate=chance.choice(("1961-05-17", "1990-10-23", None, None)),
    )


def act(api, seed, steps, variety, verdicts, check=lambda: None):
    chance, made = random.Random(seed), []
    for _ in range(steps):
        (one, other), roll = chance.sample(IDS, 2), chance.random()
        try:
            if roll < 0.6:
                put(api, *(record(chance, id, variety) for id in chance.sample(IDS, chance.choice((1, 1, 2, 6)))))
            elif roll < 0.7:
                delete(api, one, chance.choice((None, other)))
            elif roll < 0.75:
                erase(api, one, whole=chance.random() < 0.3)
            elif roll < 0.93 or not made:
                verdict = chance.choice(verdicts)
                if verdict == "Invalid":
                    made.append(correct(api, "markInvalid", one, "emails", email(chance, variety)))
                else:
                    made.append(decide(api, verdict, one, other))
            else:
                undo(api, made.pop(chance.randrange(len(made))))
        except Refused as error:
            # The record or decision was gone, or the survivor had been parted from it.
            assert error.code in ("NOT_FOUND", "CONFLICT"), error.message
        check()


def state(api):
    found = api(STATE)
    return [Record(**each) for each in found["individuals"]["nodes"]], [
        Decision(**each) for each in found["decisions"]["nodes"]
    ]


def history(api, seed, writers, variety, verdicts, check):
    if writers == 1:
        return act(api, seed, 40, variety, verdicts, check)
    for turn in range(2):
        with ThreadPoolExecutor(writers) as pool:
            list(
                pool.map(
                    lambda own: act(api, own, 10, variety, verdicts), [f"{seed} {turn} {n}" for n in range(writers)]
                )
            )
        check()
    # Each profile's id was founded by one of its own records.
    assert all(unified_id(api, id) == id for id in set(links(api).values()))
    return None


@pytest.mark.parametrize(("seed", "writers"), [(1, 1), (2, 1), (3, 4), (4, 4)])
def test_groups_and_overused_values_equal_a_batch_run(api, seed, writers):
    # So low a limit that values turn common and ordinary again all the time.
    rules = default_ruleset().model_dump(mode="json") | {"guards": {"max_people_per_value": 3}}
    publish(api, *rules["rules"], **{name: value for name, value in rules.items() if name != "rules"})
    matcher = Matcher(parse_ruleset(rules))

    def check():
        fresh = matcher.resolve(*state(api))
        assert groups(api) == fresh.groups
        assert {f"{each['field']}={each['value']}": each["records"] for each in overused(api)} == fresh.overused

    history(api, seed, writers, 3, ("Same", "Different", "Invalid"), check)


@pytest.mark.parametrize(("seed", "writers"), [(5, 1), (6, 4)])
def test_without_guards_groups_are_the_connected_components(api, seed, writers):
    publish(api, EMAIL_RULE, PHONE_RULE, guards={"vetoes": [], "max_people_per_value": 1000, "refuse_ambiguous": False})

    def check():
        records, decisions = state(api)
        oracle = nx.Graph((made.individual_id, made.other_id) for made in decisions)
        oracle.add_nodes_from(each.id for each in records)
        for one, other in combinations(records, 2):
            if {*one.emails, *one.phones} & {*other.emails, *other.phones}:
                oracle.add_edge(one.id, other.id)
        assert groups(api) == sorted(map(sorted, nx.connected_components(oracle)))

    history(api, seed, writers, 12, ("Same",), check)
