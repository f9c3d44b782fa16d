"""A person's timeline."""

from collections.abc import Awaitable
from datetime import datetime
from typing import Annotated

from strawberry import Parent

from ...model import finding
from ...model.finding import TimelineFilter, TimelineKind
from ...model.paging import Page, Paging
from ...model.profiles import Profile
from .connections import After, Connection, First
from .engagements.records import Engagement
from .fields import about, argument, build, enum, output, resolver
from .memory.conversations import Conversation
from .request import Info

enum(TimelineKind, "What happened.", CONVERSATION="A conversation began.", ENGAGEMENT="An engagement occurred.")


@output
class TimelineEntry:
    """One thing in a person's history."""

    kind: TimelineKind = about("Which of the two it is.")
    at: datetime = about("When the conversation began, or the engagement occurred.")
    conversation: Conversation | None = about("The conversation, if it is one.")
    engagement: Engagement | None = about("The engagement, if it is one.")


@output
class HasTimeline:
    @resolver(Connection[TimelineEntry])
    def timeline(
        self,
        profile: Parent[Profile],
        info: Info,
        kinds: Annotated[list[TimelineKind] | None, argument("Both by default; with `types`, engagements.")] = None,
        types: Annotated[list[str] | None, argument("Only engagements of these types.")] = None,
        since: Annotated[datetime | None, argument("Only from this time on.")] = None,
        until: Annotated[datetime | None, argument("Only before this time.")] = None,
        first: First = None,
        after: After = None,
    ) -> Awaitable[Page[finding.TimelineEntry]]:
        """Their conversations and engagements in one list, the latest first."""
        wanted = build(TimelineFilter, kinds=kinds, types=types, since=since, until=until)
        read = info.context.engine.finding.timelines
        return info.context.load(read, profile.individual_ids, wanted, Paging.of(first, after))
