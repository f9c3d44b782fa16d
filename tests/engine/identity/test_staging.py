"""A publish reads what the change calls for, and leaves the groups of a fresh run."""

import asyncio

import pytest

from benchmarks.people import generate
from kithgraph.engine.engine import open_engine
from kithgraph.engine.files import read_table
from kithgraph.engine.settings import Settings
from kithgraph.graph.identity.keys import overused_keys
from kithgraph.graph.identity.profiles import find_links
from kithgraph.graph.identity.scans import decisions_in_force
from kithgraph.model.frame import records_of
from kithgraph.model.mapping import ReadOptions
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset, parse_ruleset
from tests.engine.identity.calls import PHONE, decide, groups, person, publish, put


def rule(name, *fields, **more):
    return {"name": name, "criteria": [{"field": field} for field in fields], **more}


def without(*names):
    return lambda rules: {"rules": [each for each in rules["rules"] if each["name"] not in names]}


def adding(new):
    return lambda rules: {"rules": [*rules["rules"], new]}


def guarded(**guards):
    return lambda rules: {"guards": rules["guards"] | guards}


def tightened(rules):
    def exact(each):
        return each | {"criteria": [criterion | {"method": "normalized"} for criterion in each["criteria"]]}

    return {"rules": [exact(each) if each["name"] == "name and phone" else each for each in rules["rules"]]}


# Each change, whether it must read every record, and whether it regroups these people.
CHANGES = [
    (lambda _: {"reconciliation": {"default": {"rule": "most_frequent"}}}, False, False),
    (without("name and e-mail", "first name and e-mail", "birth date and e-mail"), False, True),
    (tightened, False, True),
    (adding(rule("phone", "phones")), True, True),
    (guarded(refuse_ambiguous=False), False, True),
    (adding(rule("town", "last_name", "addresses.city")), True, True),
    (guarded(vetoes=[]), True, True),
    (guarded(max_people_per_value=30), True, True),
    (guarded(junk={"phones": [PHONE]}), True, True),
    (without("town"), True, True),
]


def test_each_kind_of_change_leaves_the_groups_of_a_fresh_run(server, api, tmp_path):
    people = generate(700, seed=4).drop("entity")
    people[list(range(0, 700, 35)), "phone"] = PHONE
    people.write_csv(path := tmp_path / "people.csv")

    async def change_in_turn():
        async with open_engine(Settings(home=server.home, neo4j_uri=None)) as engine:
            caller, identity = await engine.access.local_caller(api.space), engine.identity
            database, space_id = identity._database, caller.space.id
            file = await identity.importing.read(caller, read_table(path), "crm", ReadOptions())
            await identity.importing.load(caller, "crm", file)
            decide(api, "Same", "crm:1", "crm:2")
            decide(api, "Different", "crm:3", "crm:4")
            records, decisions = list(records_of(file.frame)), await decisions_in_force(database, space_id)
            rules = default_ruleset().model_dump(mode="json")
            for number, (change, reads_all, regroups) in enumerate(CHANGES):
                rules, stages = rules | change(rules), []
                done = await identity.publishing.publish(caller, parse_ruleset(rules), report=stages.append)
                fresh = Matcher(parse_ruleset(rules)).resolve(records, decisions)
                links = await find_links(database, space_id, fresh.ids)
                assert len(set(links.values())) == len(fresh.groups), number
                assert all(len({links[id] for id in group}) == 1 for group in fresh.groups), number
                assert await overused_keys(database, space_id) == fresh.overused, number
                assert ("Reading records" in {each.stage for each in stages}) == reads_all, number
                assert bool(done.merges or done.splits) == regroups, number

    asyncio.run(change_in_turn())


@pytest.mark.parametrize("attributes", [{"card": 10**30}, {"card": "7", "more": {"attributes": [1]}}])
def test_a_new_rule_reads_attributes_of_any_shape(api, attributes):
    put(api, person("a:1", attributes=attributes), person("b:1", attributes=attributes), person("c:1", "attributes"))
    publish(api, rule("card", "attributes.card"))
    assert groups(api) == [["a:1", "b:1"], ["c:1"]]
