"""Events and webhooks."""

from tests.api.rules.terms import ADMINS, EVERYONE

RULES = {
    "events": ('person: "crm:1"', EVERYONE),
    "webhooks": ("", ADMINS),
    "deadLetters": ('name: "hook"', ADMINS),
    "saveWebhook": ('name: "hook", url: "http://127.0.0.2:9/", person: "crm:1", enabled: false', ADMINS),
    "rotateWebhookSecret": ('name: "hook"', ADMINS),
    "replayDeadLetters": ('name: "hook"', ADMINS),
    "deleteWebhook": ('name: "hook"', ADMINS),
}
