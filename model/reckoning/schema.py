"""A data space's engagement types, as one policy lets them be seen."""

from collections.abc import Iterable, Mapping

from ..engagements import MAX_LEVELS, EngagementType
from ..errors import InvalidInput
from ..policies import Policy, Subject
from ..scalars import FieldType


def _refusal(declared: EngagementType, fault: str, remedy: str, field: str) -> InvalidInput:
    return InvalidInput(f"The engagement type {declared.name!r} {fault}.", remedy, field)


class Schema:
    """Raises InvalidInput if the types do not form trees."""

    def __init__(self, types: Mapping[str, EngagementType]) -> None:
        self.types = types
        # Each type's name, then its parent's, and so on up.
        self.lineage = {name: self._lineage(declared) for name, declared in types.items()}
        self.relations: dict[str, dict[str, EngagementType]] = {name: {} for name in types}
        for declared in types.values():
            if declared.parent and declared.relation:
                taken = self.relations[declared.parent]
                if declared.relation in {*taken, *(each.name for each in types[declared.parent].fields)}:
                    fault = f"is called {declared.relation!r} by {declared.parent!r}, which uses that name twice"
                    raise _refusal(declared, fault, "Choose another name.", "relation")
                taken[declared.relation] = declared

    def _lineage(self, declared: EngagementType) -> list[str]:
        lineage = [declared.name]
        while parent := self.types[lineage[-1]].parent:
            if parent not in self.types:
                fault = f"is a part of {parent!r}, which would not exist"
                raise _refusal(declared, fault, "Save a parent before its parts, and delete it after them.", "parent")
            lineage.append(parent)
            if len(lineage) > MAX_LEVELS:
                fault = f"would lie over {MAX_LEVELS} levels deep, or be a part of itself"
                raise _refusal(declared, fault, "Choose another parent.", "parent")
        return lineage

    def parent(self, name: str) -> EngagementType | None:
        return self.types.get(self.types[name].parent or "")

    @property
    def roots(self) -> list[str]:
        return [name for name, declared in self.types.items() if not declared.parent]

    def field_types(self, names: Iterable[str]) -> dict[str, FieldType]:
        """What a condition on any of these types may name. A field that they declare differently has no set type."""
        merged = EngagementType(name="any").field_types()
        for name in names:
            for field, kind in self.types[name].field_types(self.parent(name)).items():
                merged[field] = kind if merged.get(field, kind) is kind else FieldType.ANY
        return merged

    def under(self, policy: Policy) -> "Schema":
        """A hidden type takes its parts with it."""
        if Subject.ENGAGEMENTS in policy.hidden_objects:
            return Schema({})
        hidden = set(policy.hidden_engagements)

        def stripped(declared: EngagementType) -> EngagementType:
            fields = tuple(each for each in declared.fields if f"{declared.name}.{each.name}" not in hidden)
            return declared.model_copy(update={"fields": fields})

        return Schema(
            {name: stripped(each) for name, each in self.types.items() if hidden.isdisjoint(self.lineage[name])}
        )
