"""What stewards and callers decided, in terms of rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model.decisions import Decision, Verdict
from ..model.fields import CONTACT_POINTS, root_of
from .forms import Reading
from .links import NO_LINKS, STEWARD, VERIFIED, Links, Reason
from .table import Table

# Far above any evidence, and far enough apart to rank each kind by age.
_STRENGTHS = {Verdict.SAME: 2e9, Verdict.VERIFIED: 1e9}
_RULES = {Verdict.SAME: STEWARD, Verdict.VERIFIED: VERIFIED}


class Decided(NamedTuple):
    joined: Links
    refused: Links
    apart: list[tuple[int, int]]


UNDECIDED = Decided(NO_LINKS, NO_LINKS, [])


def contact_field(field: str | None) -> str | None:
    """The contact point that an INVALID decision names, in the singular or the plural."""
    root = root_of(field or "")
    return next((name for name in CONTACT_POINTS if name in (root, f"{root}s", f"{root}es")), None)


def hide_invalid(table: Table, decisions: Sequence[Decision]) -> None:
    for decision in decisions:
        field = contact_field(decision.field) if decision.verdict is Verdict.INVALID else None
        if field and (row := table.rows.get(decision.individual_id)) is not None:
            column, (value,) = table.column(Reading(field)), table.normalise(Reading(field), [decision.value or ""])
            entries = np.array(column.entries_of(row))
            table.hide(field, entries[column.values[column.codes[entries]] == value])


def decided(table: Table, decisions: Sequence[Decision]) -> Decided:
    joined: list[tuple[int, int, float, str]] = []
    apart: list[tuple[int, int]] = []
    for age, decision in enumerate(sorted(decisions, key=lambda decision: (decision.made_at, decision.id))):
        left, right = table.rows.get(decision.individual_id), table.rows.get(decision.other_id or "")
        if left is None or right is None or left == right:
            continue
        if decision.verdict is Verdict.DIFFERENT:
            apart.append((left, right))
        elif decision.verdict in _RULES:
            joined.append((left, right, _STRENGTHS[decision.verdict] - age, _RULES[decision.verdict]))
    if not joined:
        return Decided(NO_LINKS, NO_LINKS, apart)
    links = Links.of(*map(np.array, zip(*joined, strict=True)))
    kinds = table.raw("kind").entry_hashes
    mixed = kinds[links.left] != kinds[links.right]
    links.reason[mixed] = Reason.KIND.value
    return Decided(links.take(~mixed), links.take(mixed), apart)
