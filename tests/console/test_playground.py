from tests.people import context, insights, register, remember, upsert


def test_it_shows_what_the_agent_would_get_within_the_budget(api, steward, helper):
    upsert(api, "crm:1")
    remember(
        api, "crm:1", "I am allergic to peanuts.", *(f"My cat number {n} likes to sleep all day." for n in range(9))
    )
    page = steward.get("/playground", id="crm:1", query="What can I eat?", budget=60)
    served = context(api, "crm:1", query="What can I eat?", budget=60)
    assert page.tree.css_first("#context").text() == served["text"] and served["omitted"]
    assert "Must never be missed" in page.text


def test_a_message_brings_new_insights_and_can_be_erased_again(api, steward, helper):
    upsert(api, "crm:1")
    page = steward.post("/playground/say", agent="helper", id="crm:1", message="I love jazz.")
    assert "jazz" in page.all(".insight.new")[0] and len(insights(api, "crm:1")) == 1
    steward.post("/playground/forget", page.form("/playground/forget"))
    assert insights(api, "crm:1") == []


def test_a_new_visitor_needs_no_record(steward, helper):
    assert "jazz" in steward.post("/playground/say", agent="helper", message="I love jazz.").all("#context")[0]


def test_an_agent_never_stands_another_sources_id_in_for_the_person(api, steward):
    register(api, "chat", source="web")
    upsert(api, "crm:1")
    remember(api, "1", "I love jazz.", agent="chat")
    page = steward.get("/playground", id="crm:1", agent="chat")
    assert "cannot name this person" in page.text and not page.all("#context")
    assert steward.post("/playground/say", agent="chat", id="crm:1", message="Hello").status == 400
