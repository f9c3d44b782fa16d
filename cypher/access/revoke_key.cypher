MATCH (:DataSpace {id: $space})<-[:OPENS]-(apiKey:ApiKey {id: $id})
DETACH DELETE apiKey
RETURN count(*) AS revoked
