"""The statements that an edit works on."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from ...graph.memory.statements import Held
from ...memory.fold import fold
from ...model.errors import NotFound
from ...model.insights import Insight
from ...model.stores import Parameter, Store
from .standings import Person
from .viewer import veiled


@dataclass(frozen=True)
class Holdings:
    """What the caller may see of one person's statements in one store."""

    person: Person
    store: Store
    held: list[Held]
    at: datetime

    @cached_property
    def insights(self) -> dict[str, Insight]:
        """By the id of each of their statements."""
        folded = fold((each.statement for each in self.held), self.at)
        return {id: insight for insight in folded for id in insight.statement_ids}

    def get(self, insight_id: str) -> Insight:
        if insight := self.insights.get(insight_id):
            return insight
        raise NotFound("This person has no such insight.", "Take the id from their insights or a search.", "id")

    def shown(self, statement_id: str) -> Insight | None:
        insight = self.insights.get(statement_id)
        return insight and replace(insight, statement=veiled(insight.statement, self.person.seen.veil))

    def holders(self, *statement_ids: str) -> list[str]:
        return sorted({each.holder_id for each in self.held if each.statement.id in statement_ids})

    def parameter(self, name: str | None) -> Parameter | None:
        return next((each for each in self.store.parameters if name in (each.name, each.variable)), None)
