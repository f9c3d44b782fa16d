// Deletes what has outlived the store's retention, and the sessions and conversations that this leaves empty.
MATCH (session:Session) WHERE session.storeKey = $store AND session.oldest < $cutoff
WITH session LIMIT 100
MATCH (owner)-[:WROTE]->(session)<-[:HAS_SESSION]-(conversation)
SET owner.epoch = $epoch, conversation.lock = true
REMOVE conversation.lock
WITH session, conversation
CALL (session) {
  MATCH (session)-[:HAS_INTERACTION]->()-[:HAS_MESSAGE|HAS_STEP]->(entry) WHERE entry.at < $cutoff
  DETACH DELETE entry
}
CALL (session) {
  MATCH (session)-[:HAS_INTERACTION]->(interaction) WHERE NOT EXISTS { (interaction)-->() }
  DETACH DELETE interaction
}
CALL (session) {
  OPTIONAL MATCH (session)-[:HAS_INTERACTION]->()-->(entry)
  RETURN min(entry.at) AS oldest, count(entry.number) AS kept
}
SET session.oldest = oldest, session.kept = kept
FOREACH (_ IN CASE WHEN kept > 0 THEN [1] END |
  SET session.summariseAt = coalesce(session.summariseAt, $now), session.due = coalesce(session.due, $now)
)
WITH session, conversation, oldest
CALL (session, conversation, oldest) {
  WITH session, conversation WHERE oldest IS NULL
  FOREACH (participant IN [(session)-[:HAS_PARTICIPANT]->(participant) | participant] | DETACH DELETE participant)
  DETACH DELETE session
  WITH conversation WHERE NOT EXISTS { (conversation)-[:HAS_SESSION]->() }
  DETACH DELETE conversation
}
RETURN count(*) AS purged
