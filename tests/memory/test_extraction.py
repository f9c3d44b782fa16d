import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.settings import Settings
from kithgraph.memory.edits import corrected, deleted
from kithgraph.memory.extraction import Extractor, Utterance
from kithgraph.memory.fold import fold
from kithgraph.memory.summaries import conversation_summary, summarise
from kithgraph.memory.variables import variables
from kithgraph.model.insights import Act, InsightType
from kithgraph.model.stores import Parameter, Store
from kithgraph.model.turns import Role, Turn

START = datetime(2023, 5, 24, 12, tzinfo=UTC)
STORE = Store(name="default")
LASTING = (InsightType.FACT, InsightType.PREFERENCE)
ROLES = {"agent": Role.AGENT, "system": Role.SYSTEM, "tool": Role.TOOL}
POSITIONS = count()
SHOP = Store(
    name="shop",
    parameters=[
        Parameter(name="Tier", description="The loyalty membership level.", allowed_values=("Gold", "Silver")),
        Parameter(
            name="Service Action",
            description="The action that the customer requests.",
            allowed_values=("refund", "address change"),
            consolidation="APPEND",
        ),
        Parameter(name="partySize", type="NUMBER", description="How many people or guests are coming."),
        Parameter(name="Fraud Flag", type="BOOLEAN", description="True if they report an unauthorised charge."),
        Parameter(name="Order Number", description="The order number that the customer gives."),
    ],
)


@pytest.fixture(scope="module")
def extractor():
    return Extractor(Downloads(Settings()).language_model())


class Chat:
    """One session. A line that starts with `agent|`, `system|` or `tool|` is not the owner's."""

    def __init__(self, extractor, lines, store=STORE, conversation="c", at=START):
        self.store, self.turns = store, []
        for line in lines:
            role, _, text = line.rpartition("|")
            place = next(POSITIONS)
            role = ROLES.get(role, Role.USER)
            self.turns.append(Turn(f"k{place}", f"m{place}", conversation, f"s{at}", place, role, "bot", text, at))
        pairs = zip(self.turns, [None, *self.turns], strict=False)
        found = extractor.extract([Utterance(turn, previous, store) for turn, previous in pairs])
        self.statements = [statement for each in found for statement in each]
        self.insights = fold(self.statements, at)
        self.current = [each.statement.text for each in self.insights if each.active]

    def summary(self, *edits):
        return summarise(self.turns, [*self.statements, *edits], self.store)


@pytest.fixture
def chat(extractor):
    return lambda *lines, **options: Chat(extractor, lines, **options)


@pytest.mark.parametrize(
    "line",
    [
        "Hello there, good morning!",
        "system|I am a helpful assistant and I live in the cloud.",
        "tool|I love JSON and I live in Berlin.",
        "agent|I'm from Taiwan, and I love this hotel",
        "Do I like sushi?",
        "If I lived in Oslo I would love skiing.",
        "If I move to Oslo, I need a warm coat.",
        "Imagine I live on Mars.",
        "Maybe I like jazz.",
        "I don't think I like jazz.",
        "I wish I lived in Paris.",
        "My friend Jack hates football",
        "My neighbour is allergic to cats.",
        "Jack said I hate football",
        "People think I live in Rome.",
        'My colleague wrote: "I live in Oslo. I love skiing."',
        "Look at this\n> I live in Oslo\n> I love skiing",
        "---------- Forwarded message ----------\nFrom: Ann\nI live in Oslo and I am vegan.",
        "Here is the email I got: I live in Oslo. I love skiing.",
        "I love it! I like that one. I'm tired. I have a question.",
        "I don't recognise this payment and I can't use my card.",
        "Call me tomorrow.",
        "我住在北京，我喜欢寿司",
        "Vivo en Madrid y odio el fútbol.",
        "Eu moro em Lisboa e amo pizza.",
        "Ich wohne in Berlin und ich liebe Pizza.",
        "Il mio amico odia il calcio. Se vivessi a Oslo, amerei la neve. Dove vivo?",
    ],
)
def test_what_the_owner_did_not_state_gives_no_fact_or_preference(chat, line):
    assert [each.text for each in chat(line).statements if each.type in LASTING] == []


@pytest.mark.parametrize(
    ("line", "slot", "value"),
    [
        ("My name is Ana Lopez and I need a taxi.", "name", "Ana Lopez"),
        ("Hi, I'm Sam.", "name", "Sam"),
        ("i live in rome", "residence", "rome"),
        ("We just moved to New York City.", "residence", "New York City"),
        ("I moved from Rome to Milan last month.", "residence", "Milan"),
        ("I started working at Globex last week.", "employer", "Globex"),
        ("I'm 34 years old.", "age", "34"),
        ("My favourite colour is blue.", "favourite colour", "blue"),
        ("Mi chiamo Giulia.", "name", "Giulia"),
        ("Mi sono trasferita a Milano.", "residence", "Milano"),
    ],
)
def test_slots_are_filled(chat, line, slot, value):
    assert (slot, value) in [(each.slot, each.value) for each in chat(line).statements]


@pytest.mark.parametrize(
    ("line", "likes"),
    [
        ("I prefer quiet hotels.", True),
        ("I'd rather take the train.", True),
        ("I'm a big fan of jazz.", True),
        ("I like tea, not coffee.", True),
        ("Preferirei una camera non fumatori.", True),
        ("I don't like spicy food.", False),
        ("I can't stand loud bars.", False),
        ("I like neither tea nor coffee.", False),
        ("I have an aversion to flying.", False),
        ("I find golf boring.", False),
        ("Loud music makes me anxious.", False),
        ("I want to avoid tourist traps.", False),
        ("Non mi piace il pesce.", False),
    ],
)
def test_preferences_have_polarity(chat, line, likes):
    [preference] = chat(line).statements
    assert preference.type is InsightType.PREFERENCE
    assert (preference.strength > 0) is likes


def test_stronger_words_give_stronger_preferences(chat):
    love, like, dislike, hate = chat("I love tea. I like rice. I dislike kale. I hate olives.").statements
    assert love.strength > like.strength > 0 > dislike.strength > hate.strength


@pytest.mark.parametrize("line", ["I don't eat meat", "I used to smoke", "Non mangio carne", "I don’t drive"])
def test_negation_and_past_tense_survive(chat, line):
    [fact] = chat(line).statements
    assert (fact.text, fact.negated) == (line, True)


@pytest.mark.parametrize(
    "line",
    [
        "Im allergic to shellfish btw",
        "Is the soup safe for my peanut allergy?",
        "Could you recommend a restaurant since I'm allergic to nuts?",
        "My daughter is allergic to eggs.",
        "I have diabetes",
        "I don’t eat pork.",
        "I need wheelchair access.",
        "I am unable to climb stairs.",
        "I don't eat gluten",
        "I have to avoid gluten.",
        "Please don't call me.",
        "Stop emailing me.",
        "Sono celiaca.",
    ],
)
def test_what_must_never_be_missed_is_critical(chat, line):
    assert any(each.critical and each.type in LASTING for each in chat(line).statements)


def test_each_clause_cites_its_own_words(chat):
    said = chat("Hello! I live in Rome and love pasta, but I hate olives.")
    spans = [said.turns[0].text[each.citations[0].start : each.citations[0].end] for each in said.statements]
    assert spans == ["I live in Rome", "love pasta", "I hate olives"]
    assert said.current == ["I live in Rome", "I love pasta", "I hate olives"]


def test_the_kyoto_conversation_in_italian(chat):
    said = chat(
        "Vivo a Tokyo. Quando viaggio preferisco hotel tranquilli e amo la cucina tradizionale giapponese. "
        "Sto pianificando un viaggio in famiglia a Kyoto il mese prossimo.",
        "agent|Capito. Ti consiglierò hotel tranquilli.",
        "Viaggio con i miei figli, quindi preferirei una camera non fumatori. Prevediamo di usare un’auto a noleggio.",
    )
    kinds = ["FACT", "PREFERENCE", "PREFERENCE", "MEMORY", "FACT", "PREFERENCE", "MEMORY"]
    assert [each.type for each in said.statements] == kinds
    assert said.statements[3].starts_at == datetime(2023, 6, 1, tzinfo=UTC)
    assert said.summary().text.startswith("Detto: “Vivo a Tokyo”")


@pytest.mark.parametrize(
    ("lines", "current"),
    [
        (["I live in Rome", "I moved to Milan"], ["I moved to Milan"]),
        (["I live in Rome", "I moved to Paris in 2010"], ["I live in Rome"]),
        (["I live in Milan", "I used to live in Rome"], ["I live in Milan", "I used to live in Rome"]),
        (["I love Thai food", "I hate Thai food"], ["I hate Thai food"]),
        (["I love cats and dogs", "I don't like dogs anymore"], ["I love cats", "I don't like dogs anymore"]),
        (["I work at Acme", "I run Acme's help desk"], ["I work at Acme", "I run Acme's help desk"]),
        (["I work at Acme", "I also work at Globex"], ["I work at Acme", "I also work at Globex"]),
        (["I work at Acme", "I left Acme"], ["I left Acme"]),
        (["I smoke", "I quit smoking last year"], ["I quit smoking last year"]),
        (["I'm vegetarian", "I'm not vegetarian anymore"], ["I'm not vegetarian anymore"]),
        (["I don't have any allergies", "I'm allergic to peanuts"], ["I'm allergic to peanuts"]),
        (["I'm allergic to nuts", "I'm allergic to eggs"], ["I'm allergic to nuts", "I'm allergic to eggs"]),
        (["I'm going to Kyoto next month", "I'm not going to Kyoto anymore"], []),
        (["I need a refund", "Never mind."], []),
        (["I need a refund", "I need a taxi, actually never mind."], ["I need a refund"]),
        (["I need a refund", "I need a taxi", "Never mind the refund."], ["I need a taxi"]),
        (["I need a refund", "I want to change my address", "I got my refund"], ["I want to change my address"]),
        (["I can't log in", "agent|Try a private window.", "That worked, thanks!"], []),
        (["I can't log in", "agent|Try a private window.", "That didn't work."], ["I can't log in"]),
        (["Book a table", "agent|In which city?", "I want a table in Leeds", "agent|It is booked.", "Thanks"], []),
        (["I need a refund", "agent|It has been processed.", "I still don't see it"], ["I need a refund"]),
        (["I need a refund", "agent|We will look into it.", "That's all, thanks"], ["I need a refund"]),
    ],
)
def test_later_words_change_what_is_current(chat, lines, current):
    said = chat(*lines)
    assert said.insights
    assert said.current == current


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("I'd like to return these shoes.", True),
        ("Can I change my flight to Friday?", True),
        ("My parcel hasn't arrived.", True),
        ("Vorrei prenotare un tavolo.", True),
        ("Keep going and stay positive!", False),
        ("I want to make a difference.", False),
        ("Can you tell me what you like?", False),
    ],
)
def test_requests_and_complaints_are_intents_and_small_talk_is_not(chat, line, wanted):
    assert [each.statement.type for each in chat(line).insights] == [InsightType.OPEN_INTENT] * wanted


def test_an_agent_repeating_a_fact_adds_no_evidence(chat):
    [once] = chat("I live in Rome").insights
    [echoed] = chat("I live in Rome", *["agent|You live in Rome. I live in Rome too.", "ok"] * 50).insights
    assert (len(echoed.citations), echoed.confidence) == (1, once.confidence)


@pytest.mark.parametrize(
    ("line", "first", "days"),
    [
        ("I went to Paris last week", "2023-05-15", 7),
        ("I adopted a cat two days ago", "2023-05-22", 1),
        ("I ran a marathon on Sunday", "2023-05-21", 1),
        ("I have a dentist appointment on Friday", "2023-05-26", 1),
        ("My wedding is on 10 March", "2024-03-10", 1),
        ("I got married in 2019", "2019-01-01", 365),
        ("I'm flying to Lima next summer", "2023-06-01", 92),
        ("Sono andato a Parigi la settimana scorsa", "2023-05-15", 7),
    ],
)
def test_dates_are_read_against_the_time_of_the_message(chat, line, first, days):
    [event] = chat(line).statements
    assert (str(event.starts_at.date()), (event.ends_at - event.starts_at).days) == (first, days)


def test_a_plan_lapses_and_an_event_stays(chat):
    said = chat("I went to Paris last week. I'm going to Kyoto next month. I'm planning a trip to Peru.")
    assert len(said.current) == 3
    assert [each.active for each in fold(said.statements, START + timedelta(days=365))] == [True, False, False]


@pytest.mark.parametrize(
    ("question", "reply", "current"),
    [
        ("Where do you live?", "In Rome.", ["Lives in: Rome"]),
        ("Thanks. What's your name?", "Maria Rossi", ["Name: Maria Rossi"]),
        ("Do you have any allergies?", "Peanuts", ["Allergies: Peanuts"]),
        ("Which seat do you prefer?", "Window, please", ["Preferred seat: Window"]),
        ("Dove vivi?", "A Roma", ["Vive a: Roma"]),
        ("Shall I book the table?", "Yes please", ["Yes please (in reply to the agent's “Shall I book the table?”)"]),
        ("Where do you live?", "I'd rather not say", []),
        ("What's your name?", "hello", []),
        ("What time suits you?", "Seven", []),
    ],
)
def test_a_short_answer_takes_its_subject_from_the_question(chat, question, reply, current):
    assert chat(f"agent|{question}", reply).current == current


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (["I want to pay with 4111 1111 1111 1111 and I live in Rome"], "4111"),
        (["I need to change my password to hunter2"], "hunter2"),
        (["My password is swordfish"], "swordfish"),
        (["Please use 481516 as the verification code"], "481516"),
        (["agent|What is your PIN?", "4821"], "4821"),
    ],
)
def test_secrets_reach_no_statement_or_summary(chat, lines, secret):
    said = chat("I need a refund", *lines, store=SHOP)
    assert not any(secret in each.text for each in [*said.statements, said.summary()])


@pytest.mark.parametrize(
    ("lines", "name", "value"),
    [
        (["I'm a Gold member."], "Tier", "Gold"),
        (["My tier is silver", "I was upgraded from Silver to Gold"], "Tier", "Gold"),
        (["agent|What tier are you?", "Silver"], "Tier", "Silver"),
        (["I bought a gold ring", "My wife is a Gold member", "I want to become a Gold member"], "Tier", None),
        (["I'm not a Gold member", "My tier is Platinum"], "Tier", None),
        (["There will be six guests on the 12th."], "partySize", 6),
        (["I have 2 dogs"], "partySize", None),
        (["I want to report fraud on my card."], "FraudFlag", True),
        (["I think this is fraud.", "It wasn't fraud after all."], "FraudFlag", False),
        (["My order number is AB-48213.", "My order is late."], "OrderNumber", "AB-48213"),
    ],
)
def test_parameters_take_typed_values(chat, lines, name, value):
    assert variables(chat(*lines, store=SHOP).insights, SHOP, None, None)[name] == value


def test_an_append_parameter_keeps_each_request(chat):
    said = chat("I want a refund", "I'd like to change my address", "Can I get a refund?", store=SHOP)
    entries = variables(said.insights, SHOP, None, None)["ServiceAction"]
    assert entries == [{"value": v, "timestamp": START.isoformat()} for v in ("refund", "address change", "refund")]


@pytest.mark.parametrize("topic", ["health", "Medical conditions", "salute", "diabetes"])
def test_an_excluded_topic_reaches_no_insight_or_summary(chat, topic):
    store = Store(name="careful", excluded_topics=[topic])
    said = chat("I have diabetes. I live in Rome.", "agent|I will keep your blood sugar in mind.", store=store)
    assert said.current == ["I live in Rome"]
    assert said.summary().text == "Said: “I live in Rome”."


def test_a_favoured_topic_keeps_what_would_be_passed_over(chat):
    assert chat("My orchids are flowering.").current == []
    store = Store(name="nursery", favoured_topics=["orchids"])
    assert chat("My orchids are flowering.", store=store).current == ["My orchids are flowering"]


def test_the_switches_are_independent(chat):
    unextracted = chat("I live in Rome", store=Store(name="s", profile_extraction=False))
    unsummarised = chat("I live in Rome", store=Store(name="s", summaries=False))
    off = chat("I live in Rome", store=Store(name="s", enabled=False))
    found = [(bool(each.statements), bool(each.summary())) for each in (unextracted, unsummarised, off)]
    assert found == [(False, True), (True, False), (False, False)]


def test_ids_follow_the_message_and_the_claim(extractor, chat):
    first, second = chat("I live in Rome"), chat("I live in Rome")
    assert extractor.extract([Utterance(first.turns[0], None, STORE)]) == [first.statements]
    assert first.insights[0].id != second.insights[0].id


@pytest.mark.parametrize("filler", ["word ", "x", '"', "1 ", "\n", ". ", "password ", "“"])
def test_a_message_of_the_greatest_length_is_read_to_its_end(chat, filler):
    said = chat(filler * (99_000 // len(filler)) + ".\nI'm allergic to nuts.")
    assert said.current == ["I'm allergic to nuts"]


def test_folding_does_not_load_spacy():
    modules = "import sys, kithgraph.memory.variables, kithgraph.memory.edits, kithgraph.memory.extraction.llm"
    assert subprocess.run([sys.executable, "-c", f"{modules}; sys.exit('spacy' in sys.modules)"]).returncode == 0


def test_a_summary_tells_what_was_wanted_tried_decided_and_left_open(chat):
    said = chat(
        "Hello!",
        "I can't log in. I already tried another browser.",
        "agent|I have reset your session.",
        "That worked. I also need a refund.",
        "tool|refund_queue: 12 waiting",
    )
    summary = said.summary()
    assert summary.text == (
        "Wanted: “I can't log in”. Tried: “I already tried another browser”. Decided: “That worked”. "
        "Agent said: “I have reset your session”. Left open: “I also need a refund”."
    )
    assert {each.turn_key for each in summary.citations} == {turn.key for turn in said.turns[1:4]}


def test_only_a_substantive_turn_earns_a_summary(chat):
    assert chat("Hi!", "agent|Welcome to the best shop in town.", "Thanks, bye").summary() is None
    assert "寿司" in chat("我喜欢寿司").summary().text


def test_a_summary_of_a_very_long_session_stays_short(chat):
    said = chat("I need a refund")
    turn = said.turns[0]
    more = [
        Turn(f"x{n}", f"x{n}", "c", turn.session_id, 10**6 + n, Role.USER, "bot", f"I tried fix {n}", START)
        for n in range(20_000)
    ]
    summary = summarise([turn, *more], said.statements, STORE)
    assert "refund" in summary.text
    assert len(summary.text) < 500
    assert len(summary.citations) < 10


def test_a_summary_never_repeats_a_deleted_memory(chat):
    said = chat("I live in Zanzibar. I need a refund.", "agent|Zanzibar must be lovely at this time of year.")
    before, deletion = said.summary(), deleted(said.insights[0], START)
    assert "Zanzibar" in before.text
    assert "Zanzibar" not in said.summary(deletion).text
    assert [each.statement.text for each in fold([*said.statements, before, deletion], START)] == ["I need a refund"]


def test_a_summary_never_repeats_corrected_words(chat):
    said = chat("I live in Zanzibar. I need a refund.")
    assert "Zanzibar" not in said.summary(corrected(said.insights[0], "I live in Rome", START)).text


def test_a_deleted_summary_is_not_made_again(chat):
    said = chat("I need a refund.")
    [summary] = fold([said.summary()], START)
    assert deleted(summary, START).act is Act.DELETE
    assert said.summary(deleted(summary, START)) is None


def test_the_rolling_summary_joins_one_conversations_sessions(chat):
    later = START + timedelta(days=2)
    sessions = [chat("I need a taxi", at=later), chat("I need a hotel"), chat("I need a refund", conversation="d")]
    insights = fold([each.summary() for each in sessions], later)
    expected = "[2023-05-24] Left open: “I need a hotel”.\n[2023-05-26] Left open: “I need a taxi”."
    assert conversation_summary(insights, "c") == expected
    assert conversation_summary(insights, "unknown") is None


@pytest.mark.parametrize("line", ["I love kayaking", "I really enjoy kayaking", "I like spelunking"])
def test_liking_a_rare_activity_is_a_preference(chat, line):
    assert chat(f"{line}.").current == [line]
