MATCH (apiKey:ApiKey {id: $id})
SET apiKey += $properties
RETURN apiKey
