"""Profile search and the inbox."""

from ..fields import output


@output
class FindingQuery:
    pass
