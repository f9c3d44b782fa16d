import random
from dataclasses import replace

import pytest

from kithgraph.memory.edits import added
from kithgraph.model.insights import InsightType
from kithgraph.model.recall import ContextRequest, SearchRequest
from kithgraph.model.stores import Store
from kithgraph.model.turns import Role
from tests.memory.recalling import Person, ago


@pytest.fixture(scope="module")
def chatty():
    person = Person()
    person.chats()
    return person


@pytest.fixture
def person(chatty):
    """Has made some small talk already."""
    person = Person()
    person.turns, person.statements = [*chatty.turns], [*chatty.statements]
    person.memory.update(person.turns, person.statements)
    return person


@pytest.mark.parametrize("processed", [True, False])
@pytest.mark.parametrize(
    ("query", "wanted", "decoy"),
    [
        ("Where is my order AB-48213?", "Ref (ab-48213).", "I placed my order AB-48214 yesterday. Where is my order?"),
        ("48213", "It was AB-48213", "It was AB-48214"),
        ("C++", "We use C++.", "I take my vitamin C every day and write C# too."),
        ("O'Brien", "Ask for Dr O’Brien's office.", "I met Brien at the O bar yesterday."),
        ("causes/solutions", "See the causes/solutions page.", "My solutions have causes."),
        ("`id` a/b (c", "The field `id` is a/b.", "The field is empty."),
        ("寿司", "我最喜欢吃寿司和拉面", "我在一家公司上班"),
        ("ข้าวผัด", "ฉันชอบกินข้าวผัดมาก", "วันนี้อากาศดี"),
        ("किताब", "मेरी किताब खो गई", "कल बारिश हुई"),
        ("cafe", "Meet at the CAFÉ.", "Meet at the bar."),
        ("buy", "She bought it.", "She sold it."),
    ],
)
def test_a_message_is_found_first_by_its_words(person, query, wanted, decoy, processed):
    person.says(decoy, processed=processed)
    said = person.says(wanted, processed=processed)
    person.says(decoy, processed=processed)
    assert person.found(query)[0] == said


def test_a_message_is_found_by_its_meaning(person):
    said = person.says("The puppy has been sick all night.")
    assert person.found("dog illness")[0] == said


def test_an_answer_is_found_by_its_question(person):
    person.hears("What is your daughter called?")
    answer = person.says("Beatrix.")
    assert answer in person.found("daughter's name")[:2]


@pytest.mark.parametrize(
    ("query", "speaker"),
    [("Where did Ada go skiing?", 0), ("Where did Ada Byrne go skiing?", 0), ("Where did Marco go skiing?", 1)],
)
def test_a_named_speaker_comes_first(person, query, speaker):
    said = (
        person.says("I went skiing in Norway.", agent="marco"),
        person.hears("I went skiing in Chile.", agent="marco"),
    )
    assert person.found(query, name="Ada Byrne")[0] == said[speaker]


def test_the_owner_is_known_by_the_name_that_the_agent_greets_them_with(person):
    person.hears("Hi Ada!", "I went skiing in Chile.")
    said = person.says("I went skiing in Norway.")
    assert person.found("Where did Ada go skiing?")[0] == said


@pytest.mark.parametrize(
    ("when", "days"), [("in March", 80), ("on 3 January 2025", 149), ("on 2025-03-13", 80), ("yesterday", 1)]
)
def test_a_named_day_comes_first(person, when, days):
    said = {day: person.says("The boiler broke down.", at=ago(day)) for day in (300, 149, 80, 1, -30)}
    assert person.found(f"What broke {when}?")[0] == said[days]


@pytest.mark.parametrize(
    "query", ["2025-13-45", "on 99 February 1900", "in may", "word " * 20_000], ids=lambda q: q[:20]
)
def test_an_odd_query_is_plain_text(person, query):
    said = person.says("word in may 2025-13-45, on 99 February")
    assert said in person.found(query)


def test_advice_is_led_by_the_preference_that_bears_on_it_rather_than_by_earlier_requests(person):
    said = person.says("I avoid gluten and dairy.", at=ago(200))
    person.says("I love jazz.", "I prefer trains to planes.", at=ago(100))
    person.says(*(f"Can you recommend a restaurant in {city} for dinner?" for city in ("Oslo", "Rome", "Bern", "Nice")))
    items = person.context("Can you recommend a restaurant for dinner?").items
    assert [said] in [item.message_ids for item in items[:3]]


def test_an_exact_code_comes_before_preferences_in_a_request(person):
    person.says("I prefer fast delivery for my orders.")
    said = person.hears("It is AB-48213.")
    assert person.context("I need help with the delivery of order AB-48213").items[0].message_ids == [said]


def test_a_callers_memory_is_found_by_words_and_by_meaning(person):
    person.state(added("Owns a golden retriever", InsightType.FACT, ago(9)))
    for query in ("retriever", "Does she have a dog?"):
        assert person.search(query)[0].insight.statement.text == "Owns a golden retriever"


def test_a_favoured_topic_is_boosted(person):
    said = {topic: person.hears(f"The {topic} bill is due.", conversation=topic) for topic in ("garden", "piano")}
    for topic in said:
        assert person.found("bill", store=Store(name="s", favoured_topics=(topic,)))[0] == said[topic]


def test_filters_narrow_a_search(person):
    old = person.says("I love jazz.", at=ago(100), conversation="old")
    reply, tool = person.hears("A jazz club it is."), person.says("jazz: 3 results", role=Role.TOOL)
    assert {old, reply, tool} <= {*person.found("jazz")}
    assert [hit.insight.statement.text[:11] for hit in person.search("jazz", types=("PREFERENCE",))] == ["I love jazz"]
    assert [hit.turn.id for hit in person.search("jazz", roles=("AGENT",))] == [reply]
    assert len(person.search("jazz", types=("PREFERENCE",), roles=("AGENT",))) == 2
    assert person.found("jazz", conversation_id="old") == person.found("jazz", until=ago(50)) == [old]
    assert person.found("jazz", as_of=ago(50)) == [old]
    assert [hit.turn.id for hit in person.search("jazz", since=ago(2))] == [reply, tool]
    assert person.search("jazz", conversation_id="unknown") == []


def test_limit_and_least_score_cut_the_same_order(person):
    hits = person.search("news of the invoice")
    assert 1 >= hits[0].score > hits[-1].score >= 0
    assert person.search("news of the invoice", limit=3) == hits[:3]
    assert person.search("news of the invoice", min_score=hits[1].score)[-1].score == hits[1].score


def test_nothing_is_embedded_when_it_could_change_nothing(person):
    assert person.memory.cue(ContextRequest(conversation_id="small talk")) is None
    assert person.memory.cue(ContextRequest(query=person.turns[-1].text)) is None
    assert Person().memory.cue(SearchRequest(query="invoice")) is None
    assert person.memory.cue(SearchRequest(query="invoice")) == "invoice"


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_updates_and_reads_changes_no_ranking(person, seed):
    person.says("I live in Rome.", "I love jazz.", "Where is my invoice?", at=ago(50), conversation="old")
    person.says("I moved to Milan.")
    updates = [([turn], []) for each in person.turns for turn in (each, replace(each, vector=None))]
    updates += [([], [statement]) for statement in person.statements]
    random.Random(seed).shuffle(updates)
    other = Person()
    for update in updates:
        other.memory.update(*update)
        other.context()
    for query in ("Where do I live?", "Can you recommend music?", "invoice"):
        found, expected = (
            {
                (hit.turn and hit.turn.id, hit.insight and hit.insight.id): hit.score
                for hit in each.search(query, limit=99)
            }
            for each in (other, person)
        )
        assert found == pytest.approx(expected, abs=1e-4)


def test_a_statement_sent_again_with_other_words_replaces_itself(person):
    statement = added("Owns a kayak", InsightType.FACT, ago(9))
    person.state(statement)
    person.context()
    person.state(statement.model_copy(update={"text": "Owns a tandem"}))
    assert [hit.insight.statement.text for hit in person.search("tandem kayak", types=("FACT",))] == ["Owns a tandem"]


def test_vectors_of_another_width_leave_words_working(person):
    person.memory.update([replace(turn, vector=turn.vector[:100]) for turn in person.turns[:3]], [])
    assert person.found("Can you recommend a voucher?")[0] in ("m6", "m15")


def test_a_long_history_is_searched_by_meaning_too(person):
    said = person.says("The puppy has been sick all night.", at=ago(500))
    size = person.memory.size
    copies = [
        replace(turn, key=f"{copy} {turn.key}", id="copy", conversation_id=str(copy))
        for copy in range(200)
        for turn in person.turns[:-1]
    ]
    person.memory.update(copies, [])
    assert person.found("dog illness")[0] == said
    assert person.memory.size > size + sum(len(turn.text) + len(turn.vector) for turn in copies)
