"""OAuth 2 client credentials (RFC 6749), and the metadata that describes them (RFC 8414)."""

from base64 import b64decode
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

GRANT = "client_credentials"
MAX_FORM_BYTES = 8_192
_UNCACHED = {"Cache-Control": "no-store", "Pragma": "no-cache"}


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


async def _grant(request: Request) -> dict[str, object]:
    engine: Engine = request.state.engine
    form = await _form(request)
    if form.get("grant_type") != GRANT:
        fault = UnsupportedGrant if "grant_type" in form else InvalidInput
        raise fault("Only client credentials are granted.", f"Send grant_type={GRANT}.")
    caller = await engine.access.authenticate_client(*_client(request, form), address=client_address(request))
    made = await engine.access.tokens.for_client(caller, _scopes(form.get("scope", "")))
    return {
        "access_token": made.token,
        "token_type": "Bearer",
        "expires_in": max(0, int((made.expires_at - now()).total_seconds())),
        "scope": " ".join(sorted(made.grant.scopes)),
    }


async def token(request: Request) -> JSONResponse:
    try:
        return JSONResponse(await _grant(request), headers=_UNCACHED)
    except KithgraphError as error:
        name, status = next(answer for kind, answer in _ERRORS.items() if isinstance(error, kind))
        headers = dict(_UNCACHED)
        if status == 401:
            headers["WWW-Authenticate"] = 'Basic realm="kithgraph"'
        elif error.retryable:
            headers["Retry-After"] = str(error.retry_after if isinstance(error, RateLimited) else 1)
        return JSONResponse({"error": name, "error_description": describe(error)["message"]}, status, headers)


async def metadata(request: Request) -> JSONResponse:
    return JSONResponse(
        {
            "issuer": str(request.base_url).rstrip("/"),
            "token_endpoint": str(request.url_for("token")),
            "token_endpoint_auth_methods_supported": ["client_secret_basic", "client_secret_post"],
            "grant_types_supported": [GRANT],
            "response_types_supported": [],
            "scopes_supported": list(Scope),
        }
    )


routes = [
    Route("/oauth/token", token, methods=["POST"]),
    Route("/.well-known/oauth-authorization-server", metadata),
]
