import pytest

from tests.engine.data_graphs.store import declare, engage, order
from tests.people import new_key, protect, refusal, remember, split_off, upsert, user


def day(number):
    return f"2024-01-{number:02d}T00:00:00Z"


@pytest.fixture(autouse=True)
def history(api, helper):
    declare(api)
    upsert(api, "crm:1"), upsert(api, "web:1")
    for id, owner, number in (("A", "crm:1", 1), ("B", "web:1", 3), ("C", "crm:1", 3)):
        remember(api, owner, user("Hi", timestamp=day(number)), conversation=id, wait=False)
    engage(api, order("w", at=day(2)), order("x", at=day(3)), order("y", "web:1", at=day(3)), order("z", at=day(4)))


def timeline(api, arguments="first: 100"):
    query = f"""query($after: String) {{ unifiedIndividual(id: "crm:1") {{ timeline({arguments}, after: $after) {{
      totalCount pageInfo {{ hasNextPage endCursor }} nodes {{ kind conversation {{ id }} engagement {{ id }} }}
    }} }} }}"""
    ids, after = "", None
    while True:
        page = api(query, after=after)["timeline"]
        ids += "".join(node[node["kind"].lower()]["id"][-1] for node in page["nodes"])
        if not page["pageInfo"]["hasNextPage"]:
            assert page["totalCount"] == len(ids)
            return ids
        after = page["pageInfo"]["endCursor"]


def test_any_page_size_gives_the_same_list_the_latest_first(api):
    assert {timeline(api, f"first: {size}") for size in (1, 2, 3, 100)} == {"zBCxywA"}


def test_it_is_filtered_by_kind_type_and_time(api):
    asked = "kinds: [CONVERSATION], first: 1", 'types: ["order"]', f'since: "{day(2)}", until: "{day(4)}"'
    assert [timeline(api, arguments) for arguments in asked] == ["BCA", "zxyw", "BCxyw"]


def test_it_follows_a_policy_and_a_split(api):
    protect(api, reader={"hiddenObjects": ["CONVERSATIONS"]})
    assert timeline(new_key(api, "READER")) == "zxyw"
    split_off(api, "web:1")
    assert timeline(api) == "zCxwA"


def test_another_lists_cursor_is_refused(api):
    query = '{ unifiedIndividual(id: "crm:1") { timeline(after: "YXQ6eA==") { totalCount } } }'
    assert refusal(api, query).field == "after"
