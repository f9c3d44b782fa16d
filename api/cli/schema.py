"""`kithgraph schema`."""


def schema() -> None:
    """Print the GraphQL schema."""
