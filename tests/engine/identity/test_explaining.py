"""Explanations, the review queue, households and exports."""

import base64
import csv
import io

import polars as pl

from tests.engine.identity.calls import EMAIL_RULE, PHONE, ada, chain, decide, links, person, publish, put, queue
from tests.people import refusal

EXPLAIN = """query($a: ID!, $b: ID!) { explainMatch(individualId: $a, otherId: $b) {
  sameProfile summary path { leftId rightId rule criteria { field left right passed } }
  comparison { vetoes rules { passed criteria { field passed } } } refusals { reason } decisions { verdict }
} }"""


def test_a_path_gives_rule_and_values_for_each_hop(api):
    put(api, *chain())
    path = api(EXPLAIN, a="c:1", b="a:1")["path"]
    assert [(hop["leftId"], hop["rightId"]) for hop in path] == [("c:1", "b:1"), ("b:1", "a:1")]
    assert {"field": "phones", "left": PHONE, "right": PHONE, "passed": True} in path[0]["criteria"]
    assert "emails" in [check["field"] for check in path[1]["criteria"]]


def test_a_non_match_names_the_failed_criterion(api):
    publish(api, {"name": "name and e-mail", "criteria": [{"field": "last_name"}, {"field": "emails"}]})
    put(api, ada("a:1"), ada("b:1", email="byrne@example.org"))
    found = api(EXPLAIN, a="a:1", b="b:1")
    assert (found["sameProfile"], found["path"]) == (False, [])
    assert "fails on emails" in found["summary"]


def test_a_non_match_names_the_veto_or_the_decision(api):
    put(api, ada("a:1", birthDate="1961-05-17"), ada("b:1", birthDate="1990-10-23"))
    found = api(EXPLAIN, a="a:1", b="b:1")
    assert found["refusals"] == [{"reason": "veto:birth_date"}]
    assert "1961-05-17" in found["summary"]
    decide(api, "Different", "a:1", "b:1")
    assert api(EXPLAIN, a="a:1", b="b:1")["decisions"] == [{"verdict": "DIFFERENT"}]
    assert api(EXPLAIN, a="a:1", b="nobody:1") is None


def test_a_profile_lists_its_links_and_whom_it_keeps_out(api):
    put(api, ada("a:1", suffix="Sr"), ada("b:1", suffix="Sr"), ada("c:1", suffix="Jr"))
    found = api('{ explainProfile(id: "b:1") { links { left { id } right { id } } refusals { rightId reason } } }')
    assert found["links"] == [{"left": {"id": "a:1"}, "right": {"id": "b:1"}}]
    assert found["refusals"] == [{"rightId": "c:1", "reason": "veto:suffix"}]


def test_two_records_can_be_tried_without_storing_them(api):
    query = """query($a: IndividualInput!, $rules: String) {
      tryRecords(left: $a, right: $a, rules: $rules) { rules { passed } }
    }"""
    record = person("a:1", email="ada@example.com")
    assert {"passed": True} not in api(query, a=record)["rules"]
    assert api(query, a=record, rules="rules: [{name: mail, criteria: [{field: emails}]}]")["rules"] == [
        {"passed": True}
    ]
    assert links(api) == {}


def test_the_queue_puts_larger_stakes_first_and_a_decision_clears_its_pair(api):
    publish(api, EMAIL_RULE, {"name": "phone", "action": "suggest", "criteria": [{"field": "phones"}]})
    put(api, *(person(f"a:{n}", phone="+1 212 555 7788") for n in range(2)))
    put(api, *(person(f"b:{n}", email=f"p{n // 2}@example.com", phone=PHONE) for n in range(4)))
    found = queue(api)
    assert [(each["kind"], each["match"]["leftId"][0]) for each in found] == [("NEAR_MISS", "b"), ("NEAR_MISS", "a")]
    first = api("{ reviewQueue(first: 1) { totalCount pageInfo { endCursor } } }")
    rest = api("query($c: String) { reviewQueue(after: $c) { nodes { priority } } }", c=first["pageInfo"]["endCursor"])
    assert (first["totalCount"], rest["nodes"]) == (2, [{"priority": found[1]["priority"]}])
    decide(api, "Different", "b:1", "b:3")
    decide(api, "Same", "a:0", "a:1")
    assert queue(api) == []


def test_a_weak_bridge_is_queued_until_a_steward_confirms_it(api):
    other = "byrne@example.org"
    put(api, ada("a:1"), ada("a:2", phone=PHONE), ada("b:1", email=other, phone=PHONE), ada("b:2", email=other))
    assert [(each["kind"], each["match"]) for each in queue(api)] == [
        ("WEAK_BRIDGE", {"leftId": "a:2", "rightId": "b:1"})
    ]
    decide(api, "Same", "a:2", "b:1")
    assert queue(api) == []


def test_a_household_groups_profiles_without_joining_them(api):
    query = '{ households(id: "a:1") { members { firstName } } }'
    publish(api, EMAIL_RULE)
    assert refusal(api, query).code == "INVALID_INPUT"
    home = [{"line1": "12 Elm Street", "city": "Leeds", "postalCode": "LS1 4AB"}]
    put(api, ada("a:1"), ada("a:2", addresses=home), person("b:1", "Tom", "Byrne", addresses=home))
    put(api, person("c:1", "Sam", "Lodger", addresses=home))
    publish(api, EMAIL_RULE, household={"name": "home", "criteria": [{"field": "last_name"}, {"field": "addresses"}]})
    assert [sorted(member["firstName"] for member in each["members"]) for each in api(query)] == [["Ada", "Tom"]]
    assert len(set(links(api).values())) == 3


def test_an_export_in_parts_holds_each_profile_once(api):
    query = """query($table: ExportTable!, $format: ExportFormat!, $first: Int, $after: String) {
      exportProfiles(table: $table, format: $format, first: $first, after: $after) { content next }
    }"""
    put(api, *chain(), person("d:1", "=SUM(A1)"))
    first = api(query, table="PROFILES", format="CSV", first=2)
    last = api(query, table="PROFILES", format="CSV", first=2, after=first["next"])
    rows = [row for part in (first, last) for row in csv.DictReader(io.StringIO(part["content"]))]
    assert [(row["first_name"], row["records"]) for row in rows] == [("Ada", "3"), ("'=SUM(A1)", "1")]
    assert last["next"] is None
    table = pl.read_parquet(base64.b64decode(api(query, table="LINKS", format="PARQUET")["content"]))
    assert dict(table.select("individual_id", "unified_id").iter_rows()) == links(api)
