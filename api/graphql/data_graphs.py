"""Data graphs."""

from typing import Annotated

from strawberry import ID, Parent
from strawberry.scalars import JSON

from ...model.base import parse
from ...model.data_graphs import DataGraph, Root
from ...model.errors import InvalidInput
from ...model.finding import Lookup
from ...model.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from .conditions import ConditionInput, OrderInput
from .fields import about, argument, enum, given, input, output, resolver
from .request import Info

enum(
    Root,
    "What a data graph's document is about.",
    CUSTOMER="A customer's profile.",
    EMPLOYEE="An employee's profile.",
    CONVERSATION="A conversation.",
)

Name = Annotated[str, argument("The data graph's name.")]
_FIELDS = "By default all of them. `attributes.NAME` and `metadata.NAME` take one key."


@input
class RelatedInput:
    """A list that is nested in an object. Its full length comes beside it, under its name with `Count` added."""

    relation: str = about("Such as `individuals`, `insights`, `conversations`, `engagements` or a type's own.")
    type: str | None = about("For engagements: only this type, whose fields can then be named.", default=None)
    name: str | None = about("Its key in the document; by default the relation.", default=None)
    fields: list[str] | None = about(f"The fields of each item. {_FIELDS}", default=None)
    where: ConditionInput | None = about("Only items for which this holds.", default=None)
    order_by: list[OrderInput] | None = about("By default, the order that the walk has.", default=None)
    limit: int | None = about(f"{DEFAULT_PAGE_SIZE} by default, {MAX_PAGE_SIZE:,} at most.", default=None)
    related: "list[RelatedInput] | None" = about("The lists to nest in each item.", default=None)


@input
class DataGraphInput:
    """The shape of one nested document."""

    name: str = about("Unique in the data space.")
    description: str | None = about("What it is for.", default=None)
    root: Root | None = about("CUSTOMER by default.", default=None)
    fields: list[str] | None = about(f"The root's fields. {_FIELDS}", default=None)
    calculated: list[str] | None = about("The calculated insights to include.", default=None)
    segments: list[str] | None = about("The segments of which to say whether the person is in them.", default=None)
    related: list[RelatedInput] | None = about("The lists to nest in it.", default=None)


@input
class IdentifierLookupInput:
    """A party identifier."""

    type: str = about("What kind of number it is, such as `loyalty`.")
    value: str = about("The number.")


@input
class LookupInput:
    """Exactly one value that names a person. It is an error if several people have it."""

    email: str | None = about("An e-mail address.", default=None)
    phone: str | None = about("A phone number, in any spelling.", default=None)
    identifier: IdentifierLookupInput | None = about("A party identifier.", default=None)


@output
class DataGraphDefinition:
    """One version of a data graph."""

    name: str = about("Unique in the data space.")
    version: int = about("1, then one more for each change.")
    description: str | None = about("What it is for.")
    root: Root = about("What its document is about.")
    built_in: bool = about("Whether every data space has it. Then it cannot be changed.")

    @resolver(JSON)
    def definition(self, graph: Parent[DataGraph]) -> object:
        """All of it, in the shape of a DataGraphInput."""
        return graph.as_sent

    @resolver(JSON | None)
    async def json_schema(self, graph: Parent[DataGraph], info: Info) -> object:
        """The JSON Schema (draft 2020-12) of its documents. Null for an old version that can no longer be read."""
        info.context.spend(100)
        return await info.context.engine.data_graphs.json_schema(info.context.caller, graph)


@output
class DataGraphQuery:
    @resolver(JSON | None)
    async def data_graph(
        self,
        info: Info,
        name: Name,
        id: Annotated[ID | None, argument("A conversation's id, or a person's unified id or any member's.")] = None,
        by: Annotated[LookupInput | None, argument("Names the person by a value instead.")] = None,
        version: Annotated[int | None, argument("The shape of an older version, with today's data.")] = None,
    ) -> object:
        """One nested document. Built in: AgenticIndividual, AgenticUser, AgenticConversation."""
        if (id is None) == (by is None):
            raise InvalidInput("A data graph is read by `id` or `by`.", "Give exactly one of them.", "id")
        info.context.spend(1_000)
        root = parse(Lookup, given(by), "by") if id is None else id
        return await info.context.engine.data_graphs.read(info.context.caller, name, root, version)

    @resolver(list[DataGraphDefinition])
    async def data_graphs(self, info: Info) -> list[DataGraph]:
        """The latest version of each, the built-in ones first."""
        return await info.context.engine.data_graphs.all(info.context.caller)

    @resolver(list[DataGraphDefinition])
    async def data_graph_versions(self, info: Info, name: Name) -> list[DataGraph]:
        """Every version of one, the oldest first."""
        return await info.context.engine.data_graphs.versions(info.context.caller, name)


@output
class DataGraphMutation:
    @resolver(DataGraphDefinition)
    async def save_data_graph(
        self, info: Info, graph: Annotated[DataGraphInput, argument("The whole definition.")]
    ) -> DataGraph:
        """Checks a data graph, reporting all faults together, and saves it as a new version if it has changed."""
        return await info.context.engine.data_graphs.save(info.context.caller, parse(DataGraph, given(graph)))

    @resolver(bool)
    async def delete_data_graph(self, info: Info, name: Name) -> bool:
        """Deletes a data graph with all its versions, unless an agent uses it. Says whether it existed."""
        return await info.context.engine.data_graphs.delete(info.context.caller, name)
