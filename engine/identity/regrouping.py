"""Gives groups their unified ids, and says what became of the ids from before."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...graph.identity.rows import Placement
from ...model.events import Cause, Change, EventKind
from ...model.records import UNIFIED_PREFIX

UNPLACED = Placement()


@dataclass(slots=True)
class Regrouping:
    # Records that leave their unified id.
    unlinked: list[str] = field(default_factory=list[str])
    # Pairs of a record and a unified id: new ids with their founders, and the records that join an id.
    founded: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])
    joined: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])
    changes: list[Change] = field(default_factory=list[Change])


def regroup(
    groups: Iterable[Sequence[str]],
    placements: Mapping[str, Placement],
    cause: Cause,
    removed: Mapping[str, str | None] | None = None,
) -> Regrouping:
    """A group keeps the oldest id that any member founded. `removed` maps the records that go to their survivors."""
    removed, result = removed or {}, Regrouping()
    inherited: defaultdict[str | None, list[Placement]] = defaultdict(list)
    for id, survivor in removed.items():
        inherited[survivor].append(placements[id])
    lost = {founded[1] for profile, founded in inherited[None] if founded and founded[1] == profile}

    successors: defaultdict[str, list[str]] = defaultdict(list)
    merges: list[Change] = []
    for group in groups:
        own = [placements.get(id, UNPLACED) for id in group]
        every = own + [placement for id in group for placement in inherited.get(id, ())]
        oldest = min((placement.founded for placement in every if placement.founded), default=None)
        profile = oldest[1] if oldest else UNIFIED_PREFIX + secrets.token_hex(16)
        founder = None if oldest else min(group)
        for id, placement in zip(group, own, strict=True):
            if placement.profile != profile:
                (result.founded if id == founder else result.joined).append((id, profile))
                if placement.profile:
                    result.unlinked.append(id)
        before = sorted({placement.profile for placement in every if placement.profile})
        for previous in before:
            successors[previous].append(profile)
        if len(before) > 1:
            merges.append(Change(EventKind.PROFILES_MERGED, cause, [profile], before))

    for previous in sorted(lost):
        result.changes.append(Change(EventKind.PROFILE_REMOVED, cause, sorted(successors[previous]), [previous]))
    for previous, parts in successors.items():
        if len(parts) > 1 and previous not in lost:
            result.changes.append(Change(EventKind.PROFILE_SPLIT, cause, sorted(parts), [previous]))
    result.changes += merges
    return result


def count(changes: Iterable[Change], kind: EventKind) -> int:
    return sum(change.kind is kind for change in changes)
