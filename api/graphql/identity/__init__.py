"""Records, profiles, rules and the steward's verbs."""

from ..fields import output
from .decisions import DecisionMutation, DecisionQuery
from .explanations import ExplanationQuery
from .profiles import ProfileQuery
from .records import RecordMutation
from .review import ReviewQuery
from .rules import RuleMutation, RuleQuery


@output
class IdentityQuery(ProfileQuery, ExplanationQuery, RuleQuery, DecisionQuery, ReviewQuery):
    """Reads of records, profiles and rules."""


@output
class IdentityMutation(RecordMutation, RuleMutation, DecisionMutation):
    """Writes of records, rules and decisions."""
