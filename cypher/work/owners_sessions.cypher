MATCH (owner:Individual)-[:WROTE]->(session {store: $store}) USING INDEX owner:Individual(key)
WHERE owner.key IN $owners
RETURN session.key AS key
