"""What a caller's policy leaves of the engagement types, calculated insights and segments."""

from cachetools import LRUCache

from ..model.access import Caller
from ..model.agents import Catalog
from ..model.policies import Policy
from ..model.reckoning.plan import Plan
from .guard import sight

MAX_PLANS = 256

_plans = LRUCache[tuple[str, Policy], Plan](MAX_PLANS)


def plan_for(caller: Caller, catalog: Catalog) -> Plan:
    """A stamp is random and never reused, so it alone tells a stored catalog."""
    if not (plan := _plans.get((catalog.stamp, caller.policy))):
        plan = _plans[catalog.stamp, caller.policy] = Plan(catalog, caller.policy, sight.hidden_fields(caller))
    return plan
