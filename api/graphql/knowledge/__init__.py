"""Knowledge, and what grounds an agent's context."""

from ..fields import output


@output
class KnowledgeQuery:
    pass


@output
class KnowledgeMutation:
    pass
