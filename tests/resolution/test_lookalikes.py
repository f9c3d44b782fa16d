"""Different people whose records resemble each other, under the default rules and with a learnt rule beside them."""

from itertools import permutations

import pytest

from kithgraph.resolution.learning import learn
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset

FAMILY = {"email": "home@example.com", "phone": "415 555 0132", "street": "4 Elm Road", "postal_code": "10001"}
LISTED = "Carl/Carly Nora/Norma Mohan/Rohan Jing/Ning Hiroki/Hiroko Darren/Darrell Liam/William Carol/Caroline"
UNLISTED = "Tendeka/Tendeko Zorvan/Zorlan Marlen/Marlena Oyelaran/Oyeniran Ilan/Ilanit"
OTHER_SCRIPTS = "سعيد/سعاد حامد/حميد אריאל/אריאלה कमल/कमला 지훈/지현"
MISTYPED = "Patricia/Patrciia Stephanie/Stephamie Gregory/Gregry Howard/Hxward Jonathon/Jon Zorvan/Zovran أحمد/احمد"


@pytest.fixture
def two(person):
    """two("Ann/Anna", ...) is the records a and b of a family, alike but for their first names."""

    def make(names, **fields):
        return [person(each, f"{name} Okafor", **fields) for each, name in zip("ab", names.split("/"), strict=True)]

    return make


def reasons(matcher, records):
    return {edge.reason for edge in matcher.resolve(records).edges}


@pytest.mark.parametrize("born", [None, "2001-03-14"])
@pytest.mark.parametrize("names", f"{LISTED} {UNLISTED} {OTHER_SCRIPTS}".split())
def test_siblings_and_twins_with_similar_names_stay_apart(matcher, two, grouped, names, born):
    assert grouped(matcher, two(names, birth_date=born, **FAMILY)) == ["a", "b"]


@pytest.mark.parametrize("names", MISTYPED.split())
def test_a_mistyped_first_name_still_matches(matcher, two, grouped, names):
    assert grouped(matcher, two(names, **FAMILY)) == ["ab"]


def test_an_identifier_and_a_birth_date_make_a_similar_name_a_typo(matcher, two, grouped):
    assert grouped(matcher, two("Nora/Norma", birth_date="2001-03-14", ids={"passport": "X1234"})) == ["ab"]
    assert grouped(matcher, two("Nora/Norma", ids={"policy": "X1234"})) == ["a", "b"]


@pytest.mark.parametrize("born", [None, "2001-03-14"])
@pytest.mark.parametrize(
    "names", ["Bianchi Carlo/Bianchi Carla", "Martin Louis/Martin Louise", "Nagy Anna/Nagy Zoltan"]
)
def test_relatives_written_surname_first_stay_apart(matcher, person, grouped, names, born):
    records = [person(each, name, birth_date=born, **FAMILY) for each, name in zip("ab", names.split("/"), strict=True)]
    assert grouped(matcher, records) == ["a", "b"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"full_name": "Mr Peter Voss"}, {"full_name": "Mrs P Voss"}),
        ({"full_name": "Mr Peter Voss"}, {"full_name": "Mrs. Peter Voss"}),
        ({"name": "K Voss", "attributes": {"Anrede": "Herr"}}, {"name": "K Voss", "attributes": {"Anrede": "Frau"}}),
        ({"name": "K Voss", "gender": "M"}, {"full_name": "Ms K Voss"}),
    ],
)
def test_a_title_tells_a_couple_apart(matcher, person, grouped, one, other):
    assert grouped(matcher, [person("a", **one, **FAMILY), person("b", **other, **FAMILY)]) == ["a", "b"]


def test_a_title_that_fits_changes_nothing(matcher, person, grouped):
    names = {"a": "Mrs Karen Voss", "b": "Ms K Voss", "c": "Dr Karen Voss"}
    assert grouped(matcher, [person(each, full_name=name, **FAMILY) for each, name in names.items()]) == ["abc"]


@pytest.mark.parametrize("word", ["walk-in", "NEW", "-2", "99999", "1.23457E+15"])
def test_a_status_in_place_of_an_identifier_is_junk(matcher, person, grouped, word):
    records = [person(each, email=f"{each * 5}@example.com", ids={"customer": word}) for each in "ab"]
    assert grouped(matcher, records) == ["a", "b"]
    assert matcher.junk(records) == {f"identifiers={word}": 2}


def test_an_identifier_on_many_nameless_records_is_overused_by_their_emails(matcher, person):
    def orders(emails):
        return [person(str(at), email=f"buyer{at % emails}@example.com", ids={"customer": "POS1"}) for at in range(40)]

    assert len(matcher.resolve(orders(40)).groups) == 40
    assert len(matcher.resolve(orders(2)).groups) == 1


def test_identifiers_that_differ_in_case_need_nothing_against(default, person, grouped):
    one = person("a", email="kim@example.com", ids={"crm": "7hQx2"})
    assert grouped(default, [one, person("b", email="olaf@example.org", ids={"crm": "7HqX2"})]) == ["a", "b"]
    assert grouped(default, [one, person("b", email="olaf@example.org", ids={"crm": "7hQx2"})]) == ["ab"]
    assert grouped(default, [one, person("b", ids={"crm": "7HqX2"})]) == ["ab"]


@pytest.mark.parametrize(
    "contact",
    [{"email": "p****r@example.com"}, {"email": "zz@zz.org"}, {"phone": "3,36123E+10"}, {"phone": "0791****456"}],
)
def test_a_masked_or_rounded_contact_point_is_junk(matcher, person, grouped, contact):
    assert grouped(matcher, [person(each, "Peter Voss", **contact) for each in "ab"]) == ["a", "b"]


def test_a_relative_with_no_first_name_and_another_birth_date_stays_apart(matcher, person, grouped):
    records = [
        person("a", "Olga Voss", birth_date="1974-06-21", **FAMILY),
        person("b", last_name="Voss", birth_date="1977-02-21", **FAMILY),
    ]
    assert grouped(matcher, records) == ["a", "b"]


def test_a_record_with_only_a_birth_date_joins_neither_of_two_namesakes(matcher, person, grouped):
    emails = {"a": ["olga@example.com"], "b": ["kx41@example.org"], "x": []}
    records = [person(each, "Olga Voss", birth_date="1974-06-21", emails=held) for each, held in emails.items()]
    assert grouped(matcher, records[1:]) == ["bx"]
    for order in permutations(records):
        assert grouped(matcher, order) == ["a", "b", "x"]
    assert "ambiguous" in reasons(matcher, records)


@pytest.mark.parametrize(
    ("name", "born"),
    [("O Hall", "1974-06-21"), ("Olga Hill", "1974-06-21"), ("Olga Hall", "1974-06-22"), ("Olga Hall", "1974-07-21")],
)
def test_near_namesakes_need_more_than_a_birth_date(matcher, person, grouped, name, born):
    def records(one, other):
        return [person("a", "Olga Hall", birth_date="1974-06-21", **one), person("b", name, birth_date=born, **other)]

    assert grouped(matcher, records({}, {})) == ["a", "b"]
    assert grouped(matcher, records({"email": "oh@example.com"}, {"phone": "415 555 0132"})) == ["a", "b"]
    for place in ({"city": "Derby"}, {"postal_code": "10001"}):
        assert grouped(matcher, records({"addresses": [place]}, {"addresses": [place]})) == ["ab"]


@pytest.mark.parametrize("contact", [{"email": "home@example.com"}, {"phone": "415 555 0132"}])
def test_a_nameless_record_on_a_shared_contact_point_is_suggested(default, person, contact):
    assert reasons(default, [person("a", "Olga Voss", **contact), person("b", **contact)]) == {"suggested"}
    assert not reasons(default, [person("a", "Olga Voss", **contact), person("b", "Peter Voss", **contact)])


def test_learning_from_a_file_with_lookalike_siblings_keeps_them_apart(town, person):
    siblings = [
        person(f"family:{home}-{name}", f"{name} {record.last_name}", email=f"family{home}@example.com")
        for home, (record, names) in enumerate(zip(town[0][::20], LISTED.split() * 5, strict=False))
        for name in names.split("/")
    ]
    records = siblings + town[0]
    labels = Matcher(learn(records, default_ruleset())).resolve(records).labels[: len(siblings)]
    assert len(set(labels.tolist())) == len(siblings) == 80
