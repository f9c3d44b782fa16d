MATCH (apiKey:ApiKey {id: $id})
DETACH DELETE apiKey
