import itertools

from kithgraph.graph.backup.connection import connect
from tests.harness import Refused
from tests.people import eventually, recalled, register, remember


def test_during_a_backup_writes_are_told_to_retry_and_reads_go_on(api, address):
    register(api)
    remember(api, "1", "I prefer quiet hotels.")
    owners = itertools.count(2)

    def outcome():
        try:
            return remember(api, str(next(owners)), "Hello", wait=False) and "stored"
        except Refused as refused:
            return refused.code

    with connect(address) as connection, connection.claim("backup"):
        eventually(lambda: outcome() == "UNAVAILABLE")
        assert "quiet hotels" in recalled(api, "1", query="Which hotel?")
    assert outcome() == "stored"
