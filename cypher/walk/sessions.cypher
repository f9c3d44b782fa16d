// Only the sessions that the viewing records wrote.
UNWIND $parents AS parent
WITH COLLECT {
  MATCH (:Conversation {key: parent.key})-[:HAS_SESSION]->(session)<-[:WROTE]-(owner)
  WHERE owner.id IN parent.members
  RETURN session {.*, ownerId: owner.id, ownerKind: owner.kind} ORDER BY session.position
} AS sessions
RETURN size(sessions) AS total, [session IN sessions WHERE session.position > $after][..$limit] AS nodes
