"""What must hold under the default rules, and with a learnt rule beside them."""

from itertools import permutations

import pytest

from kithgraph.resolution.matcher import Matcher, describe

HOME = {"street": "4 Elm Road", "postal_code": "10001"}


def refusals(matcher, records, decisions=()):
    return {edge.reason for edge in matcher.resolve(records, decisions).edges if edge.outcome == "REFUSED"}


def with_guards(matcher, **guards):
    ruleset = matcher.ruleset
    return Matcher(ruleset.model_copy(update={"guards": ruleset.guards.model_copy(update=guards)}))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"email": "ann@example.com"}, {"email": " Ann <ANN@Example.com>"}),
        ({"email": "a.nn+shop@gmail.com"}, {"email": "ann@googlemail.com"}),
        ({"phone": "(415) 555-0132"}, {"phone": "+1 415 555 0132"}),
        ({"phone": "020 7946 0958"}, {"phone": "+44 (0)20 7946 0958 ext. 12"}),
        ({"phone": "06 12 34 56 70"}, {"phone": "0033612345670"}),
        ({"street": "12 Park Avenue West"}, {"street": "12 Park Ave W"}),
        ({"street": "Hauptstraße 56"}, {"street": "56 Hauptstr."}),
        ({"ids": {"passport": "X-123 456"}}, {"ids": {"Passport": "x123456"}}),
    ],
)
def test_a_name_and_a_contact_point_typed_two_ways_is_one_profile(matcher, person, grouped, one, other):
    assert grouped(matcher, [person("a", "Ann Lee", **one), person("b", "Ann Lee", **other)]) == ["ab"]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Lee Ann", {}),
        ("A. Lee", {}),
        ("", {"full_name": "Dr Ann M. Lee, PhD"}),
        ("", {"full_name": "LEE, Ann"}),
        ("Änn Lée", {}),
        ("Энн Lee", {"first_name": "Анн"}),
    ],
)
def test_a_name_may_be_swapped_shortened_or_transliterated(matcher, person, grouped, name, other):
    records = [person("a", "Ann Lee", email="al@example.com"), person("b", name, email="al@example.com", **other)]
    assert grouped(matcher, records) == ["ab"]


@pytest.mark.parametrize("dates", [(None, None), ("1990-04-02", "1993-11-20"), ("1990-04-02", None)])
@pytest.mark.parametrize(
    "names",
    [("Gabriel", "Gabrielle"), ("Daniel", "Daniela"), ("Mario", "Maria"), ("Bill", "Robert"), ("Jayden", "Kayden")],
)
def test_relatives_who_share_a_family_email_stay_apart(matcher, person, grouped, names, dates):
    records = [
        person(record_id, f"{name} Rossi", email="rossi@example.com", birth_date=date, **HOME)
        for record_id, name, date in zip("ab", names, dates, strict=True)
    ]
    assert grouped(matcher, records) == ["a", "b"]


def test_chinese_names_that_only_sound_alike_stay_apart(matcher, person, grouped):
    records = [person(each, full_name=name, **HOME) for each, name in zip("abc", ("王伟", "王薇", "王伟"), strict=True)]
    assert grouped(matcher, records) == ["ac", "b"]


def test_twins_stay_apart(matcher, person, grouped):
    twins = [person(name[0], f"{name} Chen", birth_date="2001-03-04", **HOME) for name in ("mia", "lia")]
    assert grouped(matcher, twins) == ["l", "m"]


@pytest.mark.parametrize(
    ("father", "son", "reason"),
    [
        ({"last_name": "Hale Sr"}, {"suffix": "Jr."}, "veto:suffix"),
        ({"birth_date": "1961-05-09"}, {"birth_date": "1990-02-17"}, "veto:birth_date"),
        ({"birth_date": "1960-01-01"}, {"birth_date": "1990-01-01"}, "veto:birth_date"),
    ],
)
def test_a_father_and_his_namesake_son_are_vetoed(matcher, person, grouped, father, son, reason):
    shared = {"phone": "415 555 0132", **HOME}
    records = [person("a", "Tom Hale", **shared, **father), person("b", "Tom Hale", **shared, **son)]
    assert grouped(matcher, records) == ["a", "b"]
    assert refusals(matcher, records) == {reason}


def test_a_nickname_and_a_swapped_day_and_month_still_match(matcher, person, grouped):
    bill = person("a", "Bill Okafor", phone="+1 (415) 555-0132", birth_date="1980-03-07")
    william = person("b", "William Okafor", phone="4155550132", birth_date="1980-07-03")
    assert grouped(matcher, [bill, william]) == ["ab"]


def test_a_record_that_fits_two_people_joins_neither(matcher, person, grouped):
    alexander = person("a", "Alexander Neri", phone="415 555 0132", birth_date="1970-02-11")
    alexandra = person("b", "Alexandra Neri", phone="415 555 0132", birth_date="1998-09-23")
    alex = person("x", "Alex Neri", phone="415 555 0132")
    assert grouped(matcher, [alexander, alex]) == ["ax"]
    for records in permutations([alexander, alexandra, alex]):
        assert grouped(matcher, records) == ["a", "b", "x"]
    assert "ambiguous" in refusals(matcher, [alexander, alexandra, alex])


def test_clearly_stronger_evidence_settles_an_ambiguous_record(default, person, grouped):
    alexander = person("a", "Alexander Neri", phone="415 555 0132", ids={"customer": "771"})
    alexandra = person("b", "Alexandra Neri", phone="415 555 0132")
    alex = person("x", "Alex Neri", phone="415 555 0132", ids={"customer": "771"})
    assert grouped(default, [alexander, alexandra, alex]) == ["ax", "b"]


def test_two_customers_on_one_tablet_stay_apart(matcher, person, grouped, decision):
    customers = [person(number, device="tablet", ids={"customer": number}) for number in "12"]
    assert grouped(matcher, customers) == ["1", "2"]
    assert refusals(matcher, customers) == {"veto:identifiers.customer"}
    sign_ins = [decision("VERIFIED", "s:v", "s:2", day=1), decision("VERIFIED", "s:v", "s:1", day=2)]
    assert grouped(matcher, [*customers, person("v")], sign_ins) == ["1", "2v"]


@pytest.mark.parametrize("email", [None, " ", "n/a", "null", "none@none.com", "noreply@shop.example"])
def test_a_name_with_a_placeholder_is_no_match(matcher, person, grouped, email):
    fields = {"emails": [email] if email else [], "phone": "000-000-0000", "birth_date": "1900-01-01"}
    assert grouped(matcher, [person(each, "John Smith", **fields) for each in "ab"]) == ["a", "b"]


def test_junk_and_a_shops_number_link_nobody_and_are_reported(matcher, person, town):
    names = [f"{record.first_name} {record.last_name}" for record in town[0]]
    records = [person(f"j{at}", names[at % 500], phone="0000000000") for at in range(5_000)]
    shoppers = [person(f"s{at}", names[at], phone="415 555 0132") for at in range(300)]
    resolution = matcher.resolve(records + shoppers)
    assert len(resolution.groups) == 5_300
    assert resolution.overused["phones=55550132"] == 300
    assert resolution.junk == matcher.junk(records) == {"phones=0000000000": 5_000}


def test_an_overused_value_is_no_evidence_even_for_records_that_meet_otherwise(default, person, grouped):
    records = [
        person(each, "Ann Lee", phone="415 555 0132", street=f"4 Elm Road Apt {n}") for n, each in enumerate("ab")
    ]
    assert grouped(default, records) == ["ab"]
    assert len(default.resolve(records, overused=["phones=55550132"]).groups) == 2


def test_one_person_with_hundreds_of_records_is_one_profile(matcher, person):
    resolution = matcher.resolve([person(str(at), "Ann Lee", email="ann@example.com") for at in range(500)])
    assert (len(resolution.groups), len(resolution.edges), resolution.overused) == (1, 499, {})


def test_matches_are_transitive_across_rules(matcher, person, grouped):
    a, c = person("a", "Ann Lee", email="ann@example.com"), person("c", "Ann Lee", phone="415 555 0132")
    b = person("b", "Ann Lee", email="ann@example.com", phone="415 555 0132")
    assert grouped(matcher, [a, b, c]) == ["abc"]
    assert grouped(matcher, [a, c]) == ["a", "c"]
    assert {edge[:2]: describe(edge) for edge in matcher.explain([a, b, c])} == {
        ("s:a", "s:b"): "Linked by the rule 'name and e-mail'.",
        ("s:b", "s:c"): "Linked by the rule 'name and phone'.",
    }


def test_a_steward_parts_two_records_though_a_third_matches_both(matcher, person, grouped, decision):
    records = [person(each, "Ann Lee", email="ann@example.com") for each in "abc"]
    decisions = [decision("DIFFERENT", "s:a", "s:b"), decision("SAME", "s:a", "s:c"), decision("SAME", "s:b", "s:c", 2)]
    assert grouped(matcher, records, decisions[:1]) == ["a", "b", "c"]
    assert grouped(matcher, records, decisions) == ["ac", "b"]
    assert refusals(matcher, records, decisions) == {"different"}


def test_a_steward_overrules_a_veto_and_later_records_still_join(matcher, person, grouped, decision):
    dates = {"a": "1961-05-09", "b": "1990-02-17", "c": "1961-05-09"}
    records = [person(each, "Tom Hale", email="tom@example.com", birth_date=date) for each, date in dates.items()]
    assert grouped(matcher, records, [decision("SAME", "s:a", "s:b"), decision("SAME", "s:a", "s:absent")]) == ["abc"]


def test_an_invalid_contact_point_links_nothing(matcher, person, grouped, decision):
    records = [person(each, "Ann Lee", emails=["ann@example.com", f"{each}@{each}.example"]) for each in "ab"]
    invalid = decision("INVALID", "s:a", field="emails", value="ANN@example.com")
    assert grouped(matcher, records, [invalid]) == ["a", "b"]


def test_nothing_joins_a_customer_to_an_employee(matcher, person, grouped, decision):
    records = [
        person("c", "Ann Lee", email="a@example.com"),
        person("e", "Ann Lee", email="a@example.com", kind="EMPLOYEE"),
    ]
    assert set.isdisjoint(*matcher.keys(records))
    assert grouped(matcher, records, [decision("VERIFIED", "s:c", "s:e"), decision("SAME", "s:c", "s:e")]) == ["c", "e"]


def test_the_same_number_from_two_issuers_is_two_people(matcher, person, grouped):
    records = [person(app, identifiers=[{"type": "user", "value": "42", "issuer": app}]) for app in "ab"]
    assert grouped(matcher, records) == ["a", "b"]


def test_a_source_free_of_duplicates_has_one_record_in_a_profile(matcher, person, grouped):
    records = [person(each, "Ann Lee", email="ann@example.com") for each in ("crm:a", "crm:b", "web:c", "web:d")]
    strict = with_guards(matcher, unique_sources=("crm",))
    assert grouped(strict, records[1:]) == ["bcd"]
    assert grouped(strict, records) == ["a", "b", "cd"]
    assert "unique_source:crm" in refusals(strict, records)


def test_a_profile_stops_growing_at_its_limit(matcher, person):
    resolution = with_guards(matcher, max_profile_size=3).resolve(
        [person(each, "Ann Lee", email="ann@example.com") for each in "abcde"]
    )
    assert resolution.groups == [["s:a", "s:b", "s:c"], ["s:d", "s:e"]]
    assert resolution.refusals == {"profile_size": 1}
