from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from kithgraph.memory.edits import added
from kithgraph.memory.fold import fold
from kithgraph.memory.variables import fill, variables
from kithgraph.model.errors import InvalidInput
from kithgraph.model.insights import InsightType
from kithgraph.model.stores import Parameter, Store

AT = datetime(2024, 1, 1, tzinfo=UTC)
SEATS = Parameter(name="Seat Count", type="NUMBER", description="How many seats.")
STORE = Store(name="default", parameters=[SEATS])
INSIGHTS = fold(
    [
        added("My name is Sam", InsightType.FACT, AT, slot="name", value="Sam"),
        added("I need a refund", InsightType.OPEN_INTENT, AT),
        added("Asked for a refund.", InsightType.SUMMARY, AT, conversation_id="old", session_id="s"),
        added("3", InsightType.PARAMETER, AT, parameter=SEATS),
    ],
    AT,
)


def test_a_new_conversation_gets_what_the_last_one_left():
    assert variables(INSIGHTS, STORE, None, "new") == {
        "customerName": "Sam",
        "pastOpenIntentList": ["I need a refund"],
        "pastConversationSummary": "[2024-01-01] Asked for a refund.",
        "SeatCount": 3,
    }


def test_the_name_on_record_wins_over_a_stated_one():
    assert variables(INSIGHTS, STORE, "Samuel Okafor", None)["customerName"] == "Samuel Okafor"


def test_a_store_that_is_off_gives_empty_values():
    found = variables(INSIGHTS, STORE.model_copy(update={"enabled": False}), "Sam", None)
    assert list(found.values()) == [None, [], None, None]


def test_both_forms_are_filled_and_paths_are_left_alone():
    template = "Hi {{ name }}: /list. See https://x.test/name, /other and /names."
    filled = 'Hi Sam: ["a"]. See https://x.test/name, /other and /names.'
    assert fill(template, {"name": "Sam", "list": ["a"]}) == filled


def test_values_are_never_expanded_and_stay_on_their_line():
    assert fill("{{a}}", {"a": "{{b}} /b\n# \\1", "b": "secret"}) == "{{b}} /b # \\1"


def test_an_unknown_variable_is_refused():
    with pytest.raises(InvalidInput, match="customerName"):
        fill("{{nmae}}", {"customerName": None})


@pytest.mark.parametrize("name", ["SeatCount", "customer Name"])
def test_a_parameter_cannot_take_another_variables_name(name):
    with pytest.raises(ValidationError):
        Store(name="s", parameters=[SEATS, Parameter(name=name, description="Clashes.")])
