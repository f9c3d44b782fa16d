"""`kithgraph setup`."""

from .running import console


def setup() -> None:
    """Download everything now, so that later commands need no network and start sooner."""
    from ...engine.downloads import Downloads
    from ...engine.neo4j import quicken_starts
    from ...engine.settings import load_settings

    settings = load_settings()
    downloads = Downloads(settings)
    downloads.everything()
    if not settings.neo4j_uri:
        with console.status("Preparing Neo4j to start sooner"):
            quicken_starts(settings)
    console.print("Everything is downloaded and checked.")
    console.print(f"Downloads: {downloads.folder}", soft_wrap=True)
    console.print(f"Data:      {settings.home.expanduser().resolve()}", soft_wrap=True)
    console.print(f"Neo4j:     {'at KITHGRAPH_NEO4J_URI' if settings.neo4j_uri else 'started when a command needs it'}")
