"""Where a Neo4j server is, and how to sign in."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str = "neo4j"
    read_replicas: bool = False
    is_managed: bool = False
