"""The Model Context Protocol."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
