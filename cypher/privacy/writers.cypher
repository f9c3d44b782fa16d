MATCH (conversation:Conversation {key: $key})
RETURN COLLECT {
  MATCH (conversation)<-[:OWNS]-(owner) RETURN owner.id AS id
  UNION
  MATCH (conversation)-[:HAS_SESSION]->()<-[:WROTE]-(writer) RETURN writer.id AS id
} AS ids
