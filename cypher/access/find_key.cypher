MATCH (apiKey:ApiKey {hash: $hash})-[:OPENS]->(space:DataSpace)
RETURN apiKey, space
