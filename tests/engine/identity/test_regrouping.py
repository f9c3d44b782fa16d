"""Unified ids, and the feed that follows them."""

from tests.engine.identity.calls import ada, chain, delete, events, links, profile, put, unified_id


def apart(api):
    first, _, last = chain()
    put(api, first)
    put(api, last)
    return unified_id(api, "a:1"), unified_id(api, "c:1")


def test_the_older_id_survives_a_merge_and_the_retired_one_leads_to_it(api):
    older, younger = apart(api)
    put(api, *chain())
    assert unified_id(api, younger) == unified_id(api, "c:1") == older
    assert events(api) == [
        {"kind": "PROFILES_MERGED", "cause": "RECORD", "ids": [older], "previousIds": sorted([older, younger])}
    ]


def test_after_a_split_each_id_follows_its_founder(api):
    older, younger = apart(api)
    put(api, *chain())
    delete(api, "b:1")
    assert links(api) == {"a:1": older, "c:1": younger}
    assert (unified_id(api, older), unified_id(api, younger)) == (older, younger)
    assert events(api)[-1] == {
        "kind": "PROFILE_SPLIT",
        "cause": "DELETION",
        "ids": sorted([older, younger]),
        "previousIds": [older],
    }


def test_a_founder_who_leaves_takes_the_id_along(api):
    put(api, ada("z:1"))
    founded = unified_id(api, "z:1")
    put(api, ada("a:1"), ada("b:1"))
    put(api, ada("z:1", email="else@example.org"))
    assert unified_id(api, "z:1") == founded != unified_id(api, "a:1")


def test_a_rerun_changes_no_id(api):
    put(api, *chain())
    before = links(api)
    put(api, *reversed(chain()))
    assert (links(api), events(api)) == (before, [])


def test_unknown_ids_give_null(api):
    assert api('{ individual(id: "a:`1") { id } }') is None
    assert profile(api, "unified:0") is None
