"""What needs a worker of its own: other settings, other client addresses, or a second cache."""

import asyncio

import pytest

from kithgraph.engine.access import Access
from kithgraph.engine.catalogs import Catalogs
from kithgraph.engine.settings import Settings
from kithgraph.graph.database import Database
from kithgraph.model.errors import RateLimited, Unauthenticated
from tests.credentials import CREATE_TOKEN, REVOKE_KEY, key_client
from tests.people import eventually


@pytest.fixture
def worker(address):
    """Makes a worker, as a function that authenticates and gives the caller or the error's class."""
    database = Database(address)

    def make(**settings):
        access = Access(database, Settings(**settings), Catalogs(database))

        def authenticate(secret, **options):
            try:
                return runner.run(access.authenticate(secret, **options))
            except (Unauthenticated, RateLimited) as error:
                return type(error)

        return authenticate

    with asyncio.Runner() as runner:
        yield make
        runner.run(database.close())


def test_revocation_reaches_another_worker_with_the_keys_tokens(api, worker):
    authenticate, key = worker(), key_client(api, role="ADMIN")
    secrets = key.key, key(CREATE_TOKEN, individualId="crm:1")["token"]
    assert [authenticate(secret).space.name for secret in secrets] == [api.space] * 2
    api(REVOKE_KEY, id=key.id)
    eventually(lambda: all(authenticate(secret) is Unauthenticated for secret in secrets))


def test_failures_are_limited_by_address_and_valid_keys_still_pass(api, worker):
    authenticate = worker()
    outcomes = [authenticate("wrong", address=f"2001:db8::{n + 1:x}") for n in range(200)]
    assert (outcomes[0], RateLimited in outcomes) == (Unauthenticated, True)
    assert authenticate("wrong", address="192.0.2.1") is Unauthenticated
    assert authenticate(api.key, address="2001:db8::1").space.name == api.space


def test_a_persons_tokens_share_one_rate_limit(api, worker):
    authenticate = worker(user_rate_limit=1)
    tokens = [api(CREATE_TOKEN, individualId=id)["token"] for id in ("crm:1", "crm:1", "crm:2")]
    assert [authenticate(token) is RateLimited for token in tokens] == [False, True, False]


def test_an_address_range_is_checked_on_every_request(api, worker):
    authenticate, key = worker(), key_client(api, addresses=["192.0.2.0/24"]).key
    addresses = "192.0.2.1", "::ffff:192.0.2.1", "198.51.100.1", "2001:db8::1", "unknown", None
    assert [authenticate(key, address=each) is Unauthenticated for each in addresses] == [False] * 2 + [True] * 4


def test_a_token_ends_when_the_environments_key_changes(server, worker):
    token = server.admin(CREATE_TOKEN, individualId="crm:1")["token"]
    assert worker(admin_key=server.admin_key)(token).person == "crm:1"
    assert worker(admin_key="another")(token) is Unauthenticated


def test_a_token_is_held_to_its_makers_policy_as_well_as_its_own(api, worker):
    api("""mutation { saveProtection(settings: {
      reader: {hiddenFields: ["emails"], sources: ["crm", "web"]}, endUser: {hiddenFields: ["phones"], sources: ["crm"]}
    }) { masks } }""")
    authenticate, reader = worker(), key_client(api, scopes=["TOKENS", "PROFILES_READ"])
    policies = [authenticate(maker(CREATE_TOKEN, individualId="crm:1")["token"]).policy for maker in (api, reader)]
    assert [set(each.hidden_fields) for each in policies] == [{"phones"}, {"phones", "emails"}]
    assert [each.sources for each in policies] == [("crm",), ("crm",)]
