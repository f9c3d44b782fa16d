"""What a person has said and done."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from starlette.responses import Response

from ....model.editing import InsightFilter
from ....model.errors import NotFound
from ....model.finding import TimelineEntry, TimelineFilter
from ....model.insights import Insight, InsightType
from ....model.paging import MAX_PAGE_SIZE, Page, Paging
from ....model.profiles import Profile
from ..visit import Visit, page

SHOWN = 40
QUOTES = 2
AROUND = 70
MESSAGES = 200
_DATED = re.compile(r"^\[[\d-]+\] ")
_TYPES = tuple(type for type in InsightType if type is not InsightType.SUMMARY)


class Quote(NamedTuple):
    conversation_id: str
    before: str
    words: str
    after: str


class Known(NamedTuple):
    insight: Insight
    store: str
    quotes: list[Quote]
    # What it replaced, the latest first.
    earlier: list[Insight]


class Insights(NamedTuple):
    current: list[Known]
    # Those that have lapsed or been taken back, with nothing in their place.
    ended: list[Known]
    more: int


class Timeline(NamedTuple):
    entries: Page[TimelineEntry]
    # By conversation id.
    summaries: dict[str, str | None]


def _earlier(insight: Insight, replaced: dict[str, list[Insight]]) -> list[Insight]:
    found = [insight]
    for each in found:
        found += (older for id in each.statement_ids for older in replaced.pop(id, ()))
    return sorted(found[1:], key=lambda each: each.valid_from, reverse=True)


async def insights(visit: Visit, ids: Sequence[str], only: str | None = None) -> Insights:
    """The most important first, and then the latest. Each store's are apart, as they are for agents."""
    engine, caller, found = visit.engine, visit.caller, list[Known]()
    for store in [only] if only else [each.name for each in await engine.catalogs.stores(caller)]:
        wanted = InsightFilter(store=store, history=True, types=_TYPES)
        (held,) = await engine.insights.of(caller, [ids], wanted, Paging(100 * MAX_PAGE_SIZE))
        replaced: dict[str, list[Insight]] = {}
        for each in held.nodes:
            replaced.setdefault(each.superseded_by or "", []).append(each)
        found += [Known(each, store, [], _earlier(each, replaced)) for each in replaced.pop("", ())]
    found.sort(
        key=lambda it: (it.insight.active, it.insight.statement.critical, it.insight.pinned, it.insight.valid_from)
    )
    listed = found[::-1][: MAX_PAGE_SIZE if visit.text("insights") else SHOWN]
    cited = [each.insight.citations[-QUOTES:] for each in listed]
    quoted = await engine.walk.messages(caller, [[citation.turn_key for citation in some] for some in cited])
    for known, citations, messages in zip(listed, cited, quoted, strict=True):
        for message in {each.key: each for each in messages}.values():
            span, text = next(each for each in citations if each.turn_key == message.key), message.content
            before, after = text[: span.start], text[span.end :]
            before = before if len(before) <= AROUND else f"…{before[-AROUND:].partition(' ')[2]}"
            after = after if len(after) <= AROUND else f"{after[:AROUND].rpartition(' ')[0]}…"
            known.quotes.append(Quote(message.conversation_id, before, text[span.start : span.end], after))
    current, ended = ([each for each in listed if each.insight.active is active] for active in (True, False))
    return Insights(current, ended, len(found) - len(listed))


async def timeline(visit: Visit, profile: Profile, count: int) -> Timeline:
    entries = await visit.engine.finding.timeline(visit.caller, profile.id, TimelineFilter(), visit.paging(count))
    chats = [each.conversation for each in entries.nodes if each.conversation]
    summaries = await visit.engine.insights.summaries(visit.caller, [(it.individual_ids, it.id, None) for it in chats])
    return Timeline(
        entries, {chat.id: summary and _DATED.sub("", summary) for chat, summary in zip(chats, summaries, strict=True)}
    )


async def conversation(visit: Visit) -> Response:
    walk, caller = visit.engine.walk, visit.caller
    (found,) = await walk.conversation(caller, [(visit.raw("id"), visit.raw("person") or None)])
    if found is None:
        raise NotFound("There is no such conversation.", "It may have been erased, or have passed its retention.")
    (sessions,) = await walk.sessions(caller, [(found.key, found.individual_ids)], visit.paging(10))
    pages = await walk.session_messages(caller, [each.key for each in sessions.nodes], Paging(MESSAGES))
    return visit.show("people/conversation.html", conversation=found, sessions=sessions, messages=pages)


routes = [page("/conversation", conversation)]
