MATCH (space:DataSpace {id: $space})
CREATE (apiKey:ApiKey {id: $id, name: $name, hash: $hash, createdAt: $now})-[:OPENS]->(space)
RETURN apiKey
