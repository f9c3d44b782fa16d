// All that a session's summary is made from.
MATCH (session:Session)<-[:WROTE]-(owner) USING INDEX session:Session(key) WHERE session.key IN $sessions
WITH session, owner, COLLECT {
  MATCH (message:Message) WHERE message.session = session.key AND message.number > 0
  RETURN message ORDER BY message.number
} AS messages
RETURN session.key AS key, session.store AS store, session.summariseAt AS summariseAt,
  [each IN messages | [
    each.key, each.position, session.id, each.role, each.agent, each.content, each.at,
    CASE WHEN each.embedder = $embedder THEN each.vector END
  ]] AS turns,
  COLLECT {
    UNWIND messages AS message
    MATCH (message)<-[:CITES]-(insight {extractedFrom: message.key}) RETURN insight.body AS body
    UNION ALL
    MATCH (owner)-[:HOLDS]->(edit {store: session.store}) WHERE edit.act IN ['DELETE', 'CORRECT']
    RETURN edit.body AS body
  } AS statements
