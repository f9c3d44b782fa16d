// Removes all that these records wrote or hold, and any copy of their words. A conversation that also has another
// record's sessions passes to that record, without its details.
MATCH (owner:Individual) WHERE owner.key IN $owners
WITH collect(owner) AS owners
WITH owners, COLLECT { UNWIND owners AS owner MATCH (owner)-[:WROTE]->(session) RETURN session } AS sessions
WITH owners, sessions,
  COLLECT { UNWIND sessions AS session MATCH (session)-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(message) RETURN message } AS messages,
  COLLECT { UNWIND owners AS owner MATCH (owner)-[:OWNS]->(conversation) RETURN conversation } AS conversations
CALL (owners, messages) {
  CALL (owners, messages) {
    UNWIND owners AS owner MATCH (owner)-[:HOLDS]->(insight) RETURN insight
    UNION
    UNWIND messages AS message MATCH (message)<-[:CITES]-(insight) RETURN insight
  }
  FOREACH (holder IN [(insight)<-[:HOLDS]-(holder) | holder] | SET holder.epoch = $epoch)
  DETACH DELETE insight
  RETURN count(*) AS insights
}
CALL (sessions) {
  UNWIND sessions AS session
  MATCH (session)-[:HAS_PARTICIPANT|HAS_INTERACTION|HAS_MESSAGE|HAS_STEP*0..2]->(part)
  DETACH DELETE part
}
CALL (conversations) {
  UNWIND conversations AS conversation
  WITH conversation, COLLECT {
    MATCH (conversation)-[:HAS_SESSION]->(session)<-[:WROTE]-(writer) RETURN writer ORDER BY session.position LIMIT 1
  } AS heirs
  FOREACH (heir IN heirs |
    CREATE (heir)-[:OWNS]->(conversation)
    REMOVE conversation.name, conversation.channel, conversation.metadata
  )
  FOREACH (_ IN CASE WHEN heirs = [] THEN [1] END | DETACH DELETE conversation)
}
RETURN size(messages) AS messages, insights
