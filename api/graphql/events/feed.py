"""The feed, read by cursor."""

from datetime import datetime
from typing import Annotated

from strawberry import ID, Parent

from ....model import events
from ....model.events import Cause, EventFilter, EventKind, Stretch
from ....model.paging import Paging, cursor_of
from ..connections import After, First, PageInfo
from ..fields import about, argument, build, enum, output, resolver
from ..request import Info

enum(
    EventKind,
    "What happened.",
    PROFILE_CHANGED="A record of these profiles was added, changed, corrected or deleted.",
    PROFILES_MERGED="Records of the previous profiles are now in one.",
    PROFILE_SPLIT="The previous profile's records are now in several.",
    PROFILE_REMOVED="A unified id went with the record that founded it. Any other records are under the new ids.",
    PROFILE_ERASED="Records of the previous profiles were erased. Any others are under the new ids.",
    DECISION_MADE="A steward made the decision with this id.",
    DECISION_UNDONE="The decision with this id was undone or replaced.",
    MESSAGE_ADDED="One write added these messages to a session.",
    HANDOFF="A conversation was handed over. The session and the agent are the receiver's.",
    SESSION_CLOSED="A session was closed or handed over.",
    INSIGHT_CHANGED="An insight or summary in the named memory store was found, added, corrected, pinned or deleted.",
    MEMORY_ERASED="Messages or insights were erased, and the records stay.",
    ENGAGEMENT_ADDED="Engagements of the named type were added or replaced.",
    ENGAGEMENT_REMOVED="Engagements of the named type were deleted, or passed to another record.",
    SEGMENT_ENTERED="A profile came to meet the named segment's condition.",
    SEGMENT_LEFT="A profile ceased to meet the named segment's condition.",
)
enum(
    Cause,
    "What brought it about.",
    RECORD="A record arrived or changed.",
    OVERUSED_VALUE="A value came to be held by too many people, or ceased to be.",
    DECISION="A steward's decision.",
    SIGN_IN="A visitor signed in.",
    DELETION="A record was deleted.",
    ERASURE="A record or its memory was erased.",
    RULES="New rules were published.",
    IMPORT="A file from the past was loaded.",
)

Kinds = Annotated[list[EventKind] | None, argument("Only these kinds.")]
Person = Annotated[ID | None, argument("Only those of the profile to which this record or unified id leads today.")]
InConversation = Annotated[ID | None, argument("Only those of this conversation.")]


@output
class Event:
    """An entry of the feed. It names what changed, and holds none of its content."""

    position: float = about("A whole number that grows with each event of the data space, and can outgrow an Int.")
    kind: EventKind = about("What happened.")
    cause: Cause | None = about("What brought it about, where there can be more than one cause.")
    at: datetime = about("When it happened.")
    ids: list[ID] = about("The unified ids that it concerns, or a decision's id. With `previousIds`, those afterwards.")
    previous_ids: list[ID] = about("The unified ids before a merge, split or removal.")
    individual_ids: list[ID] = about("The records that it concerns; for a merge or split, those that founded the ids.")
    name: str | None = about("The memory store, engagement type or segment.")
    conversation_id: ID | None = about("The conversation in which it happened.")
    session_id: ID | None = about("The session in which it happened.")
    agent: str | None = about("That session's agent.")
    message_ids: list[ID] = about("The messages that were added, except any that have been erased since.")
    engagement_ids: list[ID] = about("The engagements that were added, except any that have been deleted since.")

    @resolver(str)
    def cursor(self, event: Parent[events.Event]) -> str:
        """Pass it as `after` for what follows this event."""
        return cursor_of(event.position)


@output
class EventPage:
    """A stretch of the feed."""

    @resolver(list[Event])
    def nodes(self, stretch: Parent[Stretch], info: Info) -> list[events.Event]:
        """The events, oldest first."""
        info.context.spend(sum(len(event.ids) + 1 for event in stretch.events) // 2)
        return stretch.events

    @resolver(PageInfo)
    def page_info(self, stretch: Parent[Stretch]) -> PageInfo:
        """Its `endCursor` is never null, and also moves past the events that were filtered out."""
        return PageInfo(
            has_next_page=stretch.has_more,
            has_previous_page=stretch.after > 0,
            start_cursor=cursor_of(stretch.events[0].position) if stretch.events else None,
            end_cursor=cursor_of(stretch.end),
        )

    @resolver(str)
    def latest_cursor(self, stretch: Parent[Stretch]) -> str:
        """The feed's present end: pass it as `after` for only what happens from now on."""
        return cursor_of(stretch.latest)


@output
class FeedQuery:
    @resolver(EventPage, name="events")
    async def event_page(
        self,
        info: Info,
        kinds: Kinds = None,
        person: Person = None,
        conversation_id: InConversation = None,
        first: First = None,
        after: After = None,
    ) -> Stretch:
        """As much of the feed as the caller may see, oldest first. Going on from a cursor skips nothing."""
        wanted = build(EventFilter, kinds=kinds, person=person, conversation_id=conversation_id)
        return await info.context.engine.events.feed.page(info.context.caller, wanted, Paging.of(first, after))
