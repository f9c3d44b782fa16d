import pytest

from tests.engine.identity.calls import delete, erase, person, put
from tests.people import new_key, protect, refusal, register, signed_in, stored_anywhere, upsert

SEARCH = """query($text: String!, $first: Int! = 20, $after: String) {
  searchProfiles(text: $text, first: $first, after: $after) {
    totalCount pageInfo { hasNextPage endCursor }
    nodes { score matches { individualId field value } unifiedIndividual { id } }
  }
}"""


def found(api, text):
    return [hit["matches"][0]["individualId"] for hit in api(SEARCH, text=text)["nodes"]]


@pytest.fixture(scope="module")
def people(server):
    api = server.new_space()
    passport = {"type": "passport", "value": "XK-4471 902"}
    put(
        api,
        person("crm:c-77", "Zoë", "Müller-Lüdenscheid", emails=["Zoe.M@Example.com"], phones=["+44 (0)20 7946 0958"]),
        person("crm:2", "William", "O'Brien", phones=["(415) 555-0132 x12"], identifiers=[passport]),
        person("crm:3", "小明", "王"),
        person("crm:4", "Анна", "van der Berg"),
        person("crm:5", fullName="Okafor, Chidi"),
    )
    return api


@pytest.mark.parametrize(
    ("id", "texts"),
    [
        ("crm:c-77", ["zoe", "MULLER zoë", "Mueller", "Lüdenshied", "Zo Mül", "zoe 7946 0958"]),
        ("crm:c-77", ["zoe.m@example.com", "zoe.m@exmaple.com", "zoe.m@", "zoe.m+shop@example.com", "C77", "crm:c-77"]),
        ("crm:c-77", ["020 7946 0958", "+442079460958", "0044 20 7946-0958", "0958", "020 7946 0985"]),
        ("crm:2", ["obrien", "O’Brien", "o brien", "Bill O'Brien", "Willaim", "+1 415 555 0132", "xk4471902"]),
        ("crm:3", ["王小明", "王"]),
        ("crm:4", ["анна", "Anna Vanderberg", "van der berg"]),
        ("crm:5", ["Chidi Okafor", "okafor, c"]),
    ],
)
def test_a_person_is_found_however_they_are_spelt(people, id, texts):
    assert {text: found(people, text)[:1] for text in texts} == {text: [id] for text in texts}


def test_every_word_must_match_one_record(people):
    assert found(people, "Zoe Okafor") == found(people, "Quentin") == found(people, "+44 20 1111 2222") == []


def test_text_is_never_query_syntax(people):
    for text in (
        "*",
        "",
        " ",
        "a/b (c",
        "terms:*",
        '"',
        "/.*/",
        "zoe OR okafor",
        "~",
        "\\",
        "\x00:",
        "q " * 200,
        "9" * 600,
    ):
        assert found(people, text) == []


def test_a_search_that_is_too_long_is_refused(people):
    assert refusal(found, people, "x" * 601).field == "text"


def test_a_profile_comes_once_with_what_matched(api):
    upsert(api, "crm:1")
    id = upsert(api, "web:1")
    for text, field in (("ADA@example.com", "emails"), (id, "id")):
        (hit,) = api(SEARCH, text=text)["nodes"]
        assert (hit["score"], hit["unifiedIndividual"]["id"], hit["matches"][0]["field"]) == (1, id, field)


def test_an_exact_match_comes_first_among_many_near_ones(api):
    put(api, *(person(f"crm:{n}", "Marta", "Stone") for n in range(230)), person("crm:x", "Mart", "Stone"))
    first = api(SEARCH, text="Mart Stone", first=150)
    second = api(SEARCH, text="Mart Stone", first=150, after=first["pageInfo"]["endCursor"])
    ids = [hit["matches"][0]["individualId"] for page in (first, second) for hit in page["nodes"]]
    assert (ids[0], len(set(ids)), first["totalCount"]) == ("crm:x", 200, 200)


def test_another_data_space_neither_shows_nor_crowds_out(server, api):
    lookalikes = (f"Kowalsk{a}{b}" for a in "abcdefgh" for b in "ijklmnopq")
    put(server.new_space(), *(person(f"crm:{name}", "Jan", name) for name in lookalikes))
    put(api, person("crm:1", "Jan", "Kowalsky"))
    assert found(api, "Jan Kowalskai") == ["crm:1"]


def test_old_values_leave_the_index(api, cypher):
    put(api, *(person(f"crm:{n}", "Ada", name) for n, name in enumerate(("Quillfeather", "Thistlewood", "Marrowby"))))
    put(api, person("crm:0", "Ada", "Stone"))
    delete(api, "crm:1"), erase(api, "crm:2")
    assert found(api, "ada") == ["crm:0"] and found(api, "Quillfeather") == []
    assert stored_anywhere(cypher, "marrowby") == []


def test_a_hidden_field_cannot_be_searched(api):
    put(api, person("crm:1", "Ada", "Byrne", middleName="Grace", phones=["+14155550132"]))
    protect(api, steward={"hiddenFields": ["phones", "lastName", "middleName"]})
    steward = new_key(api, "STEWARD")
    texts = ("ada", "byrne", "ada byrne", "ada b", "grace", "4155550132", "ada 0132")
    assert [text for text in texts if found(steward, text)] == ["ada"]


@pytest.mark.parametrize("policy", [{"sources": ["web"]}, {"recordsWith": [{"attribute": "area", "values": ["7"]}]}])
def test_hidden_records_neither_show_nor_crowd_out(api, policy):
    put(api, *(person(f"crm:{n}", "Ada", "Byrne", attributes={"area": 77}) for n in range(210)))
    put(api, person("web:1", "Adah", "Byrne", attributes={"area": 7}))
    protect(api, steward=policy)
    steward = new_key(api, "STEWARD")
    assert found(steward, "Ada Byrne") == ["web:1"] and found(steward, "crm:1") == []


def test_a_call_on_behalf_of_one_person_cannot_search(api):
    register(api)
    key = new_key(api, "AGENT", agent="helper", scopes=["PEOPLE_LIST", "PROFILES_READ"])
    key.headers["Kithgraph-On-Behalf-Of"] = signed_in(api, "crm:2").key
    assert refusal(found, key, "ada").code == "FORBIDDEN"
