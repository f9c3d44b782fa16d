from itertools import permutations

import pytest

from kithgraph.resolution.reconcile import reconcile
from kithgraph.resolution.rulesets import default_ruleset, parse_ruleset


@pytest.fixture
def records(person):
    return [
        person(
            "crm:1", "William Okafor", updated_at="2020-01-01T00:00Z", email="bill@example.com", phone="415 555 0132"
        ),
        person("shop:2", "william Okafor", email="BILL@example.com", attributes={"tier": 2}),
        person("web:3", "Bill n/a", updated_at="2022-01-01T00:00Z", phone="+1 415 555 0132"),
        person("app:4", updated_at="2024-01-01T00:00Z", email="work@example.com"),
    ]


@pytest.mark.parametrize(
    ("choice", "winner"),
    [
        ({}, ("Bill", "web:3")),
        ({"rule": "most_frequent"}, ("William", "crm:1")),
        ({"rule": "source_priority", "sources": ["app", "shop"]}, ("william", "shop:2")),
        ({"ignore_empty": False}, None),
    ],
)
def test_each_rule_names_the_same_record_in_any_order(records, choice, winner):
    ruleset = parse_ruleset(default_ruleset().model_dump() | {"reconciliation": {"fields": {"first_name": choice}}})
    for order in permutations(records):
        fields = reconcile(order, ruleset).fields
        first = fields.get("first_name")
        assert (first and (first.value, first.individual_id)) == winner
        assert (fields["last_name"].value, fields["attributes.tier"].value) == ("Okafor", 2)


def test_every_contact_point_is_kept_once_in_its_newest_spelling(records):
    profile = reconcile(records, default_ruleset())
    assert (profile.emails, profile.phones) == (["work@example.com", "bill@example.com"], ["+1 415 555 0132"])


def test_a_steward_overrides_a_field_and_removes_a_contact_point(records, decision):
    decisions = [
        decision("OVERRIDE", "crm:1", day=2, field="first_name", value="Will"),
        decision("OVERRIDE", "web:3", day=1, field="first_name", value="Billy"),
        decision("OVERRIDE", "crm:elsewhere", day=3, field="first_name", value="Ann"),
        decision("INVALID", "app:4", field="emails", value="Work@example.com"),
    ]
    profile = reconcile(records, default_ruleset(), decisions)
    assert (profile.fields["first_name"].value, profile.emails) == ("Will", ["bill@example.com"])


def test_a_full_name_gives_its_parts(person):
    fields = reconcile([person("a", full_name="Dr José M. de Sousa Jr.")], default_ruleset()).fields
    parts = [fields[name].value for name in ("first_name", "middle_name", "last_name", "suffix")]
    assert parts == ["José", "M.", "de Sousa", "Jr."]
