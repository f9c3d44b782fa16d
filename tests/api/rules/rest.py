"""The Data 360 and Foundry APIs."""

AGENT = "/services/data/{version}/ssot/agentic/agent"
CONVERSATION = "/conversations/{conversation_id}"
SESSION = CONVERSATION + "/sessions/{session_id}"
AGENTIC = [
    "/context",
    "/memory",
    "/conversations",
    *(CONVERSATION + rest for rest in ("", "/sessions", "/entries", "/close")),
    *(SESSION + rest for rest in ("/participants", "/close")),
]
POLL = "/updates/{update_id}"
IN_STORE = ["", ":search_memories", ":update_memories", ":delete_scope", "/items", "/items:list", "/items/{memory_id}"]
STORES = ["/memory_stores", *("/memory_stores/{name}" + rest for rest in (*IN_STORE, POLL))]
PROJECTS = ["", "/api/projects/{project}"]

ROUTES = {
    **dict.fromkeys([AGENT, AGENT + "/{name}", *("/api/v1/agentic" + path for path in AGENTIC)], 401),
    **dict.fromkeys((project + path for project in PROJECTS for path in STORES), 401),
    **dict.fromkeys((project + "//memory_stores/{name}" + POLL for project in PROJECTS), 401),
    # These take a form, with the credential in it.
    "/services/oauth2/token": 400,
    "/services/a360/token": 400,
    "/openapi/data-360.json": 200,
    "/openapi/foundry.json": 200,
}
