from tests.console.records import doubtful_pair, members, named, store


def decide(steward, page, verdict):
    return steward.post("/review/decide", page.form("/review/decide"), verdict=verdict)


def test_a_decision_takes_a_pair_off_the_queue_until_it_is_undone(api, steward):
    doubtful_pair(api)
    page = decide(steward, steward.get("/review"), "same")
    assert "Nothing to review" in page.text and members(api, "crm:1") == ["crm:1", "web:1"]
    page = steward.post("/review/undo", page.form("/review/undo"))
    assert "Are these the same person?" in page.text and members(api, "crm:1") == ["crm:1"]
    assert "Nothing to review" in decide(steward, page, "different").text
    assert steward.get("/review/decisions").all(".lines .badge") == ["Different", "Same person"]


def test_skipping_decides_nothing(api, steward):
    for number in (1, 2):
        doubtful_pair(api, number)
    first = steward.get("/review")
    second = steward.get(first.attribute("[data-key=k]", "href"))
    assert {page.attribute("[name=other]") for page in (first, second)} == {"web:1", "web:2"}
    assert "2 skipped pairs" in steward.get(second.attribute("[data-key=k]", "href")).text


def test_only_real_differences_are_marked(api, steward):
    store(
        api,
        ("crm:1", named("Gabriel", emails=["g@example.com"], phones=["+1 415 555 2671"])),
        ("web:1", named("Gabrielle", emails=["G@Example.com"], phones=["+1 (415) 555-2671"])),
    )
    page = steward.get(steward.get("/review/refusals").attribute(".lines a.button", "href"))
    assert page.all(".pair mark") == ["le"] and "They disagree on first name" in page.text


def test_a_merge_that_an_earlier_decision_limits_says_so(api, steward):
    store(api, *((id, named(emails=["ada@example.com"])) for id in ("crm:1", "crm:2", "crm:3")))
    steward.post("/person/split", record="crm:1")
    page = decide(steward, steward.get("/review/compare", id="crm:1", other="crm:2"), "same")
    assert "an earlier decision or a guard keeps 1 record out" in page.text


def test_an_ambiguous_pair_names_the_other_person_who_fits(api, steward):
    home = {"emails": ["home@example.com"]}
    store(api, ("crm:1", named("Dmitri", **home)), ("crm:2", named("Diego", **home)), ("web:1", named("D.", **home)))
    page = steward.get("/review", kind="AMBIGUOUS")
    rival = "Diego" if "Dmitri" in page.all(".pair")[0] else "Dmitri"
    assert f"fits {rival} Byrne" in page.all(".notice")[0]
