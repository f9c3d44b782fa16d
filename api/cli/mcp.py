"""`kithgraph mcp`."""


def mcp() -> None:
    """Serve the MCP tools over standard input and output."""
