MATCH (:DataSpace {id: $space})<-[:OPENS]-(apiKey:ApiKey {id: $id})
SET apiKey.lock = true
REMOVE apiKey.lock
RETURN apiKey
