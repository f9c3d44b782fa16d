"""An import leaves the graph that live writes would, whoever else is in it or comes meanwhile."""

import asyncio

import pytest

from benchmarks.people import generate
from kithgraph.engine.engine import open_engine
from kithgraph.engine.files import read_records, read_table
from kithgraph.engine.identity import batches
from kithgraph.engine.settings import Settings
from kithgraph.graph.identity.locks import enter, lock_neighbourhood
from kithgraph.model.frame import records_of
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset
from tests.engine.identity.calls import PHONE, groups, overused


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Two sources that know some of the same people. Only together do they overuse a phone number."""
    monkeypatch.setattr(batches, "BATCH_SIZE", 100)
    people = generate(450, seed=6).drop("entity")
    people[[*range(0, 380, 60), *range(380, 450, 10)], "phone"] = PHONE
    people[:380].write_csv(tmp_path / "crm.csv")
    people[380:].write_csv(tmp_path / "web.csv")
    return {name: read_records(read_table(tmp_path / f"{name}.csv"), name) for name in ("crm", "web")}


def with_identity(server, work):
    async def run():
        async with open_engine(Settings(home=server.home, neo4j_uri=None)) as engine:
            return await work(engine.identity, engine.access.local_caller)

    return asyncio.run(run())


def test_keys_and_edges_are_those_of_one_live_write(server, api, files):
    sent = list(records_of(files["crm"].frame))

    async def stored(identity, caller):
        async def read(tx):
            version, held, _ = await enter(tx, caller.space.id, (), [record.id for record in sent])
            found = await lock_neighbourhood(tx, caller.space.id, version, held)
            return {id: (len(held[id].hashes), set(member.ties)) for id, member in found.members.items()}

        return await identity._database.transact(read)

    async def both_ways(identity, caller_in):
        importer, writer = await caller_in(api.space), await caller_in(server.new_space().space)
        await identity.importing.load(importer, "crm", files["crm"])
        await identity.records.upsert(writer, sent)
        return await stored(identity, importer), await stored(identity, writer)

    imported, written = with_identity(server, both_ways)
    assert imported == written
    assert {tie.type for _, ties in imported.values() for tie in ties} == {"MATCHES", "REFUSED", "SUGGESTED"}


@pytest.mark.parametrize("when", ["before", "meanwhile"])
def test_records_from_elsewhere_are_met(server, api, files, monkeypatch, when):
    ours, theirs = (list(records_of(files[name].frame)) for name in ("crm", "web"))

    async def load(identity, caller_in):
        caller, write = await caller_in(api.space), batches.Batches._write_as_resolved
        calls = iter(range(100))

        async def write_after_another(*arguments):
            if next(calls) == 2:
                await identity.records.upsert(caller, theirs)
            return await write(*arguments)

        if when == "before":
            await identity.records.upsert(caller, theirs)
        else:
            monkeypatch.setattr(batches.Batches, "_write_as_resolved", write_after_another)
        return await identity.importing.load(caller, "crm", files["crm"])

    assert with_identity(server, load).created == len(ours)
    matcher = Matcher(default_ruleset())
    fresh = matcher.resolve(ours + theirs)
    assert groups(api) == fresh.groups
    assert [each["records"] for each in overused(api)] == list(fresh.overused.values()) == [14]
    assert not matcher.overused(ours)
