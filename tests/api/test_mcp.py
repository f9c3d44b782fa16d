import asyncio
import json
import subprocess
from pathlib import Path

import httpx
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, StdioServerParameters

from tests.harness import KITHGRAPH
from tests.interfaces import Mcp, bearer, run_page
from tests.library import RETURNS, collection, save
from tests.people import new_key, recalled, register, remember, signed_in, transcript, upsert

# Each tool as callers know it. After a change, `python -m tests.api.test_mcp` writes it again, unless it breaks them.
SNAPSHOT = Path(__file__).with_name("mcp_tools.json")
READING = {"get_context", "search_memory", "look_up_profile", "read_data_graph", "search_knowledge"}
ADA = {"agent": "helper", "owner_id": "crm:1"}


def contract(schema):
    """Without the wording, which may change freely."""
    if not isinstance(schema, dict):
        return schema
    kept = {name: contract(value) for name, value in schema.items() if name not in ("description", "properties")}
    inner = {name: contract(each) for name, each in schema.get("properties", {}).items()}
    # Which names there are depends on the data space.
    if "maxLength" in kept:
        kept.pop("enum", None)
    return kept | ({"properties": inner} if inner else {})


def contracts():
    from kithgraph.api.mcp.server import TOOLS
    from kithgraph.api.tools.schemas import input_schema, output_schema

    return {
        name: {
            "version": tool.version,
            "input": contract(input_schema(tool.arguments, frozenset())),
            "output": contract(output_schema(tool.answer)),
        }
        for name, tool in TOOLS.items()
    }


def breaks(old, new, place, is_input):
    """An input may gain optional properties, and an output any."""
    if new is None:
        yield f"{place} is gone"
        return
    before, after = set(old.get("required", ())), set(new.get("required", ()))
    yield from (
        f"{place}.{name} changed whether it is required" for name in (after - before if is_input else before - after)
    )
    for name, inner in old.get("properties", {}).items():
        yield from breaks(inner, new.get("properties", {}).get(name), f"{place}.{name}", is_input)
    if "items" in old:
        yield from breaks(old["items"], new.get("items"), f"{place}[]", is_input)
    rest = {*old, *new} - {"properties", "required", "items"}
    yield from (f"{place} changed its {keyword}" for keyword in rest if old.get(keyword) != new.get(keyword))


def faults(old, new):
    for name, was in old.items():
        now = new.get(name, {})
        for side in ("input", "output"):
            yield from breaks(was[side], now.get(side), f"{name}.{side}", side == "input")
        if now and now != was and now["version"] <= was["version"]:
            yield f"{name} changed without a new version"


@pytest.fixture
def two_people(api, helper):
    upsert(api, "crm:1")
    upsert(api, "crm:2", "Bob", "Marsh", "bob@example.org")
    remember(api, "crm:1", "I love kayaking.", conversation="ada")
    remember(api, "crm:2", "I love falconry.", conversation="bob")


def test_the_tools_keep_their_contract(api):
    snapshot = json.loads(SNAPSHOT.read_text())
    served = {
        name: {
            "version": tool.meta["kithgraph/version"],
            "input": contract(tool.input_schema),
            "output": contract(tool.output_schema),
        }
        for name, tool in Mcp(api).tools().items()
    }
    assert list(faults(snapshot, served)) == []
    assert served == snapshot


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda tool: tool["input"]["properties"].pop("query"), "query is gone"),
        (lambda tool: tool["input"]["required"].append("query"), "required"),
        (lambda tool: tool["output"]["properties"]["tokens"].update(type="string"), "changed its type"),
        (lambda tool: tool["input"]["properties"].update(more={}), "without a new version"),
    ],
)
def test_the_contract_check_notices_a_change(change, fault):
    old, new = json.loads(SNAPSHOT.read_text()), json.loads(SNAPSHOT.read_text())
    change(new["get_context"])
    assert fault in next(faults(old, new))


def test_every_tool_and_argument_is_described(api, helper):
    tools = Mcp(api).tools()
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
        assert all([tool.description, *(each["description"] for each in tool.input_schema["properties"].values())])
    assert tools["get_context"].input_schema["properties"]["agent"]["enum"] == ["helper"]
    assert [name for name, tool in tools.items() if tool.annotations.destructive_hint] == ["forget"]


def test_the_page_runs(api, monkeypatch):
    register(api, "support")
    assert "aisle" in run_page("mcp.md", api, monkeypatch)["context"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_discovery_needs_a_key(server, headers):
    answer = httpx.post(f"{server.url}/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}, headers=headers)
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    ("role", "more"),
    [
        ("READER", set()),
        ("AGENT", {"remember", "forget", "save_messages"}),
        ("STEWARD", {"remember", "forget", "find_people", "explain_match"}),
    ],
)
def test_a_key_sees_only_the_tools_that_it_may_use(api, helper, role, more):
    key = new_key(api, role, agent="helper" if role == "AGENT" else None)
    assert set(Mcp(key).tools()) == READING | more


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_tool_that_is_not_offered_cannot_be_called(api, helper, mode):
    with pytest.raises(MCPError, match="Its tools are: get_context"):
        Mcp(new_key(api, "READER"), mode).result("remember", **ADA, text="Keeps bees")
    assert recalled(api, "crm:1") == ""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_memory_is_stored_found_and_forgotten(api, helper, mode):
    mcp = Mcp(new_key(api, "AGENT", agent="helper"), mode)
    mcp("remember", owner_id="crm:1", text="Keeps bees", kind="FACT")
    assert "Keeps bees" in mcp.result("get_context", owner_id="crm:1").content[0].text
    (found,) = mcp("search_memory", owner_id="crm:1", query="bees")["memories"]
    mcp("forget", owner_id="crm:1", memory_id=found["memory_id"])
    assert "Nothing is known" in mcp.result("get_context", owner_id="crm:1").content[0].text


@pytest.mark.parametrize("binding", ["token", "on behalf", "headers"])
def test_a_model_cannot_choose_a_person_that_is_fixed(api, two_people, binding):
    if binding == "token":
        mcp = Mcp(signed_in(api, "crm:1"), Agent="helper")
    elif binding == "headers":
        mcp = Mcp(api, Agent="helper", Owner="crm:1")
    else:
        mcp = Mcp(new_key(api, "AGENT", agent="helper"), **{"On-Behalf-Of": signed_in(api, "crm:1").key})
    tools = mcp.tools()
    offered = {name for tool in tools.values() for name in tool.input_schema["properties"]}
    assert offered.isdisjoint({"agent", "owner_id", "profile_id"})
    assert tools.keys().isdisjoint({"find_people", "explain_match"})
    assert "kayaking" in mcp("get_context")["text"]
    assert mcp("look_up_profile")["profile"]["fields"]["first_name"] == "Ada"
    for tool, arguments in [
        ("get_context", {"owner_id": "crm:2"}),
        ("get_context", {"agent": "other"}),
        ("look_up_profile", {"profile_id": "crm:2"}),
        ("read_data_graph", {"owner_id": "crm:2"}),
    ]:
        assert mcp.error(tool, **arguments)["code"] == "FORBIDDEN"
    assert "falconry" not in str(mcp.result("get_context", conversation_id="bob"))


def test_a_conversations_data_graph_is_no_way_round_a_fixed_person(api, two_people):
    remember(api, "crm:2", "I love falconry.", conversation="crm:1")
    assert "falconry" not in str(
        Mcp(api, Agent="helper", Owner="crm:1").result("read_data_graph", graph="AgenticConversation")
    )


def test_a_fixed_person_is_named_as_the_agent_knows_them(api):
    register(api, "shop", source="web")
    register(api, "desk", source="crm")
    Mcp(api, Agent="shop", Owner="zoë:1", Conversation="c")(
        "save_messages", messages=[{"role": "USER", "content": "Hi"}]
    )
    assert list(transcript(api, "c").values()) == [["Hi"]]
    user = Mcp(signed_in(api, "web:zoë:1"))
    user("remember", agent="shop", text="Keeps bees")
    assert "bees" in recalled(api, "zoë:1", agent="shop")
    assert "has none there" in user.error("get_context", agent="desk")["message"]


def test_a_restricted_handoff_holds_for_every_tool_in_a_fixed_conversation(api, two_people):
    register(api, "billing")
    remember(api, "crm:1", "My kayak invoice is wrong.", conversation="c", session="s")
    api('mutation { handOff(conversationId: "c", sessionId: "s", toAgent: "billing", restricted: true) { id } }')
    giver, taker = (Mcp(api, Agent=name, Owner="crm:1", Conversation="c") for name in ("helper", "billing"))
    assert "kayaking" in str(giver("search_memory", query="kayak"))
    found = str(taker("search_memory", query="kayak"))
    assert ("invoice" in found, "kayaking" in found) == (True, False)
    assert taker.error("read_data_graph")["code"] == "FORBIDDEN"


def test_a_header_never_widens_a_key(api, helper):
    register(api, "other")
    key = new_key(api, "AGENT", agent="helper")
    for pin, status in [({"Kithgraph-Agent": "other"}, 403), ({"Kithgraph-Owner": ""}, 400)]:
        assert httpx.post(f"{api.url}/mcp", json={}, headers=bearer(key) | pin).status_code == status


@pytest.mark.parametrize("header", ["Kithgraph-Owner", "Kithgraph-Conversation"])
def test_fixing_an_id_needs_a_fixed_agent(api, header):
    answer = httpx.post(f"{api.url}/mcp", json={}, headers=bearer(api) | {header: "42"})
    assert (answer.status_code, "needs a fixed agent" in answer.text) == (400, True)


def test_errors_say_what_to_do_next(api, two_people):
    mcp = Mcp(api)
    for tool, arguments, code, field in [
        ("get_context", {"agent": "helper"}, "INVALID_INPUT", "owner_id"),
        ("get_context", ADA | {"token_budget": "lots"}, "INVALID_INPUT", "token_budget"),
        ("get_context", ADA | {"conversation_id": "bob"}, "WRONG_OWNER", "conversation_id"),
        ("search_memory", ADA | {"query": "x", "since": "2024-01-01T00:00"}, "INVALID_INPUT", "since"),
        ("forget", ADA | {"memory_id": "none"}, "NOT_FOUND", "id"),
    ]:
        error = mcp.error(tool, **arguments)
        assert (error["code"], error["field"]) == (code, field)
        assert error["text"] == f"{code}: {error['message']}\nNext: {error['next']}"


def test_a_steward_finds_reads_and_compares_people(api, two_people):
    upsert(api, "web:1")
    mcp = Mcp(new_key(api, "STEWARD"))
    assert mcp("find_people", text="ada byrne")["people"][0]["profile"]["record_ids"] == ["crm:1", "web:1"]
    assert mcp("look_up_profile", profile_id="crm:9") == {"found": False}
    assert mcp("read_data_graph", profile_id="web:1")["document"]["firstName"] == "Ada"
    assert mcp("explain_match", record_id="crm:1", other_record_id="web:1")["path"] == ["crm:1", "web:1"]
    assert not mcp("explain_match", record_id="crm:1", other_record_id="crm:2")["same_profile"]


def test_knowledge_comes_with_its_source_or_says_that_there_is_none(api):
    collection(api, description="Help articles")
    save(api, "returns", RETURNS)
    offered = Mcp(api).tools()["search_knowledge"].input_schema["properties"]["collections"]
    assert (offered["items"]["enum"], "help: Help articles" in offered["description"]) == (["help"], True)
    passage = Mcp(api)("search_knowledge", query="How long do I have to return an item?")["passages"][0]
    assert ("30 days" in passage["text"], passage["source"]) == (True, "Returns > Sending an item back")
    assert "No document" in Mcp(api).result("search_knowledge", query="Moons of Jupiter").content[0].text


def test_the_command_serves_beside_a_running_server(server, api, two_people):
    arguments = ["mcp", "--agent", "helper", "--owner", "crm:1", "--space", api.space]

    async def talk():
        async with Client(StdioServerParameters(command=KITHGRAPH, args=arguments, env=server.environment)) as client:
            await client.call_tool("remember", {"text": "Keeps bees"})
            return (await client.list_tools()).tools, await client.call_tool("get_context", {})

    tools, context = asyncio.run(talk())
    assert {tool.name for tool in tools} == READING | {"remember", "forget", "save_messages"}
    assert "kayaking" in context.content[0].text
    assert "bees" in recalled(api, "crm:1")


def test_the_command_keeps_to_its_key_and_prints_only_messages(server, api):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    environment = server.environment | {"KITHGRAPH_KEY": new_key(api, "READER").key}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([KITHGRAPH, "mcp"], env=environment, **pipes) as process:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
            return "id" in message and json.loads(process.stdout.readline())

        assert send(id=1, method="initialize", params=hello)["result"]["serverInfo"]["name"] == "kithgraph"
        send(method="notifications/initialized")
        assert {tool["name"] for tool in send(id=2, method="tools/list")["result"]["tools"]} == READING
        assert (process.communicate(timeout=120)[0], process.returncode) == ("", 0)


if __name__ == "__main__":
    if broken := list(faults(json.loads(SNAPSHOT.read_text()), contracts())):
        raise SystemExit("\n".join(broken))
    SNAPSHOT.write_text(json.dumps(contracts(), indent=1) + "\n")
