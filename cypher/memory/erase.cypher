// Removes what these records wrote or hold, and any copy of their words: all of it, or only what is in $stores or in
// $conversation. If the records themselves are going, a conversation that also has another record's sessions passes
// to that record. Either way such a conversation loses its details.
MATCH (owner:Individual) WHERE owner.key IN $owners
WITH owner ORDER BY owner.key
SET owner.epoch = $epoch
WITH collect(owner) AS owners
WITH owners, COLLECT {
  UNWIND owners AS owner
  MATCH (owner)-[:WROTE]->(session)<-[:HAS_SESSION]-(conversation)
  WHERE ($stores IS NULL OR session.store IN $stores) AND conversation.key = coalesce($conversation, conversation.key)
  RETURN session
} AS sessions
WITH owners, sessions,
  COLLECT {
    UNWIND sessions AS session
    MATCH (session)-[:HAS_INTERACTION]->()-[:HAS_MESSAGE]->(message) RETURN message
  } AS messages,
  COLLECT {
    UNWIND owners AS owner
    MATCH (owner)-[:OWNS]->(conversation)
    WHERE ($stores IS NULL OR any(store IN conversation.stores WHERE store IN $stores))
      AND conversation.key = coalesce($conversation, conversation.key)
    RETURN conversation
  } AS conversations
CALL (owners, messages) {
  CALL (owners, messages) {
    UNWIND owners AS owner
    MATCH (owner)-[:HOLDS]->(insight) WHERE $conversation IS NULL AND ($stores IS NULL OR insight.store IN $stores)
    RETURN insight
    UNION
    UNWIND messages AS message MATCH (message)<-[:CITES]-(insight) RETURN insight
    UNION
    UNWIND messages AS message MATCH (message)<-[:CORRECTS]-(insight)
    WHERE all(other IN [(insight)-[:CORRECTS]->(other) | other] WHERE other IN messages)
    RETURN insight
  }
  WITH insight, insight.act AS act
  FOREACH (holder IN [(insight)<-[:HOLDS]-(holder) | holder] | SET holder.epoch = $epoch)
  DETACH DELETE insight
  RETURN count(CASE WHEN act = 'ASSERT' THEN 1 END) AS insights
}
CALL (owners) {
  UNWIND owners AS owner
  MATCH (owner)-[:WROTE]->(session) WHERE $conversation IS NULL AND any(store IN session.sharedWith WHERE store IN $stores)
  SET session.sharedWith = [store IN session.sharedWith WHERE NOT store IN $stores]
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
  REMOVE conversation.name, conversation.channel, conversation.metadata
  SET conversation.channelType = 'NONE'
  FOREACH (heir IN CASE WHEN $stores IS NULL AND $conversation IS NULL THEN heirs END | CREATE (heir)-[:OWNS]->(conversation))
  FOREACH (_ IN CASE WHEN heirs = [] THEN [1] END | DETACH DELETE conversation)
}
RETURN size(messages) AS messages, insights
