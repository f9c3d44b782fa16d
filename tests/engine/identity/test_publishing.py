"""Previewing, publishing and rolling back rules."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

from kithgraph.engine.engine import open_engine
from kithgraph.engine.settings import Settings
from kithgraph.resolution.rulesets import parse_ruleset
from tests.engine.identity.calls import (
    EMAIL_RULE,
    PHONE,
    PHONE_RULE,
    ada,
    chain,
    decide,
    events,
    groups,
    links,
    overused,
    person,
    publish,
    put,
    strangers,
)
from tests.people import refusal, remember

PREVIEW = """query($rules: String!) { previewRuleset(rules: $rules) {
  merges splits sharedMemories overall { records profilesBefore profilesAfter } sources { source rateBefore rateAfter }
  largest { size } mergeExamples { parts } splitExamples { parts } sharedMemoryExamples { parts }
} }"""


def nameless(id):
    return person(id, email="ada@example.com")


def test_a_preview_shows_what_would_change_and_writes_nothing(api, helper):
    put(api, *chain(), nameless("a:2"))
    for id in ("a:1", "a:2"):
        remember(api, id, "Hello", wait=False)
    before = links(api)
    preview = api(PREVIEW, rules=json.dumps({"rules": [EMAIL_RULE]}))
    assert (preview["merges"], preview["splits"], preview["sharedMemories"]) == (1, 1, 1)
    assert preview["overall"] == {"records": 4, "profilesBefore": 2, "profilesAfter": 2}
    assert preview["sources"][0] == {"source": "a", "rateBefore": 0, "rateAfter": 0.5}
    assert preview["largest"] == [{"size": 3}, {"size": 1}]
    assert preview["mergeExamples"] == [{"parts": [["a:1", "b:1"], ["a:2"]]}]
    assert preview["splitExamples"] == [{"parts": [["a:1", "b:1"], ["c:1"]]}]
    assert preview["sharedMemoryExamples"] == [{"parts": [["a:1"], ["a:2"]]}]
    assert (links(api), events(api), api("{ ruleset { version } }")) == (before, [], {"version": 1})


def test_an_empty_space_can_be_previewed(api):
    assert api(PREVIEW, rules=json.dumps({"rules": [EMAIL_RULE]}))["overall"]["records"] == 0


def test_publishing_regroups_and_rolling_back_restores_groups_and_ids(api):
    put(api, *chain(), nameless("a:2"))
    before = links(api)
    assert publish(api, EMAIL_RULE) == {"merges": 1, "splits": 1, "ruleset": {"version": 2}}
    assert groups(api) == [["a:1", "a:2", "b:1"], ["c:1"]]
    assert {each["cause"] for each in events(api)} == {"RULES"}
    api("mutation { rollBackRuleset { merges } }")
    assert links(api) == before
    versions = api("{ rulesets { nodes { version yaml } } }")["nodes"]
    assert [each["version"] for each in versions] == [1, 2, 3]
    assert versions[0]["yaml"] == versions[2]["yaml"]


def test_live_writes_use_the_new_rules_and_their_keys(api):
    put(api, person("a:1", attributes={"card": 48213}))
    publish(api, {"name": "card", "criteria": [{"field": "attributes.card"}]})
    put(api, person("b:1", attributes={"card": 48213}))
    assert groups(api) == [["a:1", "b:1"]]


def test_publishing_judges_overuse_afresh(api):
    put(api, *strangers(12, phone=PHONE))
    assert len(overused(api)) == 1
    publish(api, PHONE_RULE, guards={"max_people_per_value": 50})
    assert overused(api) == []


def test_bad_or_outdated_drafts_change_nothing(api):
    blank = {"name": "blank", "criteria": [{"field": "emails", "match_on_blank": "both"}]}
    assert refusal(publish, api, blank).code == "INVALID_RULES"
    assert refusal(publish, api, EMAIL_RULE, replaces=7).code == "CONFLICT"
    assert refusal(api, "mutation { rollBackRuleset { merges } }").code == "NOT_FOUND"
    assert api("{ rulesets { totalCount } publishProgress { stage } }") == {
        "rulesets": {"totalCount": 1},
        "publishProgress": None,
    }


def test_readers_see_the_old_groups_or_the_new_and_writers_lose_nothing(api):
    put(api, *(person(f"a:{n}", email=f"p{n // 2}@example.com") for n in range(400)))
    with ThreadPoolExecutor(2) as pool:
        publishing = pool.submit(publish, api, EMAIL_RULE)
        writing = pool.submit(lambda: [put(api, person(f"b:{n}", email=f"p{n}@example.com")) for n in range(10)])
        counts = set()
        while not publishing.done():
            counts.add(len({unified for id, unified in links(api).items() if id.startswith("a:")}))
        publishing.result(), writing.result()
    assert counts <= {400, 200}
    assert sorted(map(len, groups(api))) == [2] * 190 + [3] * 10


def test_an_interrupted_publish_shows_nothing_and_is_cleared_by_the_next(server, api):
    put(api, *chain(), nameless("a:2"), *strangers(2))
    before = groups(api)

    def interrupt(progress):
        if progress.stage == "Writing changes" and progress.done == progress.total:
            raise InterruptedError

    async def attempt():
        async with open_engine(Settings(home=server.home, neo4j_uri=None)) as engine:
            caller = await engine.access.local_caller(api.space)
            await engine.identity.publishing.publish(caller, parse_ruleset({"rules": [EMAIL_RULE]}), report=interrupt)

    with pytest.raises(InterruptedError):
        asyncio.run(attempt())
    assert (groups(api), events(api)) == (before, [])
    put(api, ada("d:1", email=None, phone=PHONE))
    publish(api, PHONE_RULE)
    assert groups(api) == [["a:1"], ["a:2"], ["b:1", "c:1", "d:1"], ["crowd:0"], ["crowd:1"]]
    assert [each["kind"] for each in events(api)] == ["PROFILE_SPLIT"]


def test_presets_can_be_published_and_fit_the_schema(api):
    found = api("{ rulesetPresets { name yaml } rulesetSchema }")
    assert {each["name"] for each in found["rulesetPresets"]} >= {"default", "salesforce"}
    for each in found["rulesetPresets"]:
        jsonschema.validate(parse_ruleset(each["yaml"]).model_dump(mode="json"), found["rulesetSchema"])
        api("mutation($rules: String!) { publishRuleset(rules: $rules) { merges } }", rules=each["yaml"])


def test_rules_are_scored_against_a_truth_or_against_decisions(api):
    evaluate = "query($truth: String) { evaluate(truth: $truth) { precision recall cases } }"
    put(api, *(record | {"attributes": {"who": "ada"}} for record in (ada("a:1"), ada("b:1"), person("c:1"))))
    assert api(evaluate, truth="who") == {"precision": 1, "recall": pytest.approx(1 / 3), "cases": 3}
    assert refusal(api, evaluate).code == refusal(api, evaluate, truth="whom").code == "INVALID_INPUT"
    decide(api, "Same", "a:1", "b:1")
    decide(api, "Same", "a:1", "c:1")
    assert api(evaluate) == {"precision": 1, "recall": 0.5, "cases": 2}
