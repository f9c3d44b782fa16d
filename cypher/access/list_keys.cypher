MATCH (:DataSpace {id: $space})<-[:OPENS]-(apiKey:ApiKey)
RETURN apiKey ORDER BY apiKey.createdAt
