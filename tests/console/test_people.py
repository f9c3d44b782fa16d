import itertools

from tests.console.records import members, named, store
from tests.people import insights, recalled, remember, split_off, stored_anywhere, upsert, user
from tests.shop import declare, engage, order

MAIL, PHONE = ["ada@example.com"], ["+1 415 555 2671"]


def test_search_finds_a_profile_once_despite_a_typo(api, steward):
    for id in ("crm:1", "web:1"):
        upsert(api, id)
    assert steward.get("/people", q="ada byrn").all("b.name") == ["Ada Byrne"]


def test_a_field_names_its_source_and_can_be_corrected(api, steward):
    store(
        api,
        ("crm:1", named("William", emails=MAIL)),
        ("web:1", named("Bill", emails=MAIL, updatedAt="2026-01-01T00:00:00Z")),
    )
    assert "First name Bill web :1 1 other value William crm :1" in steward.get("/person", id="crm:1").text
    steward.post("/person/correct", id="web:1", field="first_name", value="Will")
    assert steward.get("/person", id="crm:1").all("h1") == ["Will Byrne"]


def test_an_invalid_value_goes_from_every_record_in_any_spelling(api, steward):
    store(api, ("crm:1", named(emails=MAIL, phones=PHONE)), ("web:1", named(emails=MAIL, phones=["+14155552671"])))
    steward.post("/person/invalid", id="crm:1", field="phones", value=PHONE[0])
    assert api('{ unifiedIndividual(id: "crm:1") { phones } }') == {"phones": []}


def test_the_graph_marks_weak_bridges_and_refusals_and_gives_each_links_values(api, steward):
    work = ["byrne@example.org"]
    store(
        api,
        *(("crm:1", named(emails=MAIL)), ("crm:2", named(emails=MAIL, phones=PHONE))),
        *(("web:1", named(emails=work, phones=PHONE)), ("web:2", named(emails=work))),
        ("crm:9", named("Adam", emails=MAIL)),
    )
    page = steward.get("/person", id="crm:1")
    assert (page.all(".edge.warn text"), page.all(".edge.bad text")) == (
        ["Weak bridge", "name and phone"],
        ["Refused", "first name differs"],
    )
    assert f"Phone {PHONE[0]} {PHONE[0]}" in steward.get(page.attribute(".edge.warn", "data-detail")).text


def test_a_large_profile_is_drawn_in_a_few_boxes_that_never_overlap(api, steward):
    store(api, *((f"{source}:{n}", named(emails=MAIL)) for source in ("crm", "web") for n in range(100)))
    assert "199 records" in steward.get("/person", id="crm:1").all(".node text")
    boxes = steward.get("/person", id="crm:1", whole=1).tree.css(".node rect:not(.swatch)")
    places = [(float(box.attributes["x"]), float(box.attributes["y"])) for box in boxes]
    assert len(places) == 200
    assert all(abs(a[0] - b[0]) > 172 or abs(a[1] - b[1]) > 46 for a, b in itertools.combinations(places, 2))


def test_a_split_takes_just_the_chosen_records_with_their_memory_and_is_undone_as_one(api, steward, helper):
    ids = [f"crm:{number}" for number in range(1, 6)]
    store(api, *((id, named(emails=MAIL)) for id in ids))
    remember(api, "crm:1", "I love sailing.")
    page = steward.post("/person/split", record=["crm:1", "crm:4"], member=ids)
    assert (members(api, "crm:1"), members(api, "crm:2")) == (["crm:1", "crm:4"], ["crm:2", "crm:3", "crm:5"])
    assert "sailing" not in page.text and "sailing" not in recalled(api, "crm:2")
    assert len(page.all("form[action$=undo]")) == 1
    steward.post("/review/undo", page.form("/review/undo"))
    assert members(api, "crm:1") == ids


def test_a_split_must_leave_someone_on_each_side(api, steward):
    for id in ("crm:1", "web:1"):
        upsert(api, id)
    split_off(api, "shop:1")
    for records in ([], ["crm:1", "web:1"], ["crm:1", "shop:1"]):
        assert steward.post("/person/split", record=records).status == 400


def test_an_insight_shows_its_words_and_what_it_replaced(api, steward, helper):
    upsert(api, "crm:1")
    remember(api, "crm:1", user("I live in Leeds.", timestamp="2025-01-01T00:00:00Z"), "Hello. I live in Porto.")
    page = steward.get("/person", id="crm:1")
    assert "Porto" in page.all("blockquote mark")[0] and "Hello" not in page.all("blockquote mark")[0]
    assert "Leeds" in page.all(".insight s")[0]


def test_a_corrected_insight_stays_with_the_record_that_said_it(api, steward, helper):
    for id in ("crm:1", "web:1"):
        upsert(api, id)
    remember(api, "crm:1", "Hello")
    remember(api, "web:1", "I love sailing.")
    form = steward.get("/person", id="crm:1").form("/person/insight")
    steward.post("/person/insight", form, verb="correct", text="Loves rowing")
    split_off(api, "web:1")
    assert ([each["text"] for each in insights(api, "web:1")], insights(api, "crm:1")) == (["Loves rowing"], [])


def test_the_timeline_has_conversations_and_engagements(api, steward, helper):
    declare(api)
    engage(api, order("A-1", total="12.50"))
    remember(api, "crm:1", "Where is my parcel?", wait=False)
    page = steward.get("/person", id="crm:1")
    assert "Total: 12.50 EUR" in page.all(".timeline li")[1]
    assert "Where is my parcel?" in steward.get(page.attribute(".timeline a", "href")).text


def test_the_export_is_that_of_the_api(api, steward):
    upsert(api, "crm:1")
    assert steward.post("/person/export", id="crm:1").response.json() == api('{ exportPerson(individualId: "crm:1") }')


def test_erasure_needs_the_word_and_takes_nobody_who_joined_since(api, steward, cypher):
    upsert(api, "crm:1", last="Zwolenik")
    form = steward.get("/person", id="crm:1").form("/person/erase")
    assert steward.post("/person/erase", form).status == 400
    upsert(api, "web:1", last="Zwolenik")
    assert steward.post("/person/erase", form, confirmation="erase").status == 409
    form = steward.get("/person", id="crm:1").form("/person/erase")
    steward.get()
    assert "Erased 2 records" in steward.post("/person/erase", form, confirmation="erase").text
    assert stored_anywhere(cypher, "Zwolenik") == []
