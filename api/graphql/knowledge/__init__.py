"""Knowledge, and what grounds an agent's context."""

from ..fields import output
from .collections import CollectionMutation, CollectionQuery
from .documents import DocumentMutation, DocumentQuery
from .grounding import GroundingMutation, GroundingQuery
from .search import KnowledgeSearchQuery


@output
class KnowledgeQuery(CollectionQuery, DocumentQuery, KnowledgeSearchQuery, GroundingQuery):
    pass


@output
class KnowledgeMutation(CollectionMutation, DocumentMutation, GroundingMutation):
    pass
