"""The Agent2Agent protocol."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
