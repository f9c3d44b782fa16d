"""The steward's console: pages that are rendered on the server, by the same use cases as the API."""

from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from ...model.errors import NotFound
from . import assets, door, importing, overview, people, playground, progress, review, rules, settings
from .visit import Visit, page
from .wording import href


async def _nowhere(visit: Visit) -> Response:
    if not visit.request.path_params["rest"]:
        return visit.go(href())
    raise NotFound("The console has no such page.", "Check the address.")


_PARTS = (door, overview, progress, importing, people, review, rules, playground, settings)

routes: list[BaseRoute] = [
    Route(href("/static/{name}"), assets.serve),
    *(route for part in _PARTS for route in part.routes),
    page("/{rest:path}", _nowhere),
]
