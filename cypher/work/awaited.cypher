// Some of each session's waiting messages, each after the one before it.
MATCH (session:Session) WHERE session.key IN $sessions
RETURN session.key AS key, session.store AS store, session.summariseAt AS summariseAt, COLLECT {
  MATCH (session)-[:AWAITS]->(message)
  WITH session, message LIMIT $limit
  OPTIONAL MATCH (previous:Message {session: session.key, number: message.number - 1})
  RETURN [each IN [message, previous] | [each.key, each.position, session.id, each.role, each.agent, each.content, each.at]]
} AS messages, EXISTS {
  MATCH (space:DataSpace {id: session.space}), (session)<-[:WROTE]-(writer)
  WHERE writer.optedOut IS NOT NULL OR EXISTS {
    MATCH (writer)-[mine:LINKED_TO]->()<-[theirs:LINKED_TO]-(other)
    WHERE other.optedOut IS NOT NULL
      AND mine.since <= space.version < mine.until AND theirs.since <= space.version < theirs.until
  }
} AS optedOut
