"""Tells browsers and caches to be careful with every answer."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

CAUTIONS = {
    b"cache-control": b"no-store",
    b"content-security-policy": (
        b"default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
        b"img-src 'self' data:; font-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
}
OVER_TLS = {**CAUTIONS, b"strict-transport-security": b"max-age=31536000"}


class SecurityHeaders:
    """A header that a route has set itself stays."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cautions = OVER_TLS if scope.get("scheme") == "https" else CAUTIONS

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message.get("headers", ())
                given = dict(headers)
                message = {**message, "headers": [*headers, *(it for it in cautions.items() if it[0] not in given)]}
            await send(message)

        await self._app(scope, receive, send_with_headers)
