import random
from datetime import UTC, datetime, timedelta

import pytest

from kithgraph.memory.edits import added, corrected, deleted, pinned
from kithgraph.memory.fold import Folder, fold, next_change
from kithgraph.model.errors import InvalidInput
from kithgraph.model.insights import Act, Citation, InsightType, Statement
from kithgraph.model.stores import Parameter


def day(number):
    return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=number)


LATER = day(100)


def said(text, on, type="FACT", **fields):
    citations = [Citation(turn_key=f"turn{on}", start=0, end=len(text))]
    defaults = {"id": f"{on}:{hash(text)}", "extractor": "old", "confidence": 0.8, "conversation_id": "c"}
    return Statement(type=type, text=text, said_at=day(on), citations=citations, **defaults | fields)


def lives(city, on):
    return said(f"I live in {city}", on, slot="residence", value=city)


def reworded(statement):
    """The same message as a newer extractor might state it."""
    changes = {"id": f"new{statement.id}", "text": f"Home: {statement.value}", "slot": None, "value": None}
    return statement.model_copy(update=changes | {"extractor": "new"})


def current(statements, at=LATER):
    return [each.statement.text for each in fold(statements, at) if each.active]


def test_a_new_value_closes_the_old_one_and_succeeds_it():
    rome, milan = fold([lives("Rome", 1), lives("Milan", 5)], LATER)
    assert (rome.active, rome.valid_from, rome.valid_to, rome.superseded_by) == (False, day(1), day(5), milan.id)
    assert (milan.active, milan.valid_to) == (True, None)


def test_rome_milan_rome_rome_is_three_periods():
    insights = fold([lives(city, on) for on, city in enumerate(["Rome", "Milan", "Rome", "Rome"])], LATER)
    found = [(each.statement.value, each.active, len(each.citations)) for each in insights]
    assert found == [("Rome", False, 1), ("Milan", False, 1), ("Rome", True, 2)]


def test_a_merge_and_a_split_need_nothing_but_the_statements():
    one, other = [lives("Rome", 1)], [lives("Milan", 2)]
    assert current(one + other) == ["I live in Milan"]
    assert (current(one), current(other)) == (["I live in Rome"], ["I live in Milan"])


def test_an_as_of_read_sees_only_what_had_been_said():
    assert current([lives("Milan", 5), lives("Rome", 1)], day(4)) == ["I live in Rome"]


def test_a_repeat_adds_evidence_and_keeps_the_id_but_a_retry_adds_nothing():
    first = said("I love tea", 1, "PREFERENCE", value="tea", strength=1)
    again = said("I really like teas", 8, "PREFERENCE", value="teas", strength=0.9)
    [once], [twice] = fold([first, first], LATER), fold([first, first, again], LATER)
    assert (len(once.citations), len(twice.citations), twice.id) == (1, 2, once.id)
    assert twice.confidence > once.confidence


def test_a_bare_retraction_closes_only_the_latest_request_of_its_conversation():
    requests = [said("I need a taxi", 1, "OPEN_INTENT"), said("I need a hotel", 2, "OPEN_INTENT")]
    elsewhere = said("I need a refund", 3, "OPEN_INTENT", conversation_id="d")
    closings = [said("", on, "OPEN_INTENT", act=Act.RETRACT) for on in (4, 5)]
    assert current([*requests, elsewhere, *closings]) == ["I need a taxi", "I need a refund"]


def test_a_named_retraction_reaches_another_conversation():
    closing = said("Got it", 2, "OPEN_INTENT", act=Act.RETRACT, value="refund", conversation_id="d")
    assert current([said("I need a refund", 1, "OPEN_INTENT"), closing]) == []


def test_the_latest_summary_of_a_session_replaces_the_earlier():
    summaries = [said(f"Summary {on}", on, "SUMMARY", session_id=session) for on, session in enumerate("aab")]
    assert current(summaries) == ["Summary 1", "Summary 2"]


def test_next_change_is_the_next_lapse_or_statement():
    statements = [said("I fly to Kyoto", 1, "MEMORY", starts_at=day(9), ends_at=day(10)), lives("Rome", 20)]
    assert [next_change(statements, day(on)) for on in (1, 10, 20)] == [day(10), day(20), None]


@pytest.mark.parametrize("seed", range(20))
def test_order_changes_nothing_and_a_slot_holds_one_value(seed):
    chance = random.Random(seed)
    statements = [lives(chance.choice(["Rome", "Milan", "Oslo"]), chance.randrange(30)) for _ in range(15)]
    for on in range(31, 36):
        target = chance.choice(fold(statements, day(on)) or [None])
        if target:
            edits = [corrected(target, "I live in Turin", day(on)), pinned(target, True, day(on))]
            statements.append(chance.choice([*edits, deleted(target, day(on))]))
    insights = fold(statements, LATER)
    assert fold(chance.sample(statements * 2, 2 * len(statements)), LATER) == insights
    assert sum(each.active for each in insights) <= 1
    assert all(each.valid_to is None or each.valid_from <= each.valid_to for each in insights)


@pytest.mark.parametrize("seed", range(20))
def test_carrying_a_fold_on_gives_what_a_fresh_one_does(seed):
    chance, folder, statements = random.Random(seed), Folder(), []
    for today in range(1, 40):
        on = today if chance.random() < 0.8 else chance.randrange(today)
        options = [lives(chance.choice(["Rome", "Milan"]), on), said("I am away", on, expires_at=day(on + 3))]
        for target in chance.sample(held := fold(statements, day(on)), min(1, len(held))):
            options += corrected(target, "I live in Turin", day(on)), deleted(target, day(on))
            options.append(pinned(target, not target.pinned, day(on)))
        statements.append(chance.choice(options))
        at = day(today if chance.random() < 0.8 else chance.randrange(45))
        assert folder.fold(statements, at) == fold(statements, at)


def test_a_correction_keeps_the_id_and_the_evidence():
    rome = lives("Rome", 1)
    [before] = fold([rome], LATER)
    [after] = fold([rome, corrected(before, "I live in Turin", day(2))], LATER)
    assert (after.id, after.citations, after.statement.value) == (before.id, before.citations, "Turin")


def test_a_corrected_fact_can_still_change():
    rome = lives("Rome", 1)
    correction = corrected(fold([rome], LATER)[0], "I live in Turin", day(2))
    assert len(fold([rome, correction, lives("Turin", 3)], LATER)) == 1
    assert current([rome, correction, lives("Rome", 3)]) == ["I live in Rome"]


def test_correcting_history_leaves_the_present_alone():
    statements = [lives("Rome", 1), lives("Milan", 2)]
    correction = corrected(fold(statements, LATER)[0], "I live in Turin", day(3))
    assert current([*statements, correction]) == current([statements[1], correction]) == ["I live in Milan"]


@pytest.mark.parametrize("extract_again", [lambda old: [old], lambda old: [reworded(old)], lambda old: []])
def test_corrections_and_pins_survive_extracting_again(extract_again):
    rome = lives("Rome", 1)
    [insight] = fold([rome], LATER)
    assert current([*extract_again(rome), corrected(insight, "I live in Turin", day(2))]) == ["I live in Turin"]
    assert [each.pinned for each in fold([*extract_again(rome), pinned(insight, True, day(2))], LATER)] == [True]


def test_a_pin_can_be_lifted():
    rome = lives("Rome", 1)
    [insight] = fold([rome], LATER)
    assert not fold([rome, pinned(insight, True, day(2)), pinned(insight, False, day(3))], LATER)[0].pinned


def test_a_deletion_holds_no_text_and_outlasts_extracting_again():
    rome = lives("Rome", 1)
    deletion = deleted(fold([rome], LATER)[0], day(5))
    assert "rome" not in deletion.model_dump_json().casefold()
    assert fold([deletion, rome, reworded(rome), lives("Rome", 3)], LATER) == []
    assert fold([deletion, rome], day(2)) == []


def test_saying_a_deleted_thing_anew_counts():
    deletion = deleted(fold([lives("Rome", 1)], LATER)[0], day(5))
    assert current([deletion, lives("Rome", 6)]) == ["I live in Rome"]


def test_deleting_a_past_period_keeps_the_present_one():
    statements = [lives("Rome", 1), lives("Milan", 2), lives("Rome", 3)]
    insights = fold([*statements, deleted(fold(statements, LATER)[0], day(5))], LATER)
    assert [each.statement.value for each in insights] == ["Milan", "Rome"]


def test_an_added_memory_folds_with_the_rest():
    turin = added("Lives in Turin", InsightType.FACT, day(2), slot="residence", value="Turin")
    assert current([lives("Rome", 1), turin]) == ["Lives in Turin"]
    assert added("Allergic to penicillin", InsightType.FACT, day(2)).critical


@pytest.mark.parametrize(
    ("text", "type", "fields"),
    [
        (" ", "FACT", {}),
        ("x" * 2_001, "FACT", {}),
        ("Trip", "MEMORY", {"starts_at": datetime(2024, 1, 1)}),
        ("Gold", "PARAMETER", {}),
        ("Tin", "PARAMETER", {"parameter": Parameter(name="Tier", description="Level", allowed_values=["Gold"])}),
    ],
)
def test_a_bad_memory_is_refused(text, type, fields):
    with pytest.raises(InvalidInput):
        added(text, InsightType(type), day(1), **fields)
