"""`kithgraph knowledge`."""

import typer

knowledge = typer.Typer(help="Load and search knowledge.", no_args_is_help=True, rich_markup_mode=None)
