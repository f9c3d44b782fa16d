"""`kithgraph setup`."""

from .running import console


def setup() -> None:
    """Download everything now, so that later commands need no network."""
    from ...engine.downloads import Downloads
    from ...engine.settings import load_settings

    settings = load_settings()
    downloads = Downloads(settings)
    downloads.everything()
    console.print("Everything is downloaded and checked.")
    console.print(f"Downloads: {downloads.folder}", soft_wrap=True)
    console.print(f"Data:      {settings.home.expanduser().resolve()}", soft_wrap=True)
    console.print(f"Neo4j:     {'at KITHGRAPH_NEO4J_URI' if settings.neo4j_uri else 'started when a command needs it'}")
