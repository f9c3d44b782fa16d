"""Relay-style connections over the engine's pages."""

from typing import Annotated, Any, Generic, TypeVar, cast

import strawberry
from graphql import (
    FieldNode,
    FragmentSpreadNode,
    GraphQLResolveInfo,
    InlineFragmentNode,
    SelectionNode,
    SelectionSetNode,
)

from ...model.paging import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, Page, Paging, cursor_of
from ...model.selections import EVERY, Selection
from .conditions import OrderBy, Where
from .fields import about, argument, build, output, resolver
from .request import Info

T = TypeVar("T")

First = Annotated[int | None, argument(f"How many: {DEFAULT_PAGE_SIZE} by default, {MAX_PAGE_SIZE:,} at most.")]
After = Annotated[str | None, argument("The `endCursor` of the page before.")]


def listing(first: First, after: After, where: Where, order_by: OrderBy) -> tuple[Paging, Selection]:
    return Paging.of(first, after), build(Selection, where=where, order_by=order_by) if where or order_by else EVERY


def counted_on_request(info: Info, first: First, after: After) -> Paging:
    """For a list that grows with the data space."""
    resolving = cast("GraphQLResolveInfo[Any]", info)

    def counts(selections: SelectionSetNode | None) -> bool:
        return any(map(is_count, selections.selections if selections else ()))

    def is_count(node: SelectionNode) -> bool:
        if isinstance(node, FragmentSpreadNode):
            return counts(resolving.fragments[node.name.value].selection_set)
        if isinstance(node, InlineFragmentNode):
            return counts(node.selection_set)
        return isinstance(node, FieldNode) and node.name.value == "totalCount"

    return Paging.of(first, after, any(counts(node.selection_set) for node in resolving.field_nodes))


@output
class PageInfo:
    """Where a page lies in its list."""

    has_next_page: bool = about("Whether more follows.")
    has_previous_page: bool = about("Whether the page was asked for with `after`.")
    start_cursor: str | None = about("The first node's cursor.")
    end_cursor: str | None = about("The last node's cursor: pass it as `after` to go on.")


@output
class Edge(Generic[T]):
    """A node with its cursor."""

    node: T = about("The node.")
    cursor: str = about("Pass it as `after` for what follows this node.")


@output
class Connection(Generic[T]):
    """One page of a list."""

    total_count: int = about("The length of the whole list.")

    @resolver(list[T])
    def nodes(self, page: strawberry.Parent[Page[Any]], info: Info) -> list[Any]:
        """The page's nodes."""
        info.context.spend(len(page.nodes))
        return page.nodes

    @resolver(list[Edge[T]])
    def edges(self, page: strawberry.Parent[Page[Any]], info: Info) -> list[Edge[Any]]:
        """The page's nodes, each with its cursor."""
        info.context.spend(len(page.nodes))
        return [Edge(node=node, cursor=cursor_of(place)) for node, place in zip(page.nodes, page.places, strict=True)]

    @resolver(PageInfo)
    def page_info(self, page: strawberry.Parent[Page[Any]]) -> PageInfo:
        """Where the page lies."""
        return PageInfo(
            has_next_page=page.has_next_page,
            has_previous_page=page.has_previous_page,
            start_cursor=cursor_of(page.places[0]) if page.places else None,
            end_cursor=cursor_of(page.places[-1]) if page.places else None,
        )
