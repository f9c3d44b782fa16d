"""What a caller's policy leaves of the engagement types, calculated insights and segments."""

from ..model.access import Caller
from ..model.agents import Catalog
from ..model.policies import Policy
from ..model.reckoning.plan import Plan
from .guard import sight

MAX_PLANS = 256

_plans: dict[tuple[str, Policy], Plan] = {}


def plan_for(caller: Caller, catalog: Catalog) -> Plan:
    """A stamp is random and never reused, so it alone tells a stored catalog."""
    if not (plan := _plans.get((catalog.stamp, caller.policy))):
        if len(_plans) >= MAX_PLANS:
            del _plans[next(iter(_plans))]
        plan = _plans[catalog.stamp, caller.policy] = Plan(catalog, caller.policy, sight.hidden_fields(caller))
    return plan
