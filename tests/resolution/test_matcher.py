import random
from collections import defaultdict
from itertools import combinations

import networkx as nx
import pytest

from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset, parse_ruleset

SEEDS = range(25)


@pytest.fixture
def tangle(person, decision):
    """Records drawn from so few values that vetoes, ambiguity and overuse all occur."""

    def make(seed, size=45):
        rng = random.Random(seed)

        def record(number):
            first = rng.choice(["Alex", "Alexander", "Alexandra", "A", "Mary", "Mray", "Peter", "Olga", ""])
            fields = {
                "birth_date": rng.choice(["1961-05-09", "1961-09-05", "1990-02-17", "1975-10-30"]),
                "emails": [f"{word * 3}@example.com" for word in rng.sample("abcdefghijklmnopqrst", rng.randint(1, 2))],
                "phone": f"415 55{rng.randint(10, 18)} 132",
                "street": f"{rng.randint(1, 6)} Elm Road",
                "ids": {"customer": str(rng.randint(1, 12))},
                "suffix": rng.choice(["Jr", "Sr"]),
            }
            kept = {name: value for name, value in fields.items() if rng.random() < 0.33}
            return person(f"{rng.choice('xy')}:{number}", f"{first} {rng.choice(['Neri', 'Hale', 'Okafor'])}", **kept)

        records = [record(number) for number in range(size)]
        verdicts = ["SAME", "DIFFERENT", "DIFFERENT", "VERIFIED"]
        return records, [decision(each, *(one.id for one in rng.sample(records, 2))) for each in verdicts]

    return make


@pytest.fixture(params=["default", "learnt", "tolerant"])
def strict(request, default, learnt):
    """Each kind of ruleset, with limits low enough to be reached."""
    ruleset = (default if request.param == "default" else learnt).ruleset
    guards = ruleset.guards.model_dump() | {"max_people_per_value": 3, "max_profile_size": 5}
    for veto in guards["vetoes"] if request.param == "tolerant" else ():
        veto["outweighed"] = ["different", "lookalike"]
    return Matcher(parse_ruleset(ruleset.model_dump() | {"guards": guards}))


def components(resolution, outcomes=("LINKED", "REFUSED")):
    graph = nx.Graph(edge[:2] for edge in resolution.edges if edge.outcome in outcomes)
    graph.add_nodes_from(resolution.ids)
    return sorted(map(sorted, nx.connected_components(graph)))


def test_the_order_of_the_input_changes_nothing(strict, tangle):
    for seed in SEEDS:
        records, decisions = tangle(seed)
        one = strict.resolve(records, decisions)
        other = strict.resolve(random.Random(seed).sample(records, len(records)), decisions[::-1])
        assert (one.groups, one.edges, one.overused) == (other.groups, other.edges, other.overused)


def test_a_frame_gives_what_its_records_give(strict, tangle, frame_of):
    for seed in SEEDS[:8]:
        records, decisions = tangle(seed)
        assert strict.keys(frame_of(records)) == strict.keys(records) == [strict.keys([each])[0] for each in records]
        assert strict.resolve(frame_of(records), decisions).edges == strict.resolve(records, decisions).edges


def test_the_links_are_a_spanning_forest_of_the_groups(strict, tangle):
    for seed in SEEDS:
        resolution = strict.resolve(*tangle(seed))
        assert components(resolution, ["LINKED"]) == resolution.groups
        assert sum(edge.outcome == "LINKED" for edge in resolution.edges) == len(resolution.ids) - len(
            resolution.groups
        )


def test_whole_components_resolve_alone_as_in_the_full_run(strict, tangle):
    for seed in SEEDS:
        records, decisions = tangle(seed)
        full, rng = strict.resolve(records, decisions), random.Random(seed)
        chosen = {each for component in components(full) if rng.random() < 0.5 for each in component}
        part = strict.resolve([record for record in records if record.id in chosen], decisions, full.overused)
        assert part.groups == [group for group in full.groups if group[0] in chosen]


def test_a_change_reaches_only_the_components_of_those_who_share_its_keys(strict, tangle):
    for seed in SEEDS:
        (*records, other), decisions = tangle(seed)
        changed = [
            other.model_copy(update={"source": records[0].source, "source_id": records[0].source_id}),
            *records[1:],
        ]
        before, after = strict.resolve(records, decisions), strict.resolve(changed, decisions)
        keys = set.union(*strict.keys([records[0], changed[0]])) - (before.overused.keys() & after.overused.keys())
        near = {record.id for record, held in zip(records, strict.keys(records), strict=True) if held & keys}
        near.add(records[0].id)
        reached = {each for component in components(before) if near.intersection(component) for each in component}
        local = strict.resolve([record for record in changed if record.id in reached], decisions, after.overused)
        assert sorted(local.groups + [group for group in before.groups if group[0] not in reached]) == after.groups


def test_new_holders_never_clear_an_overused_key(strict, tangle):
    records, _ = tangle(0, size=150)
    found = [strict.overused(records[:size]).keys() for size in range(0, 151, 10)]
    assert found[-1]
    assert all(found[at] <= found[at + 1] for at in range(len(found) - 1))


def test_no_profile_holds_two_records_that_a_veto_parts(default, tangle):
    for seed in SEEDS[:10]:
        records, _ = tangle(seed)
        by_id = {record.id: record for record in records}
        for group in default.resolve(records).groups:
            for one, other in combinations(group, 2):
                assert not any("disagree" in veto for veto in default.compare(by_id[one], by_id[other]).vetoes)


def test_without_guards_the_groups_are_connected_components(tangle):
    rules = [{"name": field, "criteria": [{"field": field}]} for field in ("emails", "identifiers")]
    matcher = Matcher(parse_ruleset({"rules": rules, "guards": {"vetoes": [], "max_people_per_value": 1_000}}))
    for seed in SEEDS:
        records, _ = tangle(seed)
        graph, holders = nx.empty_graph([record.id for record in records]), defaultdict(list)
        for record in records:
            for value in (*record.emails, *record.identifiers):
                holders[value].append(record.id)
        for path in holders.values():
            nx.add_path(graph, path)
        assert matcher.resolve(records).groups == sorted(map(sorted, nx.connected_components(graph)))


def test_refusals_among_many_namesakes_stay_few(default, person):
    records = [person(str(at), "Ann Lee", email="ann@example.com", ids={"customer": str(at + 1)}) for at in range(200)]
    resolution = default.resolve(records)
    assert (len(resolution.groups), len(components(resolution))) == (200, 1)
    assert len(resolution.edges) <= 6 * len(records)


def test_keys_name_their_recipe_and_value(default, person):
    assert default.keys([person("a", "Ann Lee", email="Ann@Example.com", phone="+1 415 555 0132"), person("b")]) == [
        {"emails=ann@example.com", "phones=55550132"},
        set(),
    ]


def test_odd_text_is_only_text(matcher, person):
    odd = ["", "\n", "a\nb", "|", "\x00", "'", "🙂", "\u2028", "x" * 2_000, "<@>", ", ,", "٣٤٥", "+", "Mr", "1 " * 900]
    records = [
        person(
            f"{at}-{copy}", first_name=text, last_name=odd[at - 1], full_name=text, email=text, phone=text, street=text
        )
        for at, text in enumerate(odd)
        for copy in "ab"
    ]
    assert matcher.keys(records) == [matcher.keys([record])[0] for record in records]
    assert all(len(group) <= 2 for group in matcher.resolve(records).groups)
    assert matcher.resolve([]).edges == matcher.keys([]) == []


def test_a_comparison_names_the_failed_criterion_and_the_veto(default, person):
    father = person("a", "Tom Hale", phone="415 555 0132", birth_date="1961-05-09", email="tom@example.com")
    comparison = default.compare(father, person("b", "Tom Hale", phone="4155550132", birth_date="1990-02-17"))
    rules = {rule.rule: rule for rule in comparison.rules}
    assert rules["name and phone"].passed
    assert [(each.field, each.left, each.right) for each in rules["name and e-mail"].criteria if not each.passed] == [
        ("emails", "tom@example.com", None)
    ]
    assert comparison.vetoes == ["They disagree on birth_date: 1961-05-09 and 1990-02-17."]


def test_a_name_and_birth_date_against_other_details_is_only_a_suggestion(default, person):
    records = [person(each, "Ann Lee", birth_date="1980-03-07", email=f"{each}@example.com") for each in "ab"]
    assert [(edge.outcome, edge.reason) for edge in default.resolve(records).edges] == [("NEAR_MISS", "suggested")]


def test_someone_with_two_homes_is_in_two_households(person):
    home = {"name": "home", "criteria": [{"field": "last_name"}, {"field": "addresses"}]}
    matcher = Matcher(parse_ruleset(default_ruleset().model_dump() | {"household": home}))
    records = [
        person("a", "Ann Lee", addresses=[{"line1": "4 Elm Road"}, {"line1": "9 Oak Lane"}]),
        person("b", "Peter Lee", street="4 Elm Rd"),
        person("c", "Olga Lee", street="9 Oak Ln"),
        person("d", "Hugo Neri", street="4 Elm Road"),
    ]
    resolution = matcher.resolve(records)
    assert len(resolution.groups) == 4
    assert matcher.households(records, resolution) == [[0, 1], [0, 2]]
    assert all(
        set() < some <= every
        for some, every in zip(matcher.household_keys(records), matcher.keys(records), strict=True)
    )
