MATCH (owner:Individual)-[:WROTE]->(session:Session {store: $store}) WHERE owner.key IN $owners
RETURN session.key AS key
