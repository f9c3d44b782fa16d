"""The roles, and the arguments that aim a call at the one person whom the tests make."""

ADMIN, STEWARD, AGENT, READER, USER = ROLES = "ADMIN", "STEWARD", "AGENT", "READER", "END_USER"
OPERATOR = ()
ADMINS, STEWARDS, AGENTS, EVERYONE = (ADMIN,), (ADMIN, STEWARD), (ADMIN, AGENT), ROLES
PRIVACY, EDITORS = (ADMIN, STEWARD, USER), (ADMIN, STEWARD, AGENT, USER)

OWNER = 'agent: "helper", ownerId: "crm:1"'
SESSION = 'conversationId: "c", sessionId: "s"'
RECORD = 'individualId: "crm:1"'
PAIR = f'{RECORD}, otherId: "web:1"'
ONE = '{source: "crm", sourceId: "1"}'
YAML = '"rules: [{name: mail, criteria: [{field: emails}]}]"'
# Planted in all that is held on that person.
SECRET = "quetzal"
