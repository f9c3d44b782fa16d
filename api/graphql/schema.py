"""The whole schema."""

from typing import Any

import strawberry

from .access import AccessMutation, AccessQuery
from .agents import AgentMutation, AgentQuery
from .binding import bind_resolvers
from .data_graphs import DataGraphMutation, DataGraphQuery
from .documents import CheckedDocuments
from .engagements import EngagementMutation, EngagementQuery
from .events import EventMutation, EventQuery, Subscription
from .fields import output
from .finding import FindingQuery
from .identity import IdentityMutation, IdentityQuery
from .knowledge import KnowledgeMutation, KnowledgeQuery
from .memory.backlog import BacklogMutation, BacklogQuery
from .memory.conversations import ConversationQuery
from .memory.insights import InsightMutation
from .memory.items import ItemMutation, ItemQuery
from .memory.recall import RecallQuery
from .memory.writing import WritingMutation
from .privacy import PrivacyMutation, PrivacyQuery
from .protection import ProtectionMutation, ProtectionQuery


@output
class Query(
    IdentityQuery,
    ConversationQuery,
    RecallQuery,
    ItemQuery,
    FindingQuery,
    EngagementQuery,
    DataGraphQuery,
    KnowledgeQuery,
    EventQuery,
    BacklogQuery,
    PrivacyQuery,
    ProtectionQuery,
    AgentQuery,
    AccessQuery,
):
    """Reads. Looking up an unknown id gives null and no error."""


@output
class Mutation(
    PrivacyMutation,
    IdentityMutation,
    WritingMutation,
    InsightMutation,
    ItemMutation,
    EngagementMutation,
    DataGraphMutation,
    KnowledgeMutation,
    EventMutation,
    BacklogMutation,
    ProtectionMutation,
    AgentMutation,
    AccessMutation,
):
    """Writes. Each is durable when it answers, and changes nothing when it is refused."""


class Schema(strawberry.Schema):
    def process_errors(self, errors: Any, execution_context: Any = None) -> None:
        """Strawberry would log every refusal, with the caller's text in it."""


schema = Schema(Query, Mutation, Subscription, extensions=[CheckedDocuments])
executable = schema._schema  # pyright: ignore[reportPrivateUsage]
bind_resolvers(executable)
