import pytest

from kithgraph.api.cli.demo.crowd import crowd
from tests.console.records import MAIL, doubtful_pair, members, published, store
from tests.people import remember


def draft(steward, yaml=MAIL):
    steward.post("/rules/check", yaml=yaml, step="save")


def publish(steward, preview, **fields):
    return steward.post("/rules/publish", preview.form("/rules/publish"), **fields)


def text(steward):
    return steward.get("/rules/yaml").form("/rules/check")["yaml"][0]


def test_saving_any_form_as_it_stands_changes_nothing(steward):
    page = steward.get("/rules")
    forms = [("/rules/rule", number) for number in (2, 7, 20, 22)] + [
        ("/rules/guards", 0),
        ("/rules/reconciliation", 0),
    ]
    for action, number in forms:
        saved = steward.post(action, page.form(action, number))
        assert saved.status == 200 and "You have a draft" not in saved.text, (action, number)


def test_the_form_adds_changes_and_removes_rules_in_the_draft_alone(api, steward):
    draft(steward)
    rows = {"method": "normalized", "match_on_blank": "never", "compare_as": "code", "action": "link", "back": ""}
    steward.post("/rules/rule", rows, name="card", field="attributes.card")
    steward.post("/rules/rule", rows, was="card", name="club card", field="attributes.club")
    steward.post("/rules/remove", was="mail")
    assert "- name: club card\n  criteria:\n  - {field: attributes.club, compare_as: code}\nguards" in text(steward)
    assert "name: mail" not in text(steward) and published(api)["version"] == 1


@pytest.mark.parametrize(
    ("yaml", "lines"),
    [
        (
            "rules:\n- name: a\n  criteria:\n  - {field: emails}\n  - {field: shoe}\nguards:\n  max_profile_size: 0",
            [5, 7],
        ),
        ("rules:\n- name: a\n  criteria: [}\n", [3]),
    ],
)
def test_each_fault_in_the_yaml_is_put_on_its_line(steward, yaml, lines):
    assert steward.post("/rules/check", yaml=yaml, step="save").all("[data-line]") == [f"Line {n}" for n in lines]
    assert "You have a draft" not in steward.get("/rules").text


def test_two_records_are_tried_under_the_draft(steward):
    pair = {"left.emails": "ada@example.com", "right.emails": "Ada@example.com", "left.first_name": "Ada"}
    assert "would stay apart" in steward.post("/rules/compare", pair).text
    draft(steward)
    assert "would be one person" in steward.post("/rules/compare", pair).text
    assert "Veto" in steward.post("/rules/compare", pair | {"right.first_name": "Bob"}).text


def test_a_draft_is_previewed_published_compared_and_rolled_back(api, steward, helper):
    doubtful_pair(api)
    for id in ("crm:1", "web:1"):
        remember(api, id, "Hello", wait=False)
    draft(steward)
    preview = steward.post("/rules/previewing")
    assert preview.all(".tile > b") == ["1", "1", "0", "1"] and "Merges that pool memories" in preview.text
    assert members(api, "crm:1") == ["crm:1"]

    versions = publish(steward, preview, note="By address")
    assert "Published as version 2, with 1 merge" in versions.text and "- name: mail" in versions.all(".diff .added")[0]
    assert members(api, "crm:1") == ["crm:1", "web:1"] and published(api)["note"] == "By address"

    publish(steward, steward.post("/rules/roll-back", version=1))
    assert members(api, "crm:1") == ["crm:1"] and published(api)["note"] == "Rolled back to version 1"


def test_only_what_was_previewed_is_published(api, steward):
    draft(steward)
    first = steward.post("/rules/previewing")
    draft(steward, MAIL.replace("emails", "phones"))
    second = steward.post("/rules/previewing")
    assert "no longer that of your draft" in publish(steward, first).text
    api("mutation($rules: String!) { publishRuleset(rules: $rules) { merges } }", rules=MAIL)
    assert "Version 2 is published now" in publish(steward, second).text
    assert published(api)["version"] == 2


def test_a_learnt_rule_shows_its_weights_and_scores_and_weighs_a_pair_in_bits(api, steward):
    assert "too little to learn from" in steward.post("/rules/learning").text
    fields = {"first_name": "firstName", "last_name": "lastName", "birth_date": "birthDate", "emails": "emails"}
    store(api, *((each.id, {ours: getattr(each, name) for name, ours in fields.items()}) for each in crowd()))
    page = steward.post("/rules/learning")
    assert "E-mail" in page.all(".weights h3")
    above, _, pairs, *_ = page.attribute(".histogram", "aria-label").split()
    assert 0 < int(above) < int(pairs)
    assert steward.post("/rules/threshold", threshold=0.9, back="/console/rules/learn").all(".histogram .warn") == [
        "Links from 90%"
    ]
    same = {f"{side}.{name}": value for side in ("left", "right") for name, value in (("emails", "a.b@example.com"),)}
    assert steward.post("/rules/compare", same).all(".fall .num")[1].startswith("+")
