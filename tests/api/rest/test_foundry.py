from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from azure.ai.projects.models import MemorySearchOptions, MemoryStoreDefaultDefinition, MemoryStoreDefaultOptions
from azure.core.exceptions import (
    ClientAuthenticationError,
    HttpResponseError,
    ResourceExistsError,
    ResourceNotFoundError,
)

from tests.api.rest.calls import answer, http, stock_client
from tests.harness import Client
from tests.people import (
    eventually,
    new_key,
    recalled,
    register,
    remember,
    signed_in,
    split_off,
    stored_anywhere,
    upsert,
)

ME = "{{$userId}}"


@pytest.fixture
def stores(api):
    return stock_client(api)


def create(stores, name="notes", metadata=None, **options):
    definition = MemoryStoreDefaultDefinition(
        chat_model="chat", embedding_model="vectors", options=MemoryStoreDefaultOptions(**options)
    )
    return stores.create(name=name, definition=definition, metadata=metadata)


def begin(stores, scope, items, delay=0, name="notes", **options):
    return stores.begin_update_memories(name=name, scope=scope, items=items, update_delay=delay, **options)


def operations(poller, kind="user_profile"):
    done = poller.result().memory_operations
    return sorted((each.kind, each.memory_item.content) for each in done if each.memory_item.kind == kind)


def tell(stores, scope, text, **options):
    return operations(begin(stores, scope, text, **options))


def found(stores, scope, items=None, name="notes", **options):
    memories = stores.search_memories(name=name, scope=scope, items=items, **options).memories
    return [each.memory_item.content for each in memories]


def add(stores, scope, content, kind="user_profile", name="notes"):
    return stores.create_memory(name, scope=scope, content=content, kind=kind)


def post_update(api, scope, items, delay, **fields):
    body = {"scope": scope, "items": items, "update_delay": delay, **fields}
    return answer(http(api).post("/memory_stores/notes:update_memories", json=body), 202)


def poll(api, update):
    return http(api).get(f"/memory_stores/notes/updates/{update['update_id']}")


def spoken(api, id):
    exported = api("query($id: ID!) { exportPerson(individualId: $id) }", id=id)
    sessions = (session for conversation in exported["conversations"] for session in conversation["sessions"])
    return [[m["content"] for each in session["interactions"] for m in each["messages"]] for session in sessions]


def test_a_store_is_created_changed_listed_and_deleted(api, stores):
    made = create(stores, metadata={"team": "a"}, chat_summary_enabled=False, default_ttl_seconds=timedelta(hours=1))
    assert (made.definition.chat_model, made.definition.options.chat_summary_enabled) == ("chat", False)
    assert made.definition.options.default_ttl_seconds == timedelta(hours=1)
    changed = stores.update("notes", description="For the desk")
    assert (changed.id, changed.description, changed.metadata) == (made.id, "For the desk", {"team": "a"})
    assert stores.get("notes") == changed
    for name in ("notes", "default"):
        with pytest.raises(ResourceExistsError):
            create(stores, name)
    create(stores, "second")
    create(stores, "third")
    assert [each.name for each in stores.list(limit=2)] == ["third", "second", "notes"]
    rest = answer(http(api).get("/memory_stores", params={"order": "asc", "after": made.id, "limit": 1}))
    assert ([each["name"] for each in rest["data"]], rest["has_more"]) == (["second"], True)
    assert stores.delete("notes").deleted
    with pytest.raises(ResourceNotFoundError):
        stores.get("notes")


def test_an_update_reports_what_it_did(stores):
    create(stores)
    first = begin(stores, "ada", "I live in Rome. I love sailing.")
    assert operations(first) == [("create", "I live in Rome"), ("create", "I love sailing")]
    second = begin(stores, "ada", "I moved to Oslo. I love sailing.", previous_update_id=first.update_id)
    assert operations(second) == [
        ("create", "I moved to Oslo"),
        ("delete", "I live in Rome"),
        ("update", "I love sailing"),
    ]
    assert [kind for each in (first, second) for kind, _ in operations(each, "chat_summary")] == ["create", "update"]
    assert sorted(found(stores, "ada")) == ["I love sailing", "I moved to Oslo"]


def test_a_chained_update_reads_an_answer_with_its_question(stores):
    create(stores)
    asked = begin(
        stores, "ada", [{"role": "assistant", "content": [{"type": "output_text", "text": "What is your name?"}]}]
    )
    begin(stores, "ada", "Ada Byrne", previous_update_id=asked.update_id).result()
    begin(stores, "bob", "Ada Byrne").result()
    assert "Ada Byrne" in " ".join(found(stores, "ada"))
    assert found(stores, "bob") == []


@pytest.mark.parametrize("path", ["", "/", "/api/projects/demo/"])
def test_a_delayed_update_is_polled_to_its_end(api, path):
    create(stores := stock_client(api, path))
    assert tell(stores, "ada", "I love sailing.", delay=0.2) == [("create", "I love sailing")]


def test_a_newer_update_takes_over_a_waiting_one(api, stores):
    create(stores)
    waiting, foreign = post_update(api, "ada", "I love sailing.", None), post_update(api, "bob", "I love golf.", 60)
    assert (waiting["status"], poll(api, waiting).headers["Retry-After"], found(stores, "ada")) == ("queued", "5", [])
    newer = begin(stores, "ada", "I love chess.")
    assert operations(newer) == [("create", "I love chess"), ("create", "I love sailing")]
    assert answer(poll(api, waiting)) == waiting | {"status": "superseded", "superseded_by": newer.update_id}
    assert answer(poll(api, foreign))["status"] == "queued"


def test_updates_at_the_same_moment_lose_nothing(api, stores):
    create(stores)
    hobbies = ["sailing", "chess", "golf", "jazz", "pottery", "rowing"]
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda hobby: post_update(api, "ada", f"I love {hobby}.", 60), hobbies))
    assert sorted(answer(poll(api, each))["status"] for each in made) == ["queued"] + 5 * ["superseded"]
    assert tell(stores, "ada", []) == [("create", f"I love {hobby}") for hobby in sorted(hobbies)]


def test_a_conversation_that_is_sent_again_is_stored_once(api, stores):
    create(stores, metadata={"scope_source": "crm"})
    items, previous = [], None
    for text in ("Hello", "Yes", "Yes"):
        items.append({"role": "user", "content": text})
        previous = post_update(api, "1", items, 60, previous_update_id=previous)["update_id"]
    post_update(api, "1", "Yes", 60, previous_update_id=previous)
    assert spoken(api, "crm:1") == [["Hello", "Yes", "Yes", "Yes"]]


def test_a_retry_under_one_request_id_is_one_update(api, stores):
    create(stores)
    client = http(api, "/memory_stores", **{"x-ms-client-request-id": "same"})
    bodies = [{"scope": "ada", "items": text, "update_delay": 0} for text in ("Hi", "Hi", "Bye")]
    first, again, other = (client.post(f"{client.base_url}notes:update_memories", json=body) for body in bodies)
    assert answer(first, 202)["update_id"] == answer(again, 202)["update_id"] != answer(other, 202)["update_id"]
    assert answer(client.get(first.headers["Operation-Location"])) == first.json()


def test_a_closed_chain_goes_on_in_a_new_conversation(api, stores):
    create(stores, metadata={"scope_source": "crm"})
    first = post_update(api, "1", "Hello", 60)["update_id"]
    api("mutation($id: ID!) { closeConversation(conversationId: $id) { id } }", id=first.rpartition("_")[0])
    assert answer(poll(api, {"update_id": first}))["status"] == "completed"
    post_update(api, "1", "Goodbye", 60, previous_update_id=first)
    assert spoken(api, "crm:1") == [["Hello"], ["Goodbye"]]


def test_an_update_cannot_go_on_from_another_scopes(stores):
    create(stores)
    with pytest.raises(ResourceNotFoundError):
        begin(stores, "bob", "Hi", previous_update_id=begin(stores, "ada", "Hi").update_id)


def test_a_failed_extraction_shows_in_the_poll(api, stores, cypher):
    create(stores)
    update = post_update(api, "ada", "I love sailing.", 60)
    # As the worker leaves a message that it has given up on.
    cypher(
        """MATCH (session:Session {conversationId: $chain})-[awaits:AWAITS]->(message)
        SET message.failure = 'It raised KeyError.', message.failedIn = session.space
        REMOVE session.due, session.summariseAt DELETE awaits""",
        chain=update["update_id"].rpartition("_")[0],
    )
    assert answer(poll(api, update))["error"]["code"] == "extraction_failed"


def test_only_the_users_words_become_memories(stores):
    create(stores)
    items = [
        {"type": "message", "role": "developer", "content": "I love rules."},
        {
            "role": "user",
            "content": [{"type": "input_image", "image_url": "x"}, {"type": "input_text", "text": "I love jazz."}],
        },
        {"type": "function_call", "call_id": "1", "name": "f", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "1", "output": "I love tools."},
        {"role": "assistant", "content": "I love helping."},
    ]
    assert tell(stores, "ada", items) == [("create", "I love jazz")]
    with pytest.raises(HttpResponseError, match="needs a role"):
        begin(stores, "ada", [{"content": "I love chess."}])


def test_search_is_static_without_items_and_contextual_with_them(stores):
    create(stores)
    tell(stores, "ada", "I am allergic to peanuts. I prefer green tea. I love sailing.")
    static = found(stores, "ada")
    assert (static[0], len(static)) == ("I am allergic to peanuts", 3)
    contextual = stores.search_memories("notes", scope="ada", items="Which tea do I like?").memories
    assert contextual[0].memory_item.content == "I prefer green tea"
    assert "chat_summary" in {each.memory_item.kind for each in contextual}
    assert found(stores, "ada", "Which tea?", options=MemorySearchOptions(max_memories=1)) == ["I prefer green tea"]


def test_a_search_carries_on_from_the_one_before_within_its_scope(stores):
    create(stores)
    tea = add(stores, "ada", "Drinks green tea")
    earlier = {"previous_search_id": stores.search_memories("notes", scope="ada", items="tea").search_id}
    add(stores, "ada", "Owns a kayak")
    assert found(stores, "ada", **earlier) == ["Drinks green tea"]
    assert found(stores, "ada", "kayak", **earlier) == ["Owns a kayak", "Drinks green tea"]
    assert found(stores, "bob", **earlier) == []
    stores.delete_memory("notes", tea.memory_id)
    assert found(stores, "ada", **earlier) == []


def test_usage_counts_what_was_read_embedded_and_given(stores):
    create(stores, chat_summary_enabled=False)
    # Four words and the model's two markers; a token for each four characters.
    usage = begin(stores, "ada", "I love green tea").result().usage
    assert (usage.embedding_tokens, usage.input_tokens, usage.output_tokens, usage.total_tokens) == (6, 4, 4, 8)
    usage = stores.search_memories("notes", scope="ada", items="tea").usage
    assert (usage.embedding_tokens, usage.input_tokens, usage.output_tokens) == (3, 1, 4)
    assert stores.search_memories("notes", scope="bob").usage.total_tokens == 0


def test_items_are_created_read_changed_and_deleted(stores):
    create(stores)
    made = {kind: add(stores, "ada", "Check the fuse", kind) for kind in ("user_profile", "chat_summary", "procedural")}
    for kind, item in made.items():
        assert (item.kind, item.scope) == (kind, "ada")
        assert list(stores.list_memories("notes", scope="ada", kind=kind)) == [item]
        assert stores.get_memory("notes", item.memory_id) == item
        changed = stores.update_memory("notes", item.memory_id, content="Check the plug")
        assert (changed.memory_id, changed.kind, changed.content) == (item.memory_id, kind, "Check the plug")
        assert stores.delete_memory("notes", item.memory_id).deleted
        with pytest.raises(ResourceNotFoundError):
            stores.get_memory("notes", item.memory_id)


def test_a_list_goes_on_while_its_items_are_deleted(api, stores):
    create(stores)
    ids = [add(stores, "ada", f"Note {number}").memory_id for number in range(5)]
    back = http(api).post(
        "/memory_stores/notes/items:list", params={"before": ids[0], "limit": 2}, json={"scope": "ada"}
    )
    assert [each["memory_id"] for each in answer(back)["data"]] == [ids[2], ids[1]]
    listed = stores.list_memories("notes", scope="ada", limit=2, order="asc")
    assert [stores.delete_memory("notes", each.memory_id).memory_id for each in listed] == ids


def test_the_details_steer_extraction(stores):
    create(stores, user_profile_details="Prioritise travel. Avoid sensitive data, such as age and precise location.")
    told = "I am 41 years old. I live in Rome. I have diabetes. I prefer window seats."
    assert tell(stores, "ada", told) == [("create", "I prefer window seats")]
    assert stores.get("notes")["favoured_topics"] == ["travel"]


def test_a_kind_that_is_switched_off_is_not_kept(stores):
    create(stores, user_profile_enabled=False, procedural_memory_enabled=False)
    assert [each.memory_item.kind for each in begin(stores, "ada", "I love jazz.").result().memory_operations] == [
        "chat_summary"
    ]
    with pytest.raises(HttpResponseError, match="keeps no memories"):
        add(stores, "ada", "Check the fuse", "procedural")


def test_memory_ends_with_its_time_to_live(api, stores):
    create(stores, default_ttl_seconds=timedelta(seconds=1))
    item = add(stores, "ada", "Owns a kayak")
    eventually(lambda: found(stores, "ada") == [])
    assert http(api).get(f"/memory_stores/notes/items/{item.memory_id}").status_code == 404


def test_scopes_are_isolated_by_default(api, stores):
    create(stores)
    create(stores, "other")
    register(api, "shop", store="notes")
    upsert(api, "crm:1")
    upsert(api, "crm:2")
    remember(api, "crm:1", "I love chess.", agent="shop")
    item = add(stores, "crm:1", "Owns a kayak")
    assert [found(stores, scope) for scope in ("crm:1", "crm:2", "1")] == [["Owns a kayak"], [], []]
    assert found(stores, "crm:1", name="other") == []
    with pytest.raises(ResourceNotFoundError):
        stores.get_memory("other", item.memory_id)


def test_scopes_of_a_source_follow_the_profile(api, stores):
    create(stores, metadata={"scope_source": "crm"})
    register(api, "shop", source="web", store="notes")
    upsert(api, "crm:1")
    upsert(api, "web:9")
    tell(stores, "1", "I love sailing.")
    remember(api, "9", "I love chess.", agent="shop")
    assert "sailing" in recalled(api, "9", agent="shop")
    (chess,) = (each for each in stores.list_memories("notes", scope="1") if each.content == "I love chess")
    assert stores.update_memory("notes", chess.memory_id, content="I love checkers").scope == "1"
    split_off(api, "web:9")
    assert found(stores, "1") == ["I love sailing"]
    assert "checkers" in recalled(api, "9", agent="shop")
    with pytest.raises(ResourceNotFoundError):
        stores.get_memory("notes", chess.memory_id)


def test_what_scopes_stand_for_cannot_change(stores):
    create(stores, metadata={"scope_source": "crm"})
    assert stores.update("notes", metadata={"team": "a"}).metadata == {"scope_source": "crm", "team": "a"}
    with pytest.raises(ResourceExistsError):
        stores.update("notes", metadata={"scope_source": "web"})
    with pytest.raises(HttpResponseError, match="private"):
        create(stores, "other", metadata={"scope_source": "~foundry-notes"})


def test_the_user_id_is_each_callers_own_scope(api, stores):
    create(stores)
    for_ada = new_key(api, "AGENT", agent="foundry-notes")
    for_ada.headers["Kithgraph-On-Behalf-Of"] = (ada := signed_in(api, "crm:1")).key
    assert tell(stock_client(for_ada), ME, "I love sailing.") == [("create", "I love sailing")]
    item = add(stores, ME, "Owns a kayak")
    assert found(stock_client(ada), ME) == ["I love sailing"]
    assert found(stores, ME) == found(stores, item.scope) == ["Owns a kayak"]
    assert [found(stock_client(each), ME) for each in (signed_in(api, "crm:2"), new_key(api, "READER"))] == [[], []]


@pytest.mark.parametrize("stranger", ["another tenant", "another person", "another store's agent"])
def test_a_stranger_reaches_no_item_or_update_by_its_id(server, api, stores, stranger):
    create(stores, metadata={"scope_source": "crm"})
    update = post_update(api, "1", "I love quetzals.", 0)
    (item,) = stores.list_memories("notes", scope="1", kind="user_profile")
    if stranger == "another tenant":
        create(stock_client(other := server.new_space()), metadata={"scope_source": "crm"})
    elif stranger == "another person":
        other = signed_in(api, "crm:2")
    else:
        other = new_key(api, "AGENT", agent=register(api, source="crm")["name"])
    client, path = http(other), f"/memory_stores/notes/items/{item.memory_id}"
    by_id = [poll(other, update), client.get(path), client.post(path, json={"content": "x"}), client.delete(path)]
    assert [each.status_code for each in by_id] == 4 * [404]
    verbs = (":search_memories", "/items:list", ":delete_scope")
    assert not any("quetzal" in client.post(f"/memory_stores/notes{verb}", json={"scope": "1"}).text for verb in verbs)
    assert stock_client(signed_in(api, "crm:1")).get_memory("notes", item.memory_id) == item


def test_an_agents_key_reaches_its_own_store(api, helper):
    remember(api, "crm:1", "I love sailing.")
    stores = stock_client(new_key(api, "AGENT", agent="helper"))
    assert found(stores, "crm:1", name="default") == ["I love sailing"]


def test_each_call_needs_the_scope_that_graphql_needs(api, stores):
    create(stores)
    reader, item = stock_client(new_key(api, "READER")), add(stores, "ada", "Owns a kayak")
    writes = [
        lambda: create(reader, "more"),
        lambda: reader.update("notes", description="x"),
        lambda: reader.delete("notes"),
        lambda: begin(reader, "ada", "Hi"),
        lambda: add(reader, "ada", "x"),
        lambda: reader.update_memory("notes", item.memory_id, content="x"),
        lambda: reader.delete_memory("notes", item.memory_id),
        lambda: reader.delete_scope("notes", scope="ada"),
    ]
    for write in writes:
        with pytest.raises(HttpResponseError) as refused:
            write()
        assert (refused.value.status_code, refused.value.error.code) == (403, "forbidden")
    assert found(reader, "ada") == ["Owns a kayak"]
    with pytest.raises(ClientAuthenticationError, match="not known"):
        stock_client(Client(api.url, "nope")).get("notes")


def test_deleting_a_scope_erases_its_words_and_its_waiting_update(api, stores, cypher):
    create(stores)
    tell(stores, "ada", "I love pangolins.")
    add(stores, "bob", "Owns a kayak")
    waiting = post_update(api, "ada", "I also draw pangolins.", 60)
    assert stores.delete_scope("notes", scope="ada").deleted
    assert (stored_anywhere(cypher, "pangolin"), poll(api, waiting).status_code) == ([], 404)
    assert found(stores, "bob") == ["Owns a kayak"]


def test_deleting_a_store_leaves_nothing_for_its_namesake(api, stores, cypher):
    create(stores)
    create(stores, "other")
    tell(stores, "axolotl-fan", "I love axolotls.")
    post_update(api, "bob", "I keep an axolotl.", 60)
    add(stores, "cy", "Draws axolotls")
    add(stores, "cy", "Owns a kayak", name="other")
    stores.delete("notes")
    assert stored_anywhere(cypher, "axolotl") == []
    create(stores)
    assert (found(stores, "cy"), found(stores, "cy", name="other")) == ([], ["Owns a kayak"])


def test_a_store_that_other_agents_use_is_not_deleted(api, stores):
    create(stores)
    register(api, "shop", store="notes")
    add(stores, "ada", "Owns a kayak")
    with pytest.raises(ResourceExistsError, match="shop"):
        stores.delete("notes")
    assert found(stores, "ada") == ["Owns a kayak"]
