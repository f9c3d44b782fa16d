"""Records, profiles, rules and the steward's verbs."""

from ..fields import output


@output
class IdentityQuery:
    """Reads of records, profiles and rules."""


@output
class IdentityMutation:
    """Writes of records, rules and decisions."""
