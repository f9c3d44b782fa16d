"""Parses and validates each query once, and refuses the oversized ones before any costly work."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from cachetools import TTLCache
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLSchema,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    parse,
    validate,
)
from strawberry.extensions import SchemaExtension

from ...model.errors import LimitExceeded
from .variables import check_variables

MAX_QUERY_LENGTH = 1_000_000
MAX_TOKENS = 50_000
MAX_DEPTH = 20
MAX_FIELDS = 1_000

Checked = tuple[DocumentNode, list[GraphQLError], int]


def _check_size(document: DocumentNode) -> None:
    fragments = {node.name.value: node for node in document.definitions if isinstance(node, FragmentDefinitionNode)}
    entered: set[str] = set()

    @cache
    def measure_fragment(name: str) -> tuple[int, int]:
        # Validation reports unknown fragments and cycles.
        if name not in fragments or name in entered:
            return 0, 0
        entered.add(name)
        return measure(fragments[name].selection_set)

    def measure(selections: SelectionSetNode | None) -> tuple[int, int]:
        """The depth and the number of fields, with fragments spelt out."""
        depth = fields = 0
        for node in selections.selections if selections else ():
            below, inside = 0, 0
            if isinstance(node, FragmentSpreadNode):
                below, inside = measure_fragment(node.name.value)
            elif isinstance(node, FieldNode | InlineFragmentNode):
                below, inside = measure(node.selection_set)
            depth, fields = max(depth, below + isinstance(node, FieldNode)), fields + inside + 1
        return depth, fields

    for node in document.definitions:
        if isinstance(node, OperationDefinitionNode | FragmentDefinitionNode):
            depth, fields = measure(node.selection_set)
            if depth > MAX_DEPTH:
                raise LimitExceeded(f"The query's depth is {depth}, and the limit is {MAX_DEPTH}.", "Split it up.")
            if fields > MAX_FIELDS:
                raise LimitExceeded(f"The query selects over {MAX_FIELDS:,} fields.", "Split it up.")


def _check(query: str, schema: GraphQLSchema) -> Checked:
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitExceeded(f"The query is over {MAX_QUERY_LENGTH:,} characters.", "Send its data as variables.")
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        _check_size(document)
    except RecursionError:
        raise LimitExceeded("The query's fragments or values nest too deeply.", "Flatten them.") from None
    return document, validate(schema, document), len(query)


# Bounded by the length of the queries, since a syntax tree is far larger than its text.
# A query may spell out a message, so none is kept for long.
_cache = TTLCache[str, Checked](MAX_QUERY_LENGTH // 4, 60, getsizeof=lambda checked: checked[2])


def checked(
    query: str, variables: Mapping[str, Any] | None, schema: GraphQLSchema
) -> tuple[DocumentNode, list[GraphQLError]]:
    check_variables(variables or {})
    _cache.expire()
    found = _cache.get(query)
    if found is None:
        found = _check(query, schema)
        if len(query) <= _cache.maxsize:
            _cache[query] = found
    return found[:2]


class CheckedDocuments(SchemaExtension):
    """The same for what Strawberry runs itself, which is whatever comes over a WebSocket."""

    def on_parse(self) -> Iterator[None]:
        context = self.execution_context
        schema = context.schema._schema  # pyright: ignore[reportPrivateUsage]
        context.graphql_document, context.pre_execution_errors = checked(context.query or "", context.variables, schema)
        yield
