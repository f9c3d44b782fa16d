import pytest

from tests.credentials import CALLER, CREATE_KEY, REVOKE_KEY, holder, key_client, later, send
from tests.people import eventually, refusal, register

KEYS = "{ apiKeys { id name lastUsedAt } }"
ROTATE = """mutation($id: ID!, $grace: Int! = 0) {
  rotateApiKey(id: $id, graceSeconds: $grace) { id key role scopes agent expiresAt addresses rateLimit }
}"""
LIMIT = "mutation($id: ID!, $limit: Int) { limitApiKey(id: $id, rateLimit: $limit) { rateLimit } }"


def test_a_key_only_reads_unless_told_otherwise(api):
    caller = key_client(api)(CALLER)
    assert (caller["role"], caller["scopes"], caller["space"]) == (
        "READER",
        ["KNOWLEDGE_READ", "MEMORY_READ", "PROFILES_READ"],
        api.space,
    )


def test_scopes_replace_the_defaults_of_the_role(api):
    assert key_client(api, role="STEWARD", scopes=["AUDIT"])(CALLER)["scopes"] == ["AUDIT"]


def test_an_agents_key_names_its_agent(api):
    register(api)
    caller = key_client(api, agent="helper")(CALLER)
    assert (caller["role"], caller["agent"]) == ("AGENT", "helper")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"role": "AGENT"}, "INVALID_INPUT"),
        ({"agent": "nobody"}, "NOT_FOUND"),
        ({"role": "END_USER"}, "INVALID_INPUT"),
        ({"expiresAt": "2020-01-01T00:00:00Z"}, "INVALID_INPUT"),
        ({"addresses": ["office"]}, "INVALID_INPUT"),
        ({"addresses": []}, "INVALID_INPUT"),
        ({"scopes": []}, "INVALID_INPUT"),
        ({"rateLimit": 0}, "INVALID_INPUT"),
    ],
)
def test_a_key_that_makes_no_sense_is_refused(api, options, code):
    assert (refusal(api, CREATE_KEY, **options).code, len(api(KEYS))) == (code, 1)


def test_managing_keys_needs_its_scope(api):
    steward = key_client(api, role="STEWARD")
    for query in (KEYS, CREATE_KEY, ROTATE, LIMIT, REVOKE_KEY):
        assert refusal(steward, query, id=steward.id).code == "FORBIDDEN"


@pytest.fixture
def bounded(api):
    register(api), register(api, "other")
    bounds = {"expiresAt": later(hours=1), "addresses": ["127.0.0.0/24"], "rateLimit": 500}
    return key_client(api, agent="helper", scopes=["ADMINISTER", "MEMORY_READ"], **bounds)


def test_nobody_grants_more_than_they_hold(bounded):
    wider = {
        "role": "READER",
        "scopes": ["MEMORY_WRITE"],
        "agent": "other",
        "expiresAt": later(hours=2),
        "addresses": ["127.0.0.1", "127.0.0.0/8"],
        "rateLimit": 501,
    }
    for field, value in wider.items():
        refused = refusal(bounded, CREATE_KEY, **{field: value})
        assert (refused.code, refused.field) == ("FORBIDDEN", field)


def test_a_new_key_inherits_its_makers_bounds(bounded):
    made = bounded(CREATE_KEY)
    assert (made["agent"], made["scopes"], made["addresses"], made["rateLimit"], made["expiresAt"]) == (
        *("helper", ["MEMORY_READ"], ["127.0.0.0/24"], 500),
        bounded(CALLER)["expiresAt"],
    )


def test_a_narrow_key_cannot_take_over_a_wider_one_or_lift_its_own_limit(api, bounded):
    admin = api(CALLER)["id"]
    for query, id in ((ROTATE, admin), (REVOKE_KEY, admin), (LIMIT, admin), (LIMIT, bounded.id)):
        assert refusal(bounded, query, id=id).code == "FORBIDDEN"


def test_another_spaces_key_looks_unknown(server, api):
    other, id = server.new_space(), api(CALLER)["id"]
    assert (other(REVOKE_KEY, id=id), refusal(other, ROTATE, id=id).code) == (False, "NOT_FOUND")


def test_a_key_works_only_from_its_addresses(api):
    assert holder(api, key_client(api, addresses=["2001:db8::/32", "127.0.0.0/8"]).key)
    assert not holder(api, key_client(api, addresses=["192.0.2.0/24"]).key, X_Forwarded_For="192.0.2.1")


def test_rotation_keeps_the_rights_and_ends_the_old_key(api):
    old = api(CREATE_KEY, role="STEWARD", scopes=["AUDIT"], expiresAt=later(days=1), rateLimit=99)
    new = api(ROTATE, id=old["id"])
    assert new | {"id": old["id"], "key": old["key"]} == old
    assert (holder(api, old["key"]), holder(api, new["key"])["id"]) == (None, new["id"])


def test_a_rotated_key_lasts_until_its_grace_period_ends(api):
    patient, hasty = key_client(api), key_client(api)
    api(ROTATE, id=patient.id, grace=3600), api(ROTATE, id=hasty.id, grace=1)
    eventually(lambda: not holder(api, hasty.key))
    assert holder(api, patient.key)


def test_a_keys_last_use_is_recorded(api):
    used, unused = key_client(api), key_client(api)
    used(CALLER)
    eventually(lambda: any(key["id"] == used.id and key["lastUsedAt"] for key in api(KEYS)))
    assert [key["lastUsedAt"] for key in api(KEYS) if key["id"] == unused.id] == [None]


def test_a_key_over_its_rate_limit_is_told_when_to_return_and_others_go_on(api):
    limited = key_client(api, rateLimit=2)
    responses = [send(api, limited.key) for _ in range(3)]
    error = responses[2].json()["errors"][0]["extensions"]
    assert [each.status_code for each in responses] == [200, 200, 429]
    assert (error["code"], error["retryable"]) == ("RATE_LIMITED", True)
    assert 1 <= int(responses[2].headers["Retry-After"]) <= 30
    assert api(LIMIT, id=limited.id) == {"rateLimit": None}
    assert limited(CALLER)


def test_an_unusable_idempotency_key_gives_400(api):
    assert send(api, api.key, Idempotency_Key="k" * 257).status_code == 400


def test_a_repeated_request_makes_one_key(api):
    for _ in range(2):
        send(api, api.key, 'mutation { createApiKey(name: "once") { id } }', Idempotency_Key="k")
    assert [key["name"] for key in api(KEYS)] == ["admin", "once"]


def test_the_command_line_makes_and_rotates_a_key_and_the_server_follows(server, api):
    register(api)
    options = "--agent", "helper", "--scope", "memory_read", "--days", "1", "--address", "127.0.0.1"
    old = server.command("keys", "create", "bot", *options, space=api.space).stdout.strip()
    caller = holder(api, old)
    assert (caller["name"], caller["agent"], caller["scopes"]) == ("bot", "helper", ["MEMORY_READ"])
    new = server.command("keys", "rotate", caller["id"], space=api.space).stdout.strip()
    eventually(lambda: not holder(api, old))
    assert holder(api, new)["expiresAt"] == caller["expiresAt"]
