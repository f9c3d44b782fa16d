"""Signing in and out."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...engine.engine import Engine
from ...model.errors import KithgraphError, Unauthenticated
from ..graphql.endpoint import client_address
from . import rendering
from .visit import COOKIE, Visit, action, local, require_own_page
from .wording import href


async def door(request: Request) -> Response:
    return rendering.render(request, "sign_in.html", {"back": local(request.query_params.get("back", ""))})


async def _session(request: Request, key: str, link: str, space: str) -> str:
    engine: Engine = request.state.engine
    access, address = engine.access, client_address(request)
    try:
        if link:
            return await access.sessions.open(await access.authenticate_browser(link, address=address, link=True), link)
        return await access.sessions.open(await access.authenticate(key, address=address, space=space or None))
    except Unauthenticated as error:
        if link:
            raise Unauthenticated("This link has been used, or has expired.", "Sign in with a key.") from None
        raise Unauthenticated(error.cause, "Check it, or make one with `kithgraph keys create`.", "key") from None


async def enter(request: Request) -> Response:
    """A link's secret follows its #, so it is in no log, and a preview of the link cannot use it up."""
    form = await request.form(max_files=0, max_fields=10)
    key, link, space, back = (str(form.get(name, "")).strip() for name in ("key", "link", "space", "back"))
    try:
        require_own_page(request)
        session = await _session(request, key, link, space)
    except KithgraphError as error:
        return rendering.refusal(request, error, {})
    response = rendering.redirect(request, local(back))
    response.set_cookie(COOKIE, session, path=href(), httponly=True, secure=request.url.scheme == "https")
    return response


async def leave(visit: Visit) -> Response:
    await visit.desk.clear()
    await visit.engine.access.sessions.close(visit.caller, visit.session)
    response = visit.go(href("/sign-in"), "You have signed out.")
    response.delete_cookie(COOKIE, href())
    return response


routes = [Route(href("/sign-in"), door), Route(href("/enter"), enter, methods=["POST"]), action("/sign-out", leave)]
