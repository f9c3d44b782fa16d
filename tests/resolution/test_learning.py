import pytest

from kithgraph.resolution.evaluation import pairwise
from kithgraph.resolution.learning import learn
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset


def test_a_learnt_rule_finds_more_than_the_fixed_rules_and_no_relatives(town, default, learnt):
    records, truth = town
    before, after = (pairwise(matcher.resolve(records).labels.tolist(), truth) for matcher in (default, learnt))
    assert after.precision > 0.99
    assert after.recall > before.recall + 0.03


def test_learning_depends_on_the_records_alone(town, learnt, frame_of):
    assert learn(frame_of(town[0][::-1]), default_ruleset()) == learnt.ruleset


def test_a_custom_attribute_becomes_evidence(learnt, default, person, grouped):
    records = [person(each, "Ann Lee", attributes={"member": "5512907"}) for each in "ab"]
    assert (grouped(default, records), grouped(learnt, records)) == (["a", "b"], ["ab"])
    check = learnt.compare(*records).rules[-1]
    assert check.passed
    assert {each.field: each.weight for each in check.criteria}["attributes.member"] > 5


def test_the_table_holds_no_contact_point(learnt):
    listed = {weights.field for weights in learnt.ruleset.learnt.fields if weights.common}
    assert "first_name" in listed
    assert listed.isdisjoint({"emails", "phones", "addresses.line1"})


def test_decisions_move_the_weights(town, learnt, decision):
    records, truth = town
    copies = [at for at in range(1, len(records)) if truth[at] == truth[at - 1]]
    parted = [decision("DIFFERENT", records[at].id, records[at - 1].id) for at in copies]
    assert (
        learn(records, default_ruleset(), parted).learnt.priors.same_person < learnt.ruleset.learnt.priors.same_person
    )


def test_a_veto_eases_only_where_the_data_routinely_breaks_it(town, learnt, person, grouped):
    def eased(ruleset):
        return {veto.field for veto in ruleset.guards.vetoes if veto.outweighed}

    records = []
    for at, record in {home: record for record, (home, _) in zip(*town, strict=True) if record.birth_date}.items():
        fields = {"ids": {"card": str(at * 7_919 + 10**6)}, "street": f"{at} Elm Way"}
        for copy, first in enumerate([record.first_name] * 3 + ["Xanthe"] * (at % 4 == 0)):
            records.append(
                person(f"{at}-{copy}", f"{first} {record.last_name}", birth_date=record.birth_date, **fields)
            )
    noisy = learn(records, default_ruleset())
    assert "first_name" in eased(noisy) - eased(learnt.ruleset)
    assert {len(group) for group in Matcher(noisy).resolve(records).groups} == {3, 4}
    twins = [person(name[0], f"{name} Chen", birth_date="2001-03-04", street="4 Elm Road") for name in ("mia", "lia")]
    assert grouped(Matcher(noisy), twins) == ["l", "m"]


@pytest.mark.parametrize("size", range(6))
def test_a_handful_of_records_gives_a_safe_rule(person, grouped, size):
    records = [
        person("a", "Ann Lee", email="lee@example.com", street="4 Elm Road"),
        person("b", "Ann Lee", email="lee@example.com"),
        person("c", "Peter Lee", email="lee@example.com", street="4 Elm Road"),
        person("d", "John Smith"),
        person("e", "John Smith"),
    ][:size]
    expected = [[], ["a"], ["ab"], ["ab", "c"], ["ab", "c", "d"], ["ab", "c", "d", "e"]][size]
    assert grouped(Matcher(learn(records, default_ruleset())), records) == expected
