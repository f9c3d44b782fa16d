"""The Data 360 Agentic Memory REST API."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
