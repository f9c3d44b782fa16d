"""Conversations, statements and the work queue in Neo4j."""
