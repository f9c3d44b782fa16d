from tests.credentials import CALLER, holder, key_client, later
from tests.harness import Client
from tests.people import refusal, register, remember, upsert

CREATE = "mutation($name: String!) { createDataSpace(name: $name) { key } }"
DELETE = "mutation($name: String!) { deleteDataSpace(name: $name) }"
AGENTS = "{ agents { name } }"


def test_an_admin_lists_every_space_and_a_tenant_only_its_own(server, api):
    assert {"default", api.space} <= {each["name"] for each in server.admin("{ dataSpaces { name } }")}
    assert api("{ dataSpaces { name } }") == [{"name": api.space}]


def test_a_tenant_cannot_manage_spaces(server, api):
    other = server.new_space()
    assert refusal(api, DELETE, name=other.space).code == refusal(api, CREATE, name="new").code == "FORBIDDEN"


def test_only_an_admin_of_the_default_space_manages_spaces(server):
    for options in ({"role": "STEWARD", "scopes": ["ADMINISTER"]}, {"role": "ADMIN", "scopes": ["AUDIT"]}):
        assert refusal(key_client(server.admin, **options), CREATE, name="new").code == "FORBIDDEN"


def test_a_new_spaces_key_is_no_wider_than_its_makers(server, api):
    maker = key_client(server.admin, role="ADMIN", scopes=["ADMINISTER"], expiresAt=later(days=1))
    first, own = holder(api, maker(CREATE, name=f"{api.space}-2")["key"]), maker(CALLER)
    assert (first["scopes"], first["expiresAt"]) == (own["scopes"], own["expiresAt"])


def test_a_taken_name_gives_no_key(server, api):
    assert refusal(server.admin, CREATE, name=api.space).code == "CONFLICT"


def test_the_default_space_cannot_be_deleted(server):
    assert refusal(server.admin, DELETE, name="default").code == "INVALID_INPUT"


def test_deleting_a_space_removes_its_nodes_and_keys_and_nothing_else(server, api, cypher):
    other = server.new_space()
    for client in (api, other):
        register(client)
        upsert(client, "crm:1"), upsert(client, "web:1")
        remember(client, "crm:1", "I love sailing.", conversation="c")
    ((id,),) = cypher("MATCH (space:DataSpace {name: $name}) RETURN space.id", name=api.space)

    assert server.admin(DELETE, name=api.space)

    assert not cypher("MATCH (n) WHERE n.key STARTS WITH $id OR n.space = $id OR n.id = $id RETURN n", id=id)
    assert refusal(api, AGENTS).code == "UNAUTHENTICATED"
    assert other('{ conversation(id: "c") { id } }')


def test_a_revoked_key_stops_working(api):
    made = api('mutation { createApiKey(name: "frontend") { id key } }')
    frontend = Client(api.url, made["key"])
    assert frontend(AGENTS) == []
    assert api("mutation($id: ID!) { revokeApiKey(id: $id) }", id=made["id"])
    assert refusal(frontend, AGENTS).code == "UNAUTHENTICATED"


def test_a_key_is_stored_only_as_a_hash(api, cypher):
    assert api.key not in str([dict(row["key"]) for row in cypher("MATCH (key:ApiKey) RETURN key")])


def test_the_command_line_makes_a_key_for_its_space(server, api):
    register(api)
    key = server.command("keys", "create", space=api.space).stdout.strip()
    assert Client(api.url, key)(AGENTS) == [{"name": "helper"}]


def test_a_command_names_an_unknown_space(server):
    done = server.command("keys", "list", space="nowhere")
    assert (done.returncode, "nowhere" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
