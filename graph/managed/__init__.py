"""Neo4j Community as a process of its own, shared by the commands that use one home."""
