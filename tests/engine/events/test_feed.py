"""What is on the feed, and reading it by cursor."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from kithgraph.model.paging import cursor_of
from tests.engine.events.calls import SAID, events, latest, page, said, say
from tests.engine.identity.calls import ada, correct, decide, delete, erase, person, put, unified_id
from tests.people import close, refusal, register, remember, split_off, stored_anywhere, upsert, user
from tests.shop import declare, engage, order


def test_a_conversation_is_told_in_order_and_retries_add_nothing(api, helper):
    register(api, "expert")
    for _ in range(2):
        remember(api, "crm:1", user("Hi.", id="a"), user("Anyone?", id="b"), conversation="c", session="s", wait=False)
    for _ in range(2):
        api('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "expert", newSessionId: "t") { id } }')
    for _ in range(2):
        close(api, {"conversationId": "c", "id": "t"})

    told = events(api, conversation="c")

    assert [(each["kind"], each["sessionId"], each["agent"], each["messageIds"]) for each in told] == [
        ("MESSAGE_ADDED", "s", "helper", ["a", "b"]),
        ("HANDOFF", "t", "expert", []),
        ("SESSION_CLOSED", "s", "helper", []),
        ("SESSION_CLOSED", "t", "expert", []),
    ]
    assert {(*each["individualIds"], *each["ids"]) for each in told} == {("crm:1", unified_id(api, "crm:1"))}


def test_a_new_insight_is_told_with_its_store(api, helper):
    remember(api, "crm:1", "I am allergic to peanuts.")
    told = events(api, "INSIGHT_CHANGED", person="crm:1")
    assert {(each["name"], *each["individualIds"]) for each in told} == {("default", "crm:1")}


def test_a_profile_changes_with_its_records_but_not_with_a_repeat(api):
    put(api, ada("a:1"), ada("b:1"))
    put(api, ada("a:1"))
    correct(api, "overrideField", "b:1", "last_name", "King")
    delete(api, "b:1")
    told = events(api, "PROFILE_CHANGED", person="a:1")
    assert [each["cause"] for each in told] == ["RECORD", "DELETION"]
    assert {tuple(each["ids"]) for each in told} == {(unified_id(api, "a:1"),)}


def test_a_correction_is_a_change(api):
    put(api, ada("a:1"))
    correct(api, "overrideField", "a:1", "last_name", "King")
    assert [each["cause"] for each in events(api, person="a:1")] == ["RECORD", "DECISION"]


def test_a_large_write_names_every_profile_in_few_events(api):
    put(api, ada("a:1"))
    cursor = latest(api)
    put(api, ada("b:1"), *(person(f"crowd:{n}") for n in range(150)))
    told = events(api, after=cursor)
    assert (len(told), len({id for each in told for id in each["ids"]})) == (3, 151)
    assert [each["individualIds"] for each in events(api, person="a:1", after=cursor)] == [["b:1"]]


def test_an_engagement_is_told_with_its_type(api):
    declare(api)
    engage(api, order("1"))
    (told,) = events(api, "ENGAGEMENT_ADDED", person="crm:1")
    assert (told["name"], len(told["engagementIds"])) == ("order", 1)


def test_a_persons_events_follow_a_merge_and_part_again_in_a_split(api, helper):
    upsert(api, "crm:1")
    split_off(api, "web:1")
    say(api, "crm:1", "hers", "c")
    say(api, "web:1", "his")
    retired = unified_id(api, "web:1")
    upsert(api, "web:1")
    say(api, "web:1", "his in hers", "c")
    assert said(api, person="crm:1") == said(api, person=retired) == ["hers", "his", "his in hers"]

    split_off(api, "web:1")

    assert said(api, person="crm:1") == said(api, conversation="c") == ["hers"]
    assert said(api, person=retired) == ["his", "his in hers"]
    assert {id for each in events(api, person="crm:1") for id in each["individualIds"]} == {"crm:1"}
    assert len(events(api, "PROFILE_SPLIT", person="crm:1")) == len(events(api, "PROFILE_SPLIT", person="web:1")) == 1


def test_a_visitors_events_go_with_them_and_not_with_their_id(api, helper):
    say(api, "web:guest", "first", "c")
    api('mutation { identify(agent: "helper", visitorId: "web:guest", ownerId: "crm:1") { id } }')
    say(api, "web:guest", "second", "d")
    assert (said(api, person="crm:1"), said(api, person="web:guest")) == (["first"], ["second"])


def test_a_survivor_takes_over_the_events(api, helper):
    put(api, ada("a:1"), person("b:1", "Bob"))
    say(api, "a:1", "m")
    delete(api, "a:1", "b:1")
    assert said(api, person="b:1") == ["m"]


def test_erasure_leaves_one_event_and_no_id_that_a_caller_chose(api, helper, cypher):
    word = "q" + secrets.token_hex(6)
    unified = upsert(api, f"crm:{word}")
    say(api, f"crm:{word}", word, word)
    declare(api)
    engage(api, order(word, f"crm:{word}"))
    assert len(events(api, person=unified)) >= 3

    erase(api, f"crm:{word}", whole=True)

    for told in (events(api), events(api, person=unified)):
        assert [(each["kind"], each["previousIds"]) for each in told] == [
            ("PROFILE_REMOVED", [unified]),
            ("PROFILE_ERASED", [unified]),
        ]
    assert stored_anywhere(cypher, word) == []


def test_an_erased_message_is_no_longer_named(api, helper):
    say(api, "crm:1", "kept", "c")
    say(api, "crm:1", "gone", "c")
    api('mutation { eraseMessage(conversationId: "c", messageId: "gone") { messages } }')
    assert said(api) == ["kept"]
    assert [each["individualIds"] for each in events(api, "MEMORY_ERASED")] == [["crm:1"]]


def test_small_pages_add_up_to_the_whole_under_every_filter(api, helper):
    put(api, ada("a:1"), ada("b:1"))
    for n in range(6):
        say(api, ("a:1", "x:1")[n % 2], str(n))
    decide(api, "Different", "a:1", "b:1")
    for wanted in ({}, {"kinds": [*SAID, "PROFILE_SPLIT"]}, {"person": "a:1"}, {"conversation": "helper with x:1"}):
        whole, found, info = page(api, **wanted), [], {"hasNextPage": True, "endCursor": None}
        while info["hasNextPage"]:
            part = page(api, first=2, after=info["endCursor"], **wanted)
            found, info = found + part["nodes"], part["pageInfo"]
        assert len(found) >= 3
        assert (found, info["endCursor"]) == (whole["nodes"], whole["latestCursor"])


def test_a_cursor_skips_nothing_while_others_write(api, helper):
    def write(owner):
        for n in range(12):
            say(api, f"crm:{owner}", f"{owner}-{n:02}")

    heard, cursor, is_last = [], None, False
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, owner) for owner in range(4)]
        while not is_last:
            is_last = all(writer.done() for writer in writers)
            found = page(api, kinds=SAID, after=cursor)
            heard, cursor = heard + [each["messageIds"][0] for each in found["nodes"]], found["pageInfo"]["endCursor"]

    assert sorted(heard, key=lambda id: id[0]) == [f"{owner}-{n:02}" for owner in range(4) for n in range(12)]


def test_a_cursor_of_another_feed_is_refused(api):
    assert refusal(page, api, after=cursor_of(7)).field == refusal(page, api, after="nonsense").field == "after"


def test_the_command_lists_a_persons_events(server, api, helper):
    say(api, "crm:1", "m", "mine")
    say(api, "crm:2", "m", "theirs")
    listed = server.command("events", "--person", "crm:1", "--kind", "message_added", space=api.space).stdout
    assert "mine" in listed and "theirs" not in listed
