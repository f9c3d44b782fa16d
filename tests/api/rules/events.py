"""Events and webhooks."""

from tests.api.rules.terms import STEWARDS

RULES = {
    "events": ("", STEWARDS),
}
