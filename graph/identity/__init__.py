"""Records, their keys and edges, profiles, decisions and rulesets in Neo4j."""
