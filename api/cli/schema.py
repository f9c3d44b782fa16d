"""`kithgraph schema`."""

import typer


def schema() -> None:
    """Print the GraphQL schema, for code generators. Needs no database."""
    from ..graphql.schema import schema

    typer.echo(schema.as_str().encode())
