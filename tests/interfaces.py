"""The stock MCP and A2A clients, as plain calls, and a loopback server for what stands around kithgraph."""

import asyncio
import json
import re
import secrets
import ssl
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import httpx2
from a2a import types
from a2a.client import ClientConfig, create_client
from a2a.helpers.proto_helpers import get_data_parts, new_data_part
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

ROOT = Path(__file__).parent.parent
# Everything here is plain HTTP, and loading the trusted certificates for each client would take most of the time.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def bearer(api):
    return {"Authorization": f"Bearer {api.key}"} | api.headers


@asynccontextmanager
async def mcp_session(api, mode="auto", headers=None, **options):
    async with (
        httpx2.AsyncClient(headers=bearer(api) | (headers or {}), timeout=120, verify=NO_TLS, **options) as http,
        Client(streamable_http_client(f"{api.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


class Mcp:
    """Connects anew for each call."""

    def __init__(self, api, mode="auto", **pins):
        self._session = lambda: mcp_session(api, mode, {f"Kithgraph-{name}": pins[name].encode() for name in pins})

    def _with(self, use):
        async def run():
            async with self._session() as client:
                try:
                    return await use(client)
                except Exception as error:
                    return error

        if isinstance(result := asyncio.run(run()), Exception):
            raise result
        return result

    def tools(self):
        return {tool.name: tool for tool in self._with(lambda client: client.list_tools()).tools}

    def result(self, tool, **arguments):
        return self._with(lambda client: client.call_tool(tool, arguments))

    def __call__(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error
        return result.meta["kithgraph/error"] | {"text": result.content[0].text}


def a2a_send(api, *parts, **fields):
    """Finds the endpoint from the card, and gives the reply."""

    async def send():
        message = types.Message(**{"message_id": secrets.token_hex(8), **fields}, role="ROLE_USER", parts=parts)
        async with httpx.AsyncClient(headers=bearer(api), timeout=120, verify=NO_TLS) as http:
            client = await create_client(api.url, ClientConfig(httpx_client=http, streaming=False))
            (reply,) = [each async for each in client.send_message(types.SendMessageRequest(message=message))]
            return reply.message

    return asyncio.run(send())


def a2a(api, skill, **arguments):
    return get_data_parts(a2a_send(api, new_data_part({"skill": skill, **arguments})).parts)[0]


@contextmanager
def loopback(answer):
    """Serves `answer(headers, body) -> (status, headers, JSON)`, and gives its URL. None hangs up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            if reply := answer(self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))):
                status, headers, body = reply
                self.send_response(status)
                for name, value in {"Content-Type": "application/json", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def run_page(name, api, monkeypatch):
    """Runs a page's Python in order, and gives the names that it left."""
    monkeypatch.setenv("KITHGRAPH_URL", api.url)
    monkeypatch.setenv("KITHGRAPH_KEY", api.key)
    names = {"__name__": "page"}
    for block in re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / name).read_text("utf-8"), re.M | re.S):
        exec(block, names)
    return names
