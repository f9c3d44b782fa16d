"""The steward's console."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
