"""The tools that MCP and A2A both offer."""
