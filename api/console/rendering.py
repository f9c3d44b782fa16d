"""Templates to pages. All text is escaped, and the browser is told to run nothing that a page itself holds."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from ...model.errors import (
    Conflict,
    Forbidden,
    KithgraphError,
    NotFound,
    RateLimited,
    Unauthenticated,
    Unavailable,
)
from . import wording
from .assets import asset

if TYPE_CHECKING:
    from jinja2 import Environment

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
NOTICE = "kithgraph_notice"
_STATUS = {Unauthenticated: 401, Forbidden: 403, NotFound: 404, Conflict: 409, RateLimited: 429, Unavailable: 503}
_FILTERS = "label key_name plain without_flags number percent counted day ago shown name_of initials tone"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cast(dict[str, Any], templates.filters).update({name: getattr(wording, name) for name in _FILTERS.split()})
    cast(dict[str, Any], templates.globals).update(href=wording.href, asset=asset)
    return templates


def is_scripted(request: Request) -> bool:
    """Whether the page's own script sent this, and will show the answer in place."""
    return request.headers.get("accept") == "application/json"


def render(request: Request, template: str, values: dict[str, Any], status: int = 200) -> Response:
    notice = None if is_scripted(request) else request.cookies.get(NOTICE)
    frame = {"visit": None, "path": request.url.path, "theme": request.cookies.get("kithgraph_theme")}
    html = _templates().get_template(template).render(frame | {"notice": notice and unquote(notice)} | values)
    if is_scripted(request):
        return JSONResponse({"html": html})
    response = HTMLResponse(html, status, {"Content-Security-Policy": POLICY})
    if notice:
        response.delete_cookie(NOTICE, wording.ROOT)
    return response


def redirect(request: Request, location: str, notice: str | None = None) -> Response:
    """The next page shows the notice, which must hold nothing personal."""
    response = JSONResponse({"location": location}) if is_scripted(request) else RedirectResponse(location, 303)
    if notice:
        response.set_cookie(NOTICE, quote(notice), 60, path=wording.ROOT, httponly=True)
    return response


def refusal(request: Request, error: KithgraphError, values: dict[str, Any]) -> Response:
    if is_scripted(request):
        return JSONResponse({"fault": {"cause": error.cause, "remedy": error.remedy, "field": error.field}})
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return render(request, "error.html", values | {"error": error, "status": status}, status)
