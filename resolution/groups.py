"""A profile in the making, in a component where something is contested."""

from dataclasses import dataclass, field

# A value is a check's number and a row that holds the value. `ANY` stands for every other value of that check.
Value = tuple[int, int]
ANY = -1


@dataclass(slots=True, eq=False)
class Group:
    label: int
    size: int
    holds: set[Value] = field(default_factory=set[Value])
    # Values that may not join this group, and values that only weigh against joining it.
    forbids: set[Value] = field(default_factory=set[Value])
    doubts: set[Value] = field(default_factory=set[Value])
    # The strongest edge to each group, by the label that it started with.
    neighbours: dict[int, float] = field(default_factory=dict[int, float])

    def absorb(self, other: "Group") -> None:
        self.size += other.size
        self.holds |= other.holds
        self.forbids |= other.forbids
        self.doubts |= other.doubts
        for label, strength in other.neighbours.items():
            self.neighbours[label] = max(strength, self.neighbours.get(label, strength))

    def forbidden(self, other: "Group") -> set[Value]:
        """The values that keep two groups apart. A disagreement that one of them already holds is not new."""
        return self._clash(self.forbids, other, other.forbids)

    def doubted(self, other: "Group") -> set[Value]:
        return self._clash(self.doubts, other, other.doubts)

    def at_odds(self, other: "Group") -> bool:
        return bool(self.doubted(other) or self.forbidden(other))

    def _clash(self, opposed: set[Value], other: "Group", opposed_by_other: set[Value]) -> set[Value]:
        if not opposed or not opposed_by_other or not (ours := self._against(opposed, other)):
            return set()
        return ours | theirs if (theirs := other._against(opposed_by_other, self)) else set()

    def _against(self, opposed: set[Value], other: "Group") -> set[Value]:
        return {value for value in other.holds if value in opposed or (value[0], ANY) in opposed} - self.holds
