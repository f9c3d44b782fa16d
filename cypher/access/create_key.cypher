MATCH (space:DataSpace {id: $space})
CREATE (apiKey:ApiKey $properties)-[:OPENS]->(space)
RETURN apiKey
