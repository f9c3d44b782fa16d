"""graphql-core's executor, with a short way for the plain values that make up most of an answer."""

from collections.abc import Callable
from typing import Any

from graphql import GraphQLObjectType
from graphql.execution.executor import Executor

from .binding import PLAIN


class QuickExecutor(Executor[None]):
    def execute_field(
        self, parent_type: GraphQLObjectType, source: Any, field_details_list: Any, path: Any, position_context: None
    ) -> Any:
        field = parent_type.fields.get(field_details_list[0].node.name.value)
        plain: Callable[[object], object] | None = field.extensions.get(PLAIN) if field else None
        if plain:
            try:
                return plain(source)
            except Exception:
                # The usual way meets the same fault, and reports it with its path.
                pass
        return super().execute_field(parent_type, source, field_details_list, path, position_context)
