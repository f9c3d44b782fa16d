"""Finding a person, and all that is known of them."""

from . import changes, memory, profile, search

routes = [*search.routes, *profile.routes, *memory.routes, *changes.routes]
