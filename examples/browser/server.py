"""A site on which a signed-in customer sees what is remembered about them, and can delete it.

    kithgraph serve --allow-origin http://127.0.0.1:8080
    KITHGRAPH_URL=... KITHGRAPH_KEY=... python server.py AGENT crm:42 [PORT]

The key stays here. The browser gets a short-lived token that sees one person, and calls kithgraph itself.
"""

import os
import sys
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import FileResponse, JSONResponse
from starlette.routing import Route

from kithgraph.client import Kithgraph

TOKEN = """mutation($agent: String, $owner: ID) {
  createUserToken(agent: $agent, ownerId: $owner, scopes: [PROFILES_READ, MEMORY_READ, MEMORY_EDIT]) {
    token individualId
  }
}"""

agent, signed_in, *port = sys.argv[1:]
kithgraph = Kithgraph()


def session(request):
    # A real site takes the owner id from its own sign-in, and never from what the browser sends.
    made = kithgraph.execute(TOKEN, {"agent": agent, "owner": signed_in})["createUserToken"]
    page = made | {"url": os.environ["KITHGRAPH_URL"], "agent": agent, "ownerId": signed_in}
    return JSONResponse(page, headers={"Cache-Control": "no-store"})


app = Starlette(
    routes=[
        Route("/", lambda request: FileResponse(Path(__file__).with_name("index.html"))),
        Route("/session", session, methods=["POST"]),
    ],
    middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
)
uvicorn.run(app, port=int(port[0]) if port else 8080)
