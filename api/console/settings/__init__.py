"""How the data space is set up."""

from . import agents, audit, graphs, keys, webhooks

routes = [*agents.routes, *graphs.routes, *keys.routes, *webhooks.routes, *audit.routes]
