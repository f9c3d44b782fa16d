import json

import jsonschema
import pytest

from kithgraph.model.errors import InvalidRules
from kithgraph.model.rules import Ruleset
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import PRESETS, dump_ruleset, parse_ruleset, preset

HIGH = ["William/Bill", "Mary-Jo/MaryJo", "Håkon/Hakon", "Catherine/Katherine", "Beatriz/Beatrice"]
MEDIUM = ["S./Sharon", "A.M./Anthony Michael", "Gabriel/Gabrielle", "Lilian/Liliana", "Cathi/Cathie"]
MEDIUM += ["José Andrés/Pepe", "Joey James/James Joseph"]
LOW = ["Lisa/Liza", "Cathi/Cathy", "Lucia/Luc"]


@pytest.fixture
def links(person):
    """Whether one criterion, beside a shared e-mail address, links two records."""

    def run(criterion, one, other, rule=None, **ruleset):
        rules = [{"name": "rule", "criteria": [{"field": "emails"}, criterion], **(rule or {})}]
        matcher = Matcher(parse_ruleset({"rules": rules, "guards": {"vetoes": []}} | ruleset))
        records = [
            person(each, email="a@example.com", **fields) for each, fields in zip("ab", (one, other), strict=True)
        ]
        return len(matcher.resolve(records).groups) == 1

    return run


@pytest.mark.parametrize(
    ("method", "pairs", "refused"),
    [
        ("fuzzy_high", HIGH, ["S./Sharon", "Gabriel/Gabrielle"]),
        ("fuzzy_medium", HIGH + MEDIUM, ["Mark/Marsha", "José Luis/José Antonio"]),
        ("fuzzy_low", HIGH + MEDIUM + LOW, ["Peter/Olga"]),
        ("compatible", [*HIGH, "S./Sharon", "Charloste/Lottie", "Mohammed/محمد"], ["Mia/Lia", "Paul/Paula"]),
    ],
)
def test_each_fuzzy_method_takes_its_names(links, method, pairs, refused):
    criterion = {"field": "first_name", "method": method}
    taken = [pair for pair in pairs + refused if links(criterion, *({"first_name": name} for name in pair.split("/")))]
    assert taken == pairs


@pytest.mark.parametrize(
    ("date", "linked"),
    [("1980-07-03", True), ("1980-03-01", True), ("1979-03-07", True), ("1950-03-07", False), ("1980-11-21", False)],
)
def test_a_date_may_have_one_slip(links, date, linked):
    criterion = {"field": "attributes.joined", "method": "slip", "compare_as": "date"}
    assert links(criterion, {"attributes": {"joined": "1980-03-07"}}, {"attributes": {"joined": date}}) is linked


def test_exact_ignores_case_unless_told_otherwise(links):
    exact, names = {"field": "last_name", "method": "exact"}, ({"last_name": "Lee"}, {"last_name": "LEE"})
    assert links(exact, *names)
    assert not links(exact | {"case_sensitive": True}, *names)
    assert not links(exact, {"last_name": "Lée"}, {"last_name": "Lee"})


@pytest.mark.parametrize(("blank", "linked"), [("never", [0, 0]), ("both", [1, 0]), ("either", [1, 1])])
def test_match_on_blank(links, blank, linked):
    criterion = {"field": "gender", "match_on_blank": blank}
    assert [links(criterion, {}, {}), links(criterion, {}, {"gender": "F"})] == linked


def test_a_default_region_tells_countries_apart(links):
    national, swiss, french = ({"phone": each} for each in ("079 123 45 60", "+41 79 123 45 60", "+33 7 91 23 45 60"))
    assert links({"field": "phones"}, national, swiss, phone_region="CH")
    assert not links({"field": "phones"}, national, french, phone_region="CH")


def test_filters_and_listed_junk_keep_records_out(links):
    criterion, lee = {"field": "last_name"}, {"last_name": "Lee", "attributes": {"status": "Test"}}
    filters = {"filters": [{"field": "attributes.status", "none_of": ["test"]}]}
    assert links(criterion, lee, lee)
    assert not links(criterion, lee, lee, **filters)
    assert not links(criterion, lee, lee, rule=filters)
    assert not links(criterion, lee, lee, guards={"junk": {"emails": ["A@example.com"]}})


def test_salesforces_rules_join_the_relatives_that_ours_part(person, grouped):
    records = [
        person(each, f"{name} Rossi", email="r@example.com") for each, name in [("a", "Gabriel"), ("b", "Gabrielle")]
    ]
    assert grouped(Matcher(preset("salesforce")), records) == ["ab"]


def test_a_ruleset_survives_yaml_and_json_and_fits_the_schema(learnt):
    for ruleset in (*map(preset, PRESETS), learnt.ruleset):
        assert parse_ruleset(dump_ruleset(ruleset)) == parse_ruleset(ruleset.model_dump_json()) == ruleset
        jsonschema.validate(ruleset.model_dump(mode="json"), Ruleset.model_json_schema())


def test_yaml_keeps_text_as_it_is_written():
    ruleset = parse_ruleset("phone_region: NO\nrules: [{name: 007, criteria: [{field: phones}]}]")
    assert (ruleset.phone_region, ruleset.rules[0].name) == ("NO", "007")


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("rules: [{name: a, criteria: [{field: emails, match_on_blank: both}]}]", ["blanks alone"]),
        (
            "rules: [{name: a, criteria: [{field: mail}, {field: phones, method: close}]}]",
            ["'mail' is no field", "1.method"],
        ),
        ("rules: []", ["at least one rule"]),
        ("rules: []\nrules: []", ["repeated"]),
        ("a: &a [x, x]\nb: [*a, *a]", ["alias"]),
        ("[" * 5_000, ["nested"]),
        ("rules: [", ["neither YAML nor JSON"]),
        ("!!python/object:os.getcwd {}", ["tag"]),
        ("just words", ["dictionary"]),
    ],
    ids=range(9),
)
def test_a_bad_ruleset_is_refused_with_every_cause(text, causes):
    with pytest.raises(InvalidRules) as refusal:
        parse_ruleset(text)
    assert all(cause in str(refusal.value) for cause in causes)


def test_a_data_360_ruleset_is_translated():
    def criterion(entity, field, method, **more):
        return {
            "entityName": f"ssot__{entity}__dlm",
            "fieldName": f"ssot__{field}__c",
            "matchMethodType": method,
        } | more

    criteria = [
        criterion("Individual", "FirstName", "Fuzzy"),
        criterion("ContactPointEmail", "EmailAddress", "ExactNormalized", shouldMatchOnBlank=True),
        criterion(
            "PartyIdentification", "IdentificationNumber", "exact", partyIdentificationInfo={"partyName": "Club"}
        ),
    ]
    choice = {"entityName": "ssot__Individual__dlm", "ruleType": "SourceSequence", "sources": [{"name": "crm"}]}
    choice["fields"] = [{"fieldName": "ssot__LastName__c", "ruleType": "MostFrequent"}]
    ruleset = parse_ruleset(json.dumps({"matchRules": [{"criteria": criteria}], "reconciliationRules": [choice]}))
    assert [(each.field, each.method, each.match_on_blank) for each in ruleset.rules[0].criteria] == [
        ("first_name", "fuzzy_medium", "never"),
        ("emails", "normalized", "both"),
        ("identifiers.Club", "exact", "never"),
    ]
    assert ruleset.reconciliation.default.sources == ("crm",)
    assert ruleset.reconciliation.fields["last_name"].rule == "most_frequent"
