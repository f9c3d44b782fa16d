"""GraphiQL, served from the download cache, so that the page loads nothing from elsewhere."""

from mimetypes import guess_type

from starlette.requests import Request
from starlette.responses import Response

from ...engine.engine import Engine

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>kithgraph GraphiQL</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="graphiql/graphiql.min.css">
<body style="margin: 0">
<div id="graphiql" style="height: 100vh"></div>
<script src="graphiql/react.production.min.js"></script>
<script src="graphiql/react-dom.production.min.js"></script>
<script src="graphiql/graphiql.min.js"></script>
<script>
  // A link may carry a key and a query after its #, which the browser never sends to a server.
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  ReactDOM.createRoot(document.getElementById("graphiql")).render(React.createElement(GraphiQL, {
    fetcher: GraphiQL.createFetcher({url: location.pathname, enableIncrementalDelivery: false}),
    headers: JSON.stringify({Authorization: "Bearer " + (link.get("key") ?? "PASTE YOUR KEY HERE")}, null, 2),
    query: link.get("query") ?? undefined,
    defaultQuery: "# Put your key in the Headers tab below, then refetch the schema.\\n{ agents { name } }",
    defaultEditorToolsVisibility: "headers",
  }));
</script>
"""


def asset(request: Request) -> Response:
    engine: Engine = request.state.engine
    name: str = request.path_params["name"]
    content = engine.downloads.graphiql().get(name)
    if content is None:
        return Response(status_code=404)
    return Response(content, media_type=guess_type(name)[0], headers={"Cache-Control": "max-age=86400"})
