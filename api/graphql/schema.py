"""The whole schema."""

from typing import Any

import strawberry

from .access import AccessMutation, AccessQuery
from .agents import AgentMutation, AgentQuery
from .documents import CheckedDocuments
from .fields import output
from .identity import IdentityMutation, IdentityQuery


@output
class Query(IdentityQuery, AgentQuery, AccessQuery):
    """Reads. Looking up an unknown id gives null and no error."""


@output
class Mutation(IdentityMutation, AgentMutation, AccessMutation):
    """Writes. Each is durable when it answers, and changes nothing when it is refused."""


class Schema(strawberry.Schema):
    def process_errors(self, errors: Any, execution_context: Any = None) -> None:
        """Strawberry would log every refusal, with the caller's text in it."""


schema = Schema(Query, Mutation, extensions=[CheckedDocuments])
