"""Followers of the feed and its retention, with several workers in this process on the server's database."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from kithgraph.engine.events.following import Following
from kithgraph.engine.events.reader import Reader
from kithgraph.engine.events.upkeep import Upkeep
from kithgraph.graph.database import Database
from kithgraph.graph.events import followers
from kithgraph.model.base import now
from kithgraph.model.events import EventKind
from tests.engine.events.calls import latest, page, said, say
from tests.people import refusal


@pytest.fixture
def space(api, helper, cypher):
    return cypher("MATCH (space:DataSpace {name: $name}) RETURN space.id", name=api.space)[0][0]


@pytest.fixture
def run(address):
    async def with_database(work):
        database = Database(address)
        try:
            async with asyncio.timeout(90):
                return await work(database)
        finally:
            await database.close()

    return lambda work: asyncio.run(with_database(work))


@asynccontextmanager
async def workers(database, count, name, handler):
    followings = [Following(database, Reader(database)) for _ in range(count)]
    jobs = [each.follow(name, handler, [EventKind.MESSAGE_ADDED]) for each in followings]
    tasks = [asyncio.create_task(each.run()) for each in followings]
    try:
        yield jobs
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def until(check):
    while not check():
        await asyncio.sleep(0.02)


def test_workers_take_turns_and_what_failed_is_handed_over_again(api, space, run):
    heard, inside, most, failures = [], [], [], [ValueError()]

    async def handle(batch):
        inside.append(batch)
        most.append(len(inside))
        await asyncio.sleep(0.15)
        inside.pop()
        if batch.events and failures:
            raise failures.pop()
        heard.extend(id for event in batch.events for id in event.message_ids)

    async def work(database):
        async with workers(database, 3, secrets.token_hex(4), handle) as jobs:
            for job in jobs:
                await job.start(space)
            for n in range(8):
                await asyncio.to_thread(say, api, "crm:1", str(n))
            await until(lambda: len(heard) >= 8)

    say(api, "crm:1", "earlier")
    run(work)
    assert (heard, max(most), failures) == (list("01234567"), 1, [])


def test_a_dead_workers_lease_is_taken_over_and_its_late_word_does_not_count(api, space, run):
    name, heard = secrets.token_hex(4), []

    async def handle(batch):
        heard.extend(id for event in batch.events for id in event.message_ids)

    async def work(database):
        await followers.start(database, space, name, "", 0)
        say(api, "crm:1", "a")
        (key,) = (await followers.due(database, [name]))[1]
        stale = await followers.claim(database, key, 0.2)
        async with workers(database, 1, name, handle) as (job,):
            await job.start(space)
            await until(lambda: heard)
            await followers.release(database, stale)
            say(api, "crm:1", "b")
            await until(lambda: "b" in heard)

    run(work)
    assert heard == ["a", "b"]


def test_a_handler_is_woken_when_it_asked_to_be(space, run):
    turns = []

    async def handle(batch):
        turns.append(now())
        return turns[0] + timedelta(seconds=0.3) if len(turns) == 1 else None

    async def work(database):
        async with workers(database, 1, secrets.token_hex(4), handle) as (job,):
            await job.start(space)
            await until(lambda: len(turns) == 2)

    run(work)
    assert turns[1] >= turns[0] + timedelta(seconds=0.3)


def test_old_events_expire_once_every_follower_has_them_and_an_old_cursor_is_refused(api, space, run, cypher):
    def keep_up():
        run(lambda database: Upkeep(database, timedelta(days=30)).round())

    before = latest(api)
    run(lambda database: followers.start(database, space, "absent", "", 0))
    say(api, "crm:1", "old")
    between = latest(api)
    cypher("MATCH (event:Event {space: $space}) WHERE event.position > 0 SET event.at = 1", space=space)
    say(api, "crm:1", "new")
    keep_up()
    assert said(api, after=before) == ["old", "new"]

    run(lambda database: followers.stop(database, space, "absent", ""))
    keep_up()

    assert said(api) == said(api, after=between) == said(api, person="crm:1") == ["new"]
    assert refusal(page, api, after=before).code == refusal(page, api, after=before, person="crm:1").code
    assert refusal(page, api, after=before).code == "CURSOR_EXPIRED"
    assert cypher("MATCH (event:Event {space: $space, position: 1}) RETURN event", space=space) == []
