"""What the feed is told of records that were written or removed. Merges and splits come from the regrouping."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ...graph.identity.rows import Placement
from ...model.events import Cause, Change, EventKind
from .regrouping import Regrouping

# One event speaks of at most this many records or profiles.
PER_EVENT = 100


def _in_parts(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + PER_EVENT] for start in range(0, len(ids), PER_EVENT))


def news_of_writing(
    cause: Cause, written: Sequence[str], placements: Mapping[str, Placement], regrouping: Regrouping
) -> list[Change]:
    """A large write names the people that it brings only by unified id, which spares a relationship for each."""
    new: dict[str, str] = {}
    if len(written) > PER_EVENT:
        moved = [*regrouping.founded, *regrouping.joined]
        fresh = {profile for _, profile in regrouping.founded} - {profile for id, profile in moved if id in placements}
        new = {id: profile for id, profile in moved if profile in fresh}
    profiles, records = list(dict.fromkeys(new.values())), [id for id in written if id not in new]
    return [
        *(Change(EventKind.PROFILE_CHANGED, cause, ids) for ids in _in_parts(profiles)),
        *(Change(EventKind.PROFILE_CHANGED, cause, individual_ids=ids) for ids in _in_parts(records)),
    ]


def news_of_removal(
    cause: Cause,
    removed: Collection[str],
    orphaned: Iterable[tuple[str, str]],
    placements: Mapping[str, Placement],
    regrouping: Regrouping,
) -> list[Change]:
    """One event for each profile that lost records. `orphaned` pairs those with the unified ids that they founded."""
    if not removed:
        return []
    moved = dict((*regrouping.founded, *regrouping.joined))
    was = {id: placement.profile for id, placement in placements.items() if placement.profile}
    before, after = {was[id]: {was[id]} for id in removed}, defaultdict[str, set[str]](set)
    for id, founded in orphaned:
        before[was[id]].add(founded)
    for id in was.keys() - set(removed):
        after[was[id]].add(moved.get(id, was[id]))
    kind = EventKind.PROFILE_ERASED if cause is Cause.ERASURE else EventKind.PROFILE_CHANGED
    return [
        Change(kind, cause, sorted(after[profile]), sorted(ids))
        for profile, ids in before.items()
        if after[profile] or cause is Cause.ERASURE
    ]
