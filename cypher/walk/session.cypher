MATCH (conversation)-[:HAS_SESSION]->(session:Session {key: $key})<-[:WROTE]-(owner) USING INDEX session:Session(key)
WHERE ($stores IS NULL OR any(store IN [session.store] + session.sharedWith WHERE store IN $stores))
  AND ($party IS NULL OR $party IN conversation.parties)
RETURN session {.*, ownerId: owner.id, ownerKind: owner.kind} AS session
