// Only the sessions that the viewing records wrote.
UNWIND $parents AS parent
WITH COLLECT {
  MATCH (conversation:Conversation {key: parent.key})-[:HAS_SESSION]->(session)<-[:WROTE]-(owner)
  USING INDEX conversation:Conversation(key)
  WHERE owner.id IN parent.members
    AND ($stores IS NULL OR any(store IN [session.store] + session.sharedWith WHERE store IN $stores))
  RETURN session {.*, ownerId: owner.id, ownerKind: owner.kind} ORDER BY session.position
} AS sessions
RETURN size(sessions) AS total, [session IN sessions WHERE session.position > $after][..$limit] AS nodes
