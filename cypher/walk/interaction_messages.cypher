UNWIND $parents AS key
WITH COLLECT {
  MATCH (session)-[:HAS_INTERACTION]->(interaction:Interaction {key: key})-[:HAS_MESSAGE]->(message)
  USING INDEX interaction:Interaction(key)
  WHERE message.at >= coalesce($cutoffs[session.store], message.at)
  RETURN message ORDER BY message.number
} AS messages
RETURN size(messages) AS total, [message IN [message IN messages WHERE message.number > $after][..$limit] |
  message {.key, .session, .number, .role, .content, .at, .stated, .participantId, .metadata, .failure, .seen,
      waiting: EXISTS { (message)<-[:AWAITS]-() }}
] AS nodes
