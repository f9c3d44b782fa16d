// A session that updates write to, and its messages if it has at most $few.
MATCH (session:Session {key: $key})<-[:WROTE]-(writer) USING INDEX session:Session(key)
WHERE session.store = $store AND session.updates IS NOT NULL
RETURN writer.id AS writer, session.status = 'ACTIVE' AS isOpen, session.numbered AS numbered, session.updates AS updates,
  EXISTS { (session)-[:AWAITS]->() } OR coalesce(session.summariseAt = session.updateDue, false) AS unfinished,
  CASE WHEN session.numbered <= $few THEN COLLECT {
    MATCH (message:Message) WHERE message.session = $key AND message.number > 0
    RETURN [message.role, message.content] ORDER BY message.number
  } ELSE [] END AS said
