"""Foundry's memory store API."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
