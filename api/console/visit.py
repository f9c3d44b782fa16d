"""One request from a signed-in browser."""

import hmac
import re
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, TypeVar

from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...engine.desk import Desk
from ...engine.engine import Engine
from ...model.access import Caller, Scope
from ...model.base import parse
from ...model.errors import Forbidden, KithgraphError, Unauthenticated
from ...model.paging import Page, Paging, cursor_of
from ..graphql.endpoint import client_address
from . import rendering
from .wording import href

T = TypeVar("T")

COOKIE = "kithgraph_session"
MAX_FIELD_BYTES = 8 * 2**20


class Visit:
    def __init__(self, request: Request, caller: Caller, session: str) -> None:
        self.request = request
        self.engine: Engine = request.state.engine
        self.caller = caller
        self.session = session
        # The form's fields, or else the query's.
        self.given: ImmutableMultiDict[str, Any] = request.query_params

    @cached_property
    def csrf(self) -> str:
        return hmac.digest(self.session.encode(), b"csrf", "sha256").hex()

    @cached_property
    def desk(self) -> Desk:
        return self.engine.desks.of(self.caller, self.session)

    def may(self, scope: str, everyone: bool = False) -> bool:
        """Only for leaving out what would be refused. Each use case checks for itself."""
        return Scope(scope) in self.caller.scopes and not (everyone and self.caller.is_limited)

    def raw(self, name: str) -> str:
        """As it was sent, since an id may start or end with a space."""
        return str(self.given.get(name, ""))

    def text(self, name: str) -> str:
        return self.raw(name).strip()

    def optional(self, name: str) -> str | None:
        return self.text(name) or None

    def all(self, name: str) -> list[str]:
        return list(map(str, self.given.getlist(name)))

    def items(self, name: str) -> list[str]:
        """Of a list with commas."""
        return listed(self.text(name))

    def value(self, name: str, kind: type[T], default: T) -> T:
        return parse(kind, self.text(name), name) if self.text(name) else default

    def paging(self, size: int) -> Paging:
        return Paging.of(size, self.optional("after"))

    def onward(self, page: Page[Any]) -> str | None:
        """The address of the page after this one."""
        if not (page.has_next_page and page.places):
            return None
        return self.here(after=cursor_of(page.places[-1]))

    def here(self, **changes: object) -> str:
        return href(self.request.url.path.removeprefix(href()), **{**self.request.query_params, **changes})

    def show(self, template: str, /, **values: Any) -> Response:
        return rendering.render(self.request, template, {"visit": self, **values})

    def go(self, location: str, notice: str | None = None) -> Response:
        return rendering.redirect(self.request, location, notice)

    def back(self, notice: str | None = None) -> Response:
        """To the page that the form named."""
        return self.go(local(self.text("back")), notice)


Handler = Callable[[Visit], Awaitable[Response]]


def listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def local(address: str) -> str:
    """Never leads out of the console."""
    return address if re.fullmatch(rf"{href()}(/[a-z/-]*)?([?#][!-~]*)?", address) else href()


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type)


def require_own_page(request: Request) -> None:
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise Forbidden("This came from another site's page.", "Open the console and try again.")


async def _read_form(visit: Visit) -> None:
    request = visit.request
    require_own_page(request)
    if (token := request.headers.get("x-csrf-token")) is None:
        visit.given = await request.form(max_files=0, max_fields=5_000, max_part_size=MAX_FIELD_BYTES)
        token = visit.text("csrf")
    if not hmac.compare_digest(token.encode(errors="replace"), visit.csrf.encode()):
        raise Forbidden("This form is not from your present session.", "Reload the page and try again.")


def _route(method: str, path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        engine: Engine = request.state.engine
        session, visit = request.cookies.get(COOKIE, ""), None
        try:
            if not session:
                raise Unauthenticated("You are not signed in.", "Sign in first.")
            caller = await engine.access.authenticate_browser(session, address=client_address(request))
            visit = Visit(request, caller, session)
            if method == "POST":
                await _read_form(visit)
            return await handler(visit)
        except KithgraphError as error:
            if not (isinstance(error, Unauthenticated) and (method == "GET" or rendering.is_scripted(request))):
                return rendering.refusal(request, error, {"visit": visit})
        wanted = None if rendering.is_scripted(request) else f"{request.url.path}?{request.url.query}".rstrip("?")
        response = rendering.redirect(request, href("/sign-in", back=wanted), session and "Your session has ended.")
        response.delete_cookie(COOKIE, href())
        return response

    return Route(href(path), endpoint, methods=[method])


def page(path: str, handler: Handler) -> Route:
    return _route("GET", path, handler)


def action(path: str, handler: Handler) -> Route:
    return _route("POST", path, handler)
