"""Salesforce's two token endpoints: client credentials, and the exchange for a Data 360 token."""

from typing import Any, Literal, get_args

from pydantic import BaseModel
from starlette.requests import Request

from ...engine.engine import Engine
from ...model.base import Id, parse
from ...model.errors import Forbidden, InvalidInput
from .. import oauth
from ..graphql.endpoint import client_address
from ..rest import Wire
from .wire import check_space

ExchangeGrant = Literal["urn:salesforce:grant-type:external:cdp"]
AccessTokenType = Literal["urn:ietf:params:oauth:token-type:access_token"]


class SignIn(Wire):
    """Gives a token for an API key, whose id and secret may also come as Basic credentials."""

    grant_type: Literal["client_credentials"]
    client_id: str = ""
    client_secret: str = ""
    scope: str = ""
    """Salesforce's scopes are ignored; kithgraph's own narrow the token."""


class Exchange(Wire):
    """Gives a token for the data space. It is optional, since any key or token works on every route."""

    grant_type: ExchangeGrant
    subject_token: str
    subject_token_type: AccessTokenType
    dataspace: Id | None = None


class Token(Wire):
    access_token: str
    token_type: str
    instance_url: str
    scope: str
    expires_in: int | None = None
    issued_token_type: str | None = None


class TokenRefusal(Wire):
    error: str
    error_description: str


async def _sign_in(request: Request, form: dict[str, str]) -> dict[str, object]:
    # Salesforce's are in lower case.
    own = " ".join(name for name in parse(SignIn, form).scope.split() if not name.islower())
    granted = await oauth.client_credentials(request, form | {"scope": own})
    return granted | {"instance_url": str(request.base_url).rstrip("/")}


async def _exchange(request: Request, form: dict[str, str]) -> dict[str, object]:
    engine: Engine = request.state.engine
    wanted = parse(Exchange, form)
    caller = await engine.access.authenticate(
        wanted.subject_token, address=client_address(request), space=request.headers.get("kithgraph-space")
    )
    try:
        check_space(caller, wanted.dataspace, "dataspace")
    except Forbidden as error:
        raise InvalidInput(error.cause, error.remedy, error.field) from None
    if caller.person:
        # A client's token would not be confined to the person, so theirs comes back as it is.
        granted = oauth.bearer_token(wanted.subject_token, caller.expires_at, caller.scopes)
    else:
        made = await engine.access.tokens.for_client(caller, frozenset())
        granted = oauth.bearer_token(made.token, made.expires_at, made.grant.scopes)
    # With no scheme, as the original gives it.
    return granted | {"instance_url": request.url.netloc, "issued_token_type": wanted.subject_token_type}


_ENDPOINTS: dict[str, tuple[type[BaseModel], oauth.Grant]] = {
    "/services/oauth2/token": (SignIn, _sign_in),
    "/services/a360/token": (Exchange, _exchange),
}

routes = [
    oauth.token_route(path, get_args(form.model_fields["grant_type"].annotation)[0], grant)
    for path, (form, grant) in _ENDPOINTS.items()
]


def paths() -> dict[str, Any]:
    """For OpenAPI. These take a form, no key, and answer with OAuth's errors."""

    def content(media_type: str, model: type[BaseModel]) -> dict[str, Any]:
        return {"description": model.__name__, "content": {media_type: {"schema": model.model_json_schema()}}}

    answers = {"200": content("application/json", Token), "default": content("application/json", TokenRefusal)}
    return {
        path: {
            "post": {
                "operationId": grant.__name__.lstrip("_"),
                "description": form.__doc__,
                "security": [],
                "requestBody": {"required": True, **content("application/x-www-form-urlencoded", form)},
                "responses": answers,
            }
        }
        for path, (form, grant) in _ENDPOINTS.items()
    }
