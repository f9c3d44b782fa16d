"""OAuth 2 client credentials (RFC 6749), and the metadata that describes them (RFC 8414)."""

from base64 import b64decode
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime
from urllib.parse import parse_qsl, unquote_plus

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from ..engine.engine import Engine
from ..model.access import Scope
from ..model.base import now
from ..model.errors import Forbidden, InvalidInput, KithgraphError, RateLimited, Unauthenticated, Unavailable
from .graphql.endpoint import client_address
from .graphql.errors import describe
from .rest.statuses import headers_of

GRANT = "client_credentials"
TOKEN_PATH = "/oauth/token"
MAX_FORM_BYTES = 8_192
_UNCACHED = {"Cache-Control": "no-store", "Pragma": "no-cache"}

Grant = Callable[[Request, dict[str, str]], Awaitable[dict[str, object]]]


class UnsupportedGrant(InvalidInput):
    pass


# The first that fits gives OAuth's name for the error, and its status.
_ERRORS: dict[type[KithgraphError], tuple[str, int]] = {
    Unauthenticated: ("invalid_client", 401),
    Forbidden: ("invalid_scope", 400),
    UnsupportedGrant: ("unsupported_grant_type", 400),
    RateLimited: ("slow_down", 429),
    Unavailable: ("temporarily_unavailable", 503),
    KithgraphError: ("invalid_request", 400),
}


async def _form(request: Request) -> dict[str, str]:
    remedy = "Send each parameter once, as application/x-www-form-urlencoded."
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/x-www-form-urlencoded":
        raise InvalidInput("The body is not a form.", remedy)
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FORM_BYTES:
            raise InvalidInput(f"The form is over {MAX_FORM_BYTES:,} bytes.", remedy)
    pairs = parse_qsl(body.decode(errors="replace"))
    if len(form := dict(pairs)) < len(pairs):
        raise InvalidInput("A parameter is repeated.", remedy)
    return form


def _client(request: Request, form: dict[str, str]) -> tuple[str, str]:
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return form.get("client_id", ""), form.get("client_secret", "")
    if "client_secret" in form:
        raise InvalidInput("The secret is in both the header and the form.", "Send it one way.")
    try:
        id, _, secret = b64decode(encoded).decode().partition(":")
    except ValueError:
        raise Unauthenticated("The Basic credentials are malformed.", "Encode id:secret in Base64.") from None
    return unquote_plus(id), unquote_plus(secret)


def _scopes(names: str) -> frozenset[Scope]:
    try:
        return frozenset(map(Scope, names.split()))
    except ValueError:
        raise Forbidden("A scope is not known.", f"Choose from {' '.join(Scope)}.") from None


def bearer_token(secret: str, expires_at: datetime | None, scopes: Collection[Scope]) -> dict[str, object]:
    lifetime = {"expires_in": max(0, int((expires_at - now()).total_seconds()))} if expires_at else {}
    return {"access_token": secret, "token_type": "Bearer", **lifetime, "scope": " ".join(sorted(scopes))}


async def client_credentials(request: Request, form: dict[str, str]) -> dict[str, object]:
    engine: Engine = request.state.engine
    caller = await engine.access.authenticate_client(*_client(request, form), address=client_address(request))
    made = await engine.access.tokens.for_client(caller, _scopes(form.get("scope", "")))
    return bearer_token(made.token, made.expires_at, made.grant.scopes)


def token_route(path: str, grant_type: str, grant: Grant) -> Route:
    async def granted(request: Request) -> dict[str, object]:
        form = await _form(request)
        if form.get("grant_type") != grant_type:
            fault = UnsupportedGrant if "grant_type" in form else InvalidInput
            raise fault("This endpoint has one type of grant.", f"Send grant_type={grant_type}.")
        return await grant(request, form)

    async def token(request: Request) -> JSONResponse:
        try:
            return JSONResponse(await granted(request), headers=_UNCACHED)
        except KithgraphError as error:
            return _refusal(error)

    return Route(path, token, methods=["POST"], name=path)


def _refusal(error: KithgraphError) -> JSONResponse:
    name, status = next(answer for kind, answer in _ERRORS.items() if isinstance(error, kind))
    headers = _UNCACHED | ({"WWW-Authenticate": 'Basic realm="kithgraph"'} if status == 401 else headers_of(error))
    return JSONResponse({"error": name, "error_description": describe(error)["message"]}, status, headers)


async def metadata(request: Request) -> JSONResponse:
    return JSONResponse(
        {
            "issuer": str(request.base_url).rstrip("/"),
            "token_endpoint": str(request.url_for(TOKEN_PATH)),
            "token_endpoint_auth_methods_supported": ["client_secret_basic", "client_secret_post"],
            "grant_types_supported": [GRANT],
            "response_types_supported": [],
            "scopes_supported": list(Scope),
        }
    )


routes = [
    token_route(TOKEN_PATH, GRANT, client_credentials),
    Route("/.well-known/oauth-authorization-server", metadata),
]
