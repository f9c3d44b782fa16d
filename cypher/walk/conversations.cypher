// Those that the records own or have written in, oldest first.
UNWIND $parents AS keys
WITH COLLECT {
  MATCH (member:Individual)-[:OWNS]->(conversation) WHERE member.key IN keys RETURN conversation
  UNION
  MATCH (member:Individual)-[:WROTE]->()<-[:HAS_SESSION]-(conversation) WHERE member.key IN keys RETURN conversation
} AS conversations
RETURN size(conversations) AS total, COLLECT {
  UNWIND conversations AS conversation
  WITH conversation WHERE conversation.place > $after
  ORDER BY conversation.place LIMIT $limit
  MATCH (conversation)<-[:OWNS]-(owner)
  RETURN conversation {.*, ownerId: owner.id}
} AS nodes
