"""Profile search, the timeline and the inbox."""

from ..fields import output
from .inbox import InboxQuery
from .search import SearchQuery


@output
class FindingQuery(SearchQuery, InboxQuery):
    pass
