"""How much was copied."""

from dataclasses import dataclass


@dataclass(slots=True)
class Tally:
    nodes: int = 0
    relationships: int = 0

    def __str__(self) -> str:
        return f"{self.nodes:,} nodes and {self.relationships:,} relationships"
