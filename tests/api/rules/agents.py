"""Items, MCP and A2A."""

from tests.api.rules.terms import EDITORS, EVERYONE, OWNER, SECRET

PLACE = 'namespace: ["n"], key: "k"'
RULES = {
    "storedItem": (f"{OWNER}, {PLACE}", EVERYONE),
    "storedItems": (f'{OWNER}, query: "bird"', EVERYONE),
    "itemNamespaces": (OWNER, EVERYONE),
    "refreshItems": (f"{OWNER}, places: [{{{PLACE}}}]", EDITORS),
    "putItem": (f"{OWNER}, {PLACE}, value: {{a: 1}}", EDITORS),
    "deleteItem": (f"{OWNER}, {PLACE}", EDITORS),
}
ROUTES = {"/mcp": 401, "/a2a": 401, "/.well-known/agent-card.json": 200}


def plant(api):
    for place in (PLACE, f'namespace: ["{SECRET}"], key: "k"'):
        api(f'mutation {{ putItem({OWNER}, {place}, value: {{bird: "{SECRET}"}}, ttlSeconds: 3600) }}')
