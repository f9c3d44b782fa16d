"""Large profiles are resolved from a few of their pairs, and end as they would from all."""

import random

import pytest

from kithgraph.engine.identity.ties import ties_of
from kithgraph.model.records import Record
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset

MATCHER = Matcher(default_ruleset())


def visit(number, first="Ada", **fields):
    usual = {"last_name": "Byrne", "phones": ["+1 415 867 2301"]}
    return Record(source="web", source_id=f"{number:03}", first_name=first, **usual | fields)


def bridges(resolution):
    return {tie[1:3] for tie in ties_of(resolution, ()) if tie.kind == "WEAK_BRIDGE"}


def test_a_large_profile_takes_a_few_pairs_for_each_record():
    resolution = MATCHER.resolve([visit(number) for number in range(300)])
    assert len(resolution.groups) == 1
    assert len(resolution.all_edges) < 3 * 300
    assert not bridges(resolution)


def test_an_explanation_still_has_every_pair():
    assert len(MATCHER.explain([visit(number) for number in range(80)])) == 80 * 79 // 2


@pytest.mark.parametrize("seed", range(12))
def test_groups_refusals_and_bridges_are_those_of_all_pairs(seed):
    chance = random.Random(seed)
    firsts = ["Ada"] * 9 + chance.sample(["A", "Alan", "Adda", "Ida", None], chance.randrange(4))
    dates = [None, "1984-03-09", *chance.sample(["1984-03-08", "1951-11-30"], chance.randrange(2))]
    records = [
        visit(
            number,
            chance.choice(firsts),
            birth_date=chance.choice(dates),
            emails=[f"byrne{chance.randrange(3)}@example.org"][: chance.randrange(2)],
        )
        for number in chance.sample(range(130), 130)
    ]
    thinned, whole = MATCHER.resolve(records), MATCHER.resolve(records, every_pair=True)
    assert (thinned.groups, thinned.refusals, bridges(thinned)) == (whole.groups, whole.refusals, bridges(whole))
