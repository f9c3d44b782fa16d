"""Edges between rows, as columns, and the codes that say why one was refused."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, Mask, Strings

# Rules that no ruleset lists.
LEARNT = "learnt"
PROFILE_EVIDENCE = "learnt from profiles"
STEWARD = "steward"
VERIFIED = "verified"


class Reason(StrEnum):
    """Beside these: `veto:<field>`, `unique_source:<source>`, and `criterion:<field>` for a near miss."""

    AMBIGUOUS = "ambiguous"
    DIFFERENT = "different"
    KIND = "kind"
    PROFILE_SIZE = "profile_size"
    SUGGESTED = "suggested"
    WEAK_EVIDENCE = "weak_evidence"


class Links(NamedTuple):
    left: Ints
    right: Ints
    # The odds of a match in bits, or a rank on that scale.
    strength: Floats
    rule: Strings
    reason: Strings

    @classmethod
    def of(
        cls, left: Ints, right: Ints, strength: Floats, rule: Strings | str, reason: Strings | str | None = None
    ) -> "Links":
        rules, reasons = np.empty(len(left), object), np.empty(len(left), object)
        rules[:], reasons[:] = rule, reason
        return cls(left, right, strength, rules, reasons)

    @classmethod
    def join(cls, parts: Sequence["Links"]) -> "Links":
        parts = [part for part in parts if len(part.left)] or [NO_LINKS]
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, some: Ints | Mask) -> "Links":
        return self if not len(self.left) else Links._make(column[some] for column in self)

    def across(self, labels: Ints) -> "Links":
        return self.take(labels[self.left] != labels[self.right])


NO_LINKS = Links.of(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0), "")
