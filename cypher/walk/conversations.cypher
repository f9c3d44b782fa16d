// Those that the records own or have written in, oldest first.
UNWIND $parents AS keys
WITH [conversation IN COLLECT {
  MATCH (member:Individual)-[:OWNS]->(conversation) USING INDEX member:Individual(key)
  WHERE member.key IN keys RETURN conversation
  UNION
  MATCH (member:Individual)-[:WROTE]->()<-[:HAS_SESSION]-(conversation) USING INDEX member:Individual(key)
  WHERE member.key IN keys RETURN conversation
} WHERE ($stores IS NULL OR any(store IN conversation.stores WHERE store IN $stores))
    AND ($party IS NULL OR $party IN conversation.parties)
] AS conversations
RETURN size(conversations) AS total, COLLECT {
  UNWIND conversations AS conversation
  WITH conversation WHERE conversation.place > $after
  ORDER BY conversation.place LIMIT $limit
  MATCH (conversation)<-[:OWNS]-(owner)
  RETURN conversation {
    .key, .id, .name, .channel, .metadata, .status, .startedAt, .endedAt, .place, .activity, ownerId: owner.id,
    agent: CASE WHEN $stores IS NULL OR all(store IN conversation.stores WHERE store IN $stores) THEN conversation.agent END
  }
} AS nodes
